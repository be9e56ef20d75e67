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

/// Clocks change in the small hours of a Sunday, in March, April or September to November.
bool
MayChangeClocks(double secondsSince1970)
{
    double days = secondsSince1970 / SECONDS_PER_DAY;
    double ofYear = std::fmod(days, 365.2425);
    double ofWeek = std::fmod(days + 4, 7);
    return ofWeek < 4.1 / 24 && ((ofYear > 58 && ofYear < 121) || (ofYear > 242 && ofYear < 320));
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
    auto day = DayNumber(kind == TYPICAL_YEAR && !time.year ? ModelYear(true) : time.year,
                         time.month,
                         time.day);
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
    bool joined = m_times[0].year == 0;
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

int
Timeline::MinutesAheadOfFirst(size_t row) const
{
    // Names such as CST stand for several offsets, but summer is an hour ahead in all of them.
    constexpr std::string_view WINTER_SUMMER =
        " UTC/BST WET/WEST CET/CEST MEZ/MESZ EET/EEST AST/ADT EST/EDT CST/CDT MST/MDT PST/PDT "
        "AKST/AKDT ACST/ACDT AEST/AEDT NZST/NZDT ";
    const Timestamp& first = m_times[0];
    const Timestamp& time = m_times[row];
    if (time.zone == first.zone || !time.zone[0] || !first.zone[0])
    {
        return time.zoneMinutes - first.zoneMinutes;
    }
    const std::string from = first.zone.data();
    const std::string to = time.zone.data();
    bool toSummer = WINTER_SUMMER.find(' ' + from + '/' + to + ' ') != std::string_view::npos;
    if (!toSummer && WINTER_SUMMER.find(' ' + to + '/' + from + ' ') == std::string_view::npos)
    {
        m_table.RefuseAt(m_positions[row],
                         "the zone changes from ",
                         from,
                         " to ",
                         to,
                         "; write offsets such as +01:00");
    }
    return toSummer ? 60 : -60;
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
        double local = *written - 60.0 * MinutesAheadOfFirst(row);
        wrapped += row > 0 && local + wrapped < seconds[row - 1] - period / 4 ? period : 0;
        seconds[row] = local + wrapped;
    }
    if (first.form == Timestamp::ELAPSED && first.seconds >= 1e9 && first.seconds < 2.5e9)
    {
        m_calendar.kind = Calendar::DATED; // Unix time
        m_times[0].zone = {"UTC"};
    }
    return seconds;
}

std::vector<uint32_t>
Timeline::Sort(std::vector<double>& seconds)
{
    std::vector<uint32_t> rows(seconds.size());
    std::iota(rows.begin(), rows.end(), 0);
    if (MedianInterval(seconds) < 0 && (seconds.size() > 3 || seconds[1] < seconds[0]))
    {
        std::reverse(rows.begin(), rows.end());
        std::reverse(seconds.begin(), seconds.end());
    }
    const double step = MedianInterval(seconds);
    const bool wallClock =
        m_calendar.kind == Calendar::DATED && !m_times[0].zone[0] && step <= 3600;
    auto changes = [&](double before, double time, int by) {
        return wallClock && std::abs(time - before - step - by) < step / 2 && MayChangeClocks(time);
    };

    // The second pass through the autumn hour sorts as the end of the first.
    std::vector<std::pair<double, uint32_t>> order{{seconds[0], 0}};
    bool autumn = false;
    for (uint32_t i = 1; i < seconds.size(); ++i)
    {
        const double back = seconds[i - 1] - seconds[i];
        const bool fallsBack = changes(seconds[i - 1], seconds[i], -3600);
        autumn = autumn || fallsBack;
        const bool joined = !fallsBack && back > -1e-6;
        if (joined && (back < SECONDS_PER_DAY || m_calendar.kind == Calendar::UNDATED))
        {
            RefuseOrder(rows[i], back < 1e-6);
        }
        order.emplace_back(joined ? seconds[i] : std::max(seconds[i], order.back().first), i);
    }
    if (!std::is_sorted(order.begin(), order.end()))
    {
        std::sort(order.begin(), order.end());
    }

    std::vector<uint32_t> sortedRows{rows[order[0].second]};
    std::vector<double> sorted{seconds[order[0].second]};
    double shift = 0;
    bool afterSeam = true;
    for (size_t i = 1; i < order.size(); ++i)
    {
        const uint32_t at = order[i].second;
        const double before = seconds[order[i - 1].second];
        const bool seam = at != order[i - 1].second + 1;
        const bool fallsBack = !seam && changes(before, seconds[at], -3600);
        if (fallsBack || (autumn && shift >= 0 && changes(before, seconds[at], 3600)))
        {
            shift += fallsBack ? 3600 : -3600;
            ++m_clockChanges;
        }
        sortedRows.push_back(rows[at]);
        sorted.push_back(seconds[at] + shift);
        // Pieces of one row are downloads that overlap, or a mistyped date.
        const double interval = sorted[i] - sorted[i - 1];
        const bool lone = seam && (afterSeam || i + 1 == order.size());
        if (interval < 1e-6 || lone || (seam && interval > 183 * SECONDS_PER_DAY) ||
            std::abs(shift) > 3600)
        {
            RefuseOrder(rows[at], interval < 1e-6);
        }
        afterSeam = seam;
    }
    seconds = std::move(sorted);
    return sortedRows;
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
