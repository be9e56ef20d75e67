// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SENSING_LOG_READER_H
#define CRN_SENSING_LOG_READER_H

#include "../../model/readers/crn-sensing-log.h"

#include <string>
#include <string_view>

namespace ns3::crn
{
/// What the user's flags say of a log.
struct LogFormat
{
    std::string truth;                ///< A column's name; empty to look for one
    std::vector<std::string> sensors; ///< Likewise
    uint32_t bits = 0;                ///< 0 for the fewest that hold every report
    bool energies = false;            ///< Even if the values could be reports
    std::string missing{}; ///< The number that marks no report, or "none"; empty if unsaid
};

struct LogFile
{
    /// Reads a table of one row per slot, with a column per sensor and the truth.
    static LogFile Parse(std::string_view text,
                         const std::string& source,
                         const LogFormat& format = {});

    SensingLog log;               ///< Of energies, each report is 0 or missing until quantised
    std::vector<double> energies; ///< Beside the reports; empty where the file holds reports
    std::string truth;
    std::vector<std::string> sensors;
    std::vector<std::string> unused; ///< The other named columns
};
} // namespace ns3::crn

#endif // CRN_SENSING_LOG_READER_H
