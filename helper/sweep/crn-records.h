// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_RECORDS_H
#define CRN_RECORDS_H

#include "ns3/crn-csv.h"

#include <optional>

namespace ns3::crn
{
/**
 * Rows as text that reads back exactly, which CSV made safe for spreadsheets does not: "row", then
 * a line "cell NAME VALUE" for each cell, both quoted, and "end" after the last row.
 */
std::string ToRecords(const std::vector<Row>& rows);

/// Nothing where the text is damaged or cut short.
std::optional<std::vector<Row>> ParseRecords(const std::string& text);
} // namespace ns3::crn

#endif // CRN_RECORDS_H
