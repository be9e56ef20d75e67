// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SOLAR_COLUMN_H
#define CRN_SOLAR_COLUMN_H

#include "crn-table.h"

#include "ns3/crn-number.h"

namespace ns3::crn
{
/// The column of a table that holds sunshine, and its unit.
class SolarColumn
{
  public:
    /// From the table's current row. @param wanted a column's name; empty to take the likeliest
    static std::optional<SolarColumn> FromHeader(const Table& table, const std::string& wanted);

    /**
     * Looks for the unit in the name, then in the row below it, then in the legend above it.
     * @param asked overrides the file, unless empty
     */
    void FindUnit(const Table& header, std::string_view legend, const std::string& asked);

    /// Refuses notes amid the data that state another unit, as joined downloads may.
    void CheckLaterNotes(const Table& header, const std::vector<std::string>& notes) const;

    /// Refuses a default unit that the data puts in doubt. @param daylightPeak 0 for a night
    void CheckDefault(const Table& header, double stepSeconds, double daylightPeak) const;

    /// In the file's unit. NaN where missing, and 0 for the small negatives of the night.
    double Read(Table& table) const;

    bool HasNumber(const Table& table) const
    {
        return ParseNumber(table.Cell(m_columns[0])).has_value();
    }

    /// Whether the row stops in a cell that is read.
    bool EndsRow(const Table& table) const
    {
        return table.Size() == m_columns.back() + 1;
    }

    /// From the file's unit to W/m^2, or to W where IsPower.
    double GetScale(double stepSeconds) const;

    const std::string& GetName() const
    {
        return m_name;
    }

    /// Whether this is the harvester's output, to which no panel applies.
    bool IsPower() const
    {
        return m_isPower;
    }

    size_t CountRivals() const
    {
        return m_rivals;
    }

    /// The unit as written, or the default with a word of warning.
    std::string DescribeUnit() const;

  private:
    bool ParseUnit(std::string_view label, bool isAsked = false);
    void RefuseOtherUnits(const Table& header, const std::vector<std::string>& legend) const;

    std::vector<size_t> m_columns; ///< Summed
    size_t m_rivals = 0;
    std::string m_name;
    std::string m_unit; ///< Empty for the default
    bool m_isPower = false;
    bool m_isPerStep = false;
    double m_scale = 1;
};
} // namespace ns3::crn

#endif // CRN_SOLAR_COLUMN_H
