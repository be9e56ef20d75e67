// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SENSING_LOG_READER_H
#define CRN_SENSING_LOG_READER_H

#include "crn-sensing-log.h"

#include <string>
#include <string_view>

namespace ns3::crn
{
/**
 * Reads a table of one row per slot, with a column per sensor and the truth.
 * @param source names the text in errors
 * @param bits of a report; 0 for the fewest that hold every report
 */
SensingLog ParseSensingLog(std::string_view text, const std::string& source, uint32_t bits = 0);
} // namespace ns3::crn

#endif // CRN_SENSING_LOG_READER_H
