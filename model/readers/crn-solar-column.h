// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SOLAR_COLUMN_H
#define CRN_SOLAR_COLUMN_H

#include "crn-table.h"

namespace ns3::crn
{
/// The column of a table that holds sunshine, and its unit.
class SolarColumn
{
  public:
    /// From the table's current row. @param wanted a column's name; empty to take the likeliest
    static std::optional<SolarColumn> FromHeader(const Table& table, const std::string& wanted);

    /// Looks for the unit in the name, then in the row below it, then in the legend above it.
    void FindUnit(const Table& header, std::string_view text);

    /// In the file's unit. NaN where missing, and 0 for the small negatives of the night.
    double Read(Table& table) const;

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

    bool HasUnit() const
    {
        return m_hasUnit;
    }

  private:
    bool ParseUnit(std::string_view label);

    std::vector<size_t> m_columns; ///< Summed
    size_t m_rivals = 0;
    std::string m_name;
    bool m_isPower = false;
    bool m_hasUnit = false;
    bool m_isPerStep = false;
    double m_scale = 1;
};
} // namespace ns3::crn

#endif // CRN_SOLAR_COLUMN_H
