// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TIMELINE_H
#define CRN_TIMELINE_H

#include "crn-table.h"
#include "crn-timestamp.h"

#include "ns3/attribute.h"

namespace ns3::crn
{
/// How to read 01/02/2024.
enum DateOrder
{
    DATE_ORDER_AUTO,
    DAY_FIRST,
    MONTH_FIRST
};

constexpr const char* DATE_ORDER_HELP =
    "How to read a date such as 01/02/2024 in that file: auto, day-first or month-first";
Ptr<const AttributeChecker> MakeDateOrderChecker();

/// What a count of seconds means as a date.
struct Calendar
{
    enum Kind
    {
        UNDATED,
        DATED,       ///< Since 1970
        TYPICAL_YEAR ///< Months of different years, joined; since the first of January
    };

    /// Nothing for a date that this calendar lacks.
    std::optional<double> ToSeconds(const Timestamp& time) const;
    std::string Format(double seconds) const;

    Kind kind = UNDATED;
    bool leapDay = false; ///< Whether a typical year has one
};

/// Gathers the times of a table's rows, since only all of them together settle what each means.
class Timeline
{
  public:
    /// @param orderAttribute the attribute that a message about the date order names
    Timeline(const Table& table, const char* orderAttribute);

    /// The time of the table's current row.
    void Add(const Timestamp& time);

    /**
     * Each row's seconds on the calendar, in the first row's time zone.
     * @param asked overrides the file
     * @param stated by the header; counts where the dates themselves do not tell
     */
    std::vector<double> Resolve(DateOrder asked, DateOrder stated);

    const Calendar& GetCalendar() const
    {
        return m_calendar;
    }

    /**
     * Puts the resolved times in order, and in the zone of the earliest where summer time begins
     * or ends unannounced. Refuses other repeats, and disorder that is not a matter of whole
     * pieces.
     * @return the row that each time now belongs to
     */
    std::vector<uint32_t> Sort(std::vector<double>& seconds);

    /// How many times Sort found the clock to have changed by an hour.
    int CountClockChanges() const
    {
        return m_clockChanges;
    }

    const Timestamp& GetFirst() const
    {
        return m_times[0];
    }

    /// Whether some row is at 24:00, so that times mark the ends of their steps.
    bool MarksEnds() const;

    [[noreturn]] void RefuseOrder(size_t row, bool repeated) const;

  private:
    DateOrder InferOrder(DateOrder stated) const;
    void ChooseCalendar();
    int MinutesAheadOfFirst(size_t row) const;

    const Table& m_table;
    const char* m_orderAttribute;
    std::vector<Timestamp> m_times;
    std::vector<uint32_t> m_positions;
    Calendar m_calendar;
    int m_clockChanges = 0;
};

/// The lower median of the intervals between two or more times, to a microsecond.
double MedianInterval(const std::vector<double>& seconds);

/// Times closer than this share of a slot are one time, since 0.1 s has no exact binary form.
constexpr double SLOT_ROUNDING = 1e-6;

/// The number of slots that begin before this time.
uint64_t SlotsBefore(double seconds, double slotSeconds);
} // namespace ns3::crn

#endif // CRN_TIMELINE_H
