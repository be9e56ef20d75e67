// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TIME_COLUMNS_H
#define CRN_TIME_COLUMNS_H

#include "crn-table.h"
#include "crn-timeline.h"

namespace ns3::crn
{
/// The columns of a table that together give each row's time.
class TimeColumns
{
  public:
    /**
     * From the table's current row, if that is a header with times below it.
     * @param wanted names or numbers of columns, with commas between; empty to search them all
     */
    static std::optional<TimeColumns> FromHeader(const Table& table,
                                                 const std::string& wanted = "");

    /// A date in the first column and a time of day in the second.
    static TimeColumns DateThenClock();

    /// The current row's time. Nothing for a row of text; refuses a malformed time.
    std::optional<Timestamp> Read(Table& table);

    /// What the header says, as in "Date (MM/DD/YYYY)".
    DateOrder GetStatedOrder() const
    {
        return m_statedOrder;
    }

    /// The names of the columns, or the numbers of those without one.
    const std::string& GetName() const
    {
        return m_name;
    }

    /// Whether times are numbers of no known unit, which are taken as seconds.
    bool HasBareNumbers() const
    {
        return m_numeric.value_or(false) && m_unitSeconds == 0;
    }

    bool HasDayOfYear() const
    {
        return m_dayOfYear.has_value();
    }

  private:
    using Column = std::optional<size_t>;

    bool Choose(const Table& header, const std::vector<size_t>& columns, bool allWanted);
    Timestamp ReadStamp(Table& table);
    Timestamp ReadDateParts(Table& table) const;
    void AddClock(Table& table, Timestamp& time) const;

    std::string m_name;
    Column m_stamp;
    Column m_clock;
    Column m_year;
    Column m_month;
    Column m_day;
    Column m_dayOfYear;
    Column m_hour;
    Column m_minute;
    Column m_second;
    bool m_clockIsHhmm = false;
    double m_unitSeconds = 0;      ///< Of a stamp that is a plain number; 0 if not stated
    std::optional<bool> m_numeric; ///< Settled by the first row
    DateOrder m_statedOrder = DATE_ORDER_AUTO;
};
} // namespace ns3::crn

#endif // CRN_TIME_COLUMNS_H
