// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_IRRADIANCE_H
#define CRN_IRRADIANCE_H

#include "crn-timeline.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * Measured sunshine: a function of time that is constant within each step, from 0 s to Duration().
 */
struct IrradianceSeries
{
    /// @param column empty to take the likeliest
    static IrradianceSeries Parse(std::string_view text,
                                  const std::string& source,
                                  const std::string& column = "",
                                  DateOrder order = DATE_ORDER_AUTO);

    double Duration() const
    {
        return edges.back();
    }

    /// The index in `values` that holds at this time.
    size_t StepAt(double seconds) const;

    /// J/m^2 (J where isPower) from the beginning. Past the end, the series repeats.
    double EnergyUntil(double seconds) const;

    /// The time named by a date, a time of day or a count of seconds; 0 for empty text.
    double Locate(const std::string& start) const;

    /// What was read, and how much is missing, in one line.
    std::string Describe() const;

    std::string source;
    std::string column;
    size_t rivalColumns = 0; ///< Others that were as likely
    bool isPower = false;    ///< The values are the harvester's output in W, not W/m^2
    size_t rows = 0;
    double stepSeconds = 0;
    uint64_t missing = 0;  ///< Rows without a value, and steps without a row
    double gapSeconds = 0; ///< Time that no row covers
    Calendar calendar;
    double originSeconds = 0;     ///< The beginning, on the calendar
    std::vector<double> values;   ///< NaN where missing
    std::vector<double> edges;    ///< Value i holds from edge i to edge i + 1
    std::vector<double> energies; ///< EnergyUntil each edge
};
} // namespace ns3::crn

#endif // CRN_IRRADIANCE_H
