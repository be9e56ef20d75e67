// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_IRRADIANCE_H
#define CRN_IRRADIANCE_H

#include "crn-stamp-meaning.h"

namespace ns3::crn
{
/// What the user says of a file of sunshine. What is left empty is read from the file.
struct SolarLayout
{
    std::string column{};
    std::string time{};
    std::string unit{};
    StampMark stamp = STAMP_AUTO;
    DateOrder order = DATE_ORDER_AUTO;
};

/**
 * \ingroup crn
 * Measured sunshine: a function of time that is constant within each step, from 0 s to Duration().
 */
struct IrradianceSeries
{
    static IrradianceSeries Parse(std::string_view text,
                                  const std::string& source,
                                  const SolarLayout& layout = {});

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
    std::string reading;  ///< How the columns were understood, for Describe
    std::string zone;     ///< Of the calendar; empty where the file names none
    bool isPower = false; ///< The values are the harvester's output in W, not W/m^2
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
