// SPDX-License-Identifier: GPL-2.0-only

#include "crn-timeline.h"

#include "ns3/crn-number.h"

#include "ns3/enum.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
namespace
{
/// The year that stands in for a typical one.
int
ModelYear(bool leapDay)
{
    return leapDay ? 1972 : 1970;
}

bool
MayBeSwapped(const Timestamp& time)
{
    return time.form == Timestamp::SLASHED || time.form == Timestamp::DOTTED;
}
} // namespace

Ptr<const AttributeChecker>
MakeDateOrderChecker()
{
    return MakeEnumChecker(DATE_ORDER_AUTO,
                           "auto",
                           DAY_FIRST,
                           "day-first",
                           MONTH_FIRST,
                           "month-first");
}

std::optional<double>
Calendar::ToSeconds(const Timestamp& time) const
{
    auto day = DayNumber(time.year, time.month, time.day);
    if (kind == UNDATED || !day)
    {
        return std::nullopt;
    }
    if (kind == TYPICAL_YEAR)
    {
        int year = ModelYear(leapDay);
        day = *DayNumber(year, time.month, 1) + time.day - 1 - *DayNumber(year, 1, 1);
    }
    return *day * SECONDS_PER_DAY + time.seconds;
}

std::string
Calendar::Format(double seconds) const
{
    if (kind == TYPICAL_YEAR)
    {
        double newYear = *DayNumber(ModelYear(leapDay), 1, 1) * SECONDS_PER_DAY;
        return FormatTimestamp(newYear + seconds).substr(5) + " of a typical year";
    }
    return kind == DATED ? FormatTimestamp(seconds) : FormatNumber(seconds) + " s";
}

Timeline::Timeline(const Table& table, const char* orderAttribute)
    : m_table(table),
      m_orderAttribute(orderAttribute)
{
}

void
Timeline::Add(const Timestamp& time)
{
    if (!m_times.empty() && time.HasDate() != m_times[0].HasDate())
    {
        m_table.Refuse("some times have a date and others have none");
    }
    m_times.push_back(time);
    m_positions.push_back(m_table.Position());
}

DateOrder
Timeline::InferOrder(DateOrder stated) const
{
    for (const Timestamp& time : m_times)
    {
        if (MayBeSwapped(time) && std::max(time.month, time.day) > 12)
        {
            return time.month > 12 ? DAY_FIRST : MONTH_FIRST;
        }
    }
    if (stated != DATE_ORDER_AUTO || m_times[0].form == Timestamp::DOTTED)
    {
        return stated == DATE_ORDER_AUTO ? DAY_FIRST : stated;
    }
    // Where the rows run on through midnight, the number that goes up is the day.
    auto night = std::adjacent_find(m_times.begin(), m_times.end(), [](auto& before, auto& time) {
        return time.seconds + SECONDS_PER_DAY - before.seconds <= 3600 &&
               time.month + time.day == before.month + before.day + 1;
    });
    return night == m_times.end()       ? DATE_ORDER_AUTO
           : night[1].day == night->day ? DAY_FIRST
                                        : MONTH_FIRST;
}

void
Timeline::ChooseCalendar()
{
    Calendar typical{Calendar::TYPICAL_YEAR};
    typical.leapDay = std::any_of(m_times.begin(), m_times.end(), [](const Timestamp& time) {
        return time.month == 2 && time.day == 29 && time.seconds > 0;
    });
    m_calendar.kind = Calendar::DATED;
    bool joined = false;
    for (size_t row = 1; row < m_times.size(); ++row)
    {
        const Timestamp& before = m_times[row - 1];
        const Timestamp& time = m_times[row];
        if (time.year != before.year && !(before.month == 12 && time.month == 1))
        {
            double apart =
                typical.ToSeconds(time).value_or(NAN) - typical.ToSeconds(before).value_or(NAN);
            if (!(apart > 0 && apart <= SECONDS_PER_DAY))
            {
                return;
            }
            joined = true;
        }
    }
    m_calendar = joined ? typical : m_calendar;
}

std::vector<double>
Timeline::Resolve(DateOrder asked, DateOrder stated)
{
    DateOrder order = asked == DATE_ORDER_AUTO ? InferOrder(stated) : asked;
    const Timestamp first = m_times[0];
    auto open = std::find_if(m_times.begin(), m_times.end(), [&](const Timestamp& time) {
        return order == DATE_ORDER_AUTO && MayBeSwapped(time) && time.month != time.day;
    });
    // Within one day the order changes no interval, so only the date stays unknown.
    if (open != m_times.end() && std::any_of(m_times.begin(), m_times.end(), [&](auto& time) {
            return time.year != first.year || time.month != first.month || time.day != first.day;
        }))
    {
        m_table.RefuseAt(m_positions[open - m_times.begin()],
                         Concat(+open->month, '/', +open->day, '/', open->year),
                         " may have the day or the month first; give ",
                         m_orderAttribute,
                         "=day-first or month-first");
    }
    for (Timestamp& time : m_times)
    {
        if (order == DAY_FIRST && MayBeSwapped(time))
        {
            std::swap(time.month, time.day);
        }
    }
    bool dated = first.HasDate() && open == m_times.end();
    if (dated)
    {
        ChooseCalendar();
    }

    // A bare clock starts again each day, and a typical year each January.
    double period = m_calendar.kind == Calendar::TYPICAL_YEAR
                        ? (365 + m_calendar.leapDay) * SECONDS_PER_DAY
                    : first.form == Timestamp::CLOCK ? SECONDS_PER_DAY
                                                     : 0;
    double wrapped = 0;
    std::vector<double> seconds(m_times.size());
    for (size_t row = 0; row < m_times.size(); ++row)
    {
        const Timestamp& time = m_times[row];
        auto written = dated ? m_calendar.ToSeconds(time) : time.seconds;
        if (!written)
        {
            m_table.RefuseAt(m_positions[row],
                             Concat("year ", time.year, " has no day ", +time.day),
                             Concat(" of month ", +time.month));
        }
        double local = *written + 60.0 * (first.zoneMinutes - time.zoneMinutes);
        wrapped += row > 0 && local + wrapped < seconds[row - 1] - period / 4 ? period : 0;
        seconds[row] = local + wrapped;
    }
    if (first.form == Timestamp::ELAPSED && first.seconds >= 1e9 && first.seconds < 2.5e9)
    {
        m_calendar.kind = Calendar::DATED; // Unix time
    }
    return seconds;
}

bool
Timeline::MarksEnds() const
{
    bool late = false;
    for (const Timestamp& time : m_times)
    {
        if (time.form == Timestamp::ELAPSED || time.seconds == 0)
        {
            return false;
        }
        late = late || time.seconds == SECONDS_PER_DAY;
    }
    return late;
}

void
Timeline::RefuseOrder(size_t row, bool repeated) const
{
    m_table.RefuseAt(m_positions[row],
                     repeated ? "the time repeats" : "the time is out of order",
                     "; sort the rows, keep one for each time, and use UTC or standard time, "
                     "not summer time");
}

double
MedianInterval(const std::vector<double>& seconds)
{
    std::vector<double> intervals(seconds.size());
    std::adjacent_difference(seconds.begin(), seconds.end(), intervals.begin());
    auto middle = intervals.begin() + intervals.size() / 2;
    std::nth_element(intervals.begin() + 1, middle, intervals.end());
    return std::round(*middle * 1e6) / 1e6;
}

uint64_t
SlotsBefore(double seconds, double slotSeconds)
{
    return static_cast<uint64_t>(
        std::clamp(std::ceil(seconds / slotSeconds - SLOT_ROUNDING), 0.0, 1e18));
}
} // namespace ns3::crn
