// SPDX-License-Identifier: GPL-2.0-only

#include "crn-time-columns.h"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <regex>
#include <utility>

namespace ns3::crn
{
namespace
{
bool
Holds(const std::string& words, const char* part)
{
    return words.find(part) != std::string::npos;
}

double
StatedUnitSeconds(std::string_view label)
{
    std::string text(label.substr(0, 300));
    for (const char* micro : {"\u00b5", "\u03bc", "\xb5"})
    {
        boost::replace_all(text, micro, "u");
    }
    std::string words = NameWords(text);
    std::string lastWord = ' ' + words.substr(words.rfind(' ') + 1) + ' ';
    for (auto [names, seconds] : {std::pair{" ns nanosecond nanoseconds ", 1e-9},
                                  {" us usec microsecond microseconds ", 1e-6},
                                  {" ms msec millisecond milliseconds ", 1e-3},
                                  {" s sec secs second seconds ", 1},
                                  {" min mins minute minutes ", 60},
                                  {" h hr hrs hour hours ", 3600},
                                  {" d day days ", SECONDS_PER_DAY},
                                  {" wk week weeks ", 7 * SECONDS_PER_DAY}})
    {
        if (Holds(names, lastWord.c_str()))
        {
            return seconds;
        }
    }
    return 0;
}

double
Within(Table& table, size_t column, double low, double high, const char* what, bool whole = true)
{
    auto value = table.TryNumber(column);
    if (!value || *value < low || *value > high || (whole && *value != std::floor(*value)))
    {
        table.Refuse(Quote(table.Cell(column)), " is not ", what, " from ", low, " to ", high);
    }
    return *value;
}

[[noreturn]] void
RefuseTime(const Table& table, size_t column)
{
    table.Refuse(Quote(table.Cell(column)), " is not a time such as 2024-02-01 13:00:00");
}
} // namespace

std::optional<TimeColumns>
TimeColumns::FromHeader(const Table& table)
{
    static const std::regex NAMES(
        "(year|yr|yyyy)|(month|mo|mon)|(day|dy)|(doy|day of year)|"
        "(hours?|hr)(?: [a-z]{3})?|(minutes?|min)|(seconds?|sec)|"
        "((?:local |utc )?date.*)|((?:[ecmph]|ak)st|lst|utc|gmt|(?:time )?hhmm)|"
        "((?!time ?zone)(?:local |utc |observation ?|elapsed |unix )?time.*|"
        "t(?: s| ms| min| h)?|period (?:end|start)|epoch)");
    TimeColumns c;
    Column date;
    Column zoneClock;
    Column time;
    Column* targets[] = {&c.m_year,
                         &c.m_month,
                         &c.m_day,
                         &c.m_dayOfYear,
                         &c.m_hour,
                         &c.m_minute,
                         &c.m_second,
                         &date,
                         &zoneClock,
                         &time};
    for (size_t column = std::min(table.Size(), MAX_HEADER_COLUMNS); column-- > 0;)
    {
        std::string words = NameWords(table.Cell(column));
        std::smatch match;
        std::regex_match(words, match, NAMES);
        for (size_t kind = 1; kind < match.size(); ++kind)
        {
            *targets[kind - 1] = match[kind].matched ? column : *targets[kind - 1];
        }
    }
    c.m_clock = time ? time : zoneClock;
    c.m_clockIsHhmm = !time || c.m_dayOfYear;
    if (c.m_year && ((c.m_month && c.m_day) || c.m_dayOfYear))
    {
        return c;
    }
    if (!date && !time && (c.m_year || c.m_month || c.m_day || c.m_dayOfYear))
    {
        return std::nullopt;
    }
    // With no date, one column is the whole time.
    for (Column* column : {&date, &c.m_clock, &c.m_hour, &c.m_minute, &c.m_second})
    {
        c.m_stamp = c.m_stamp ? c.m_stamp : std::exchange(*column, std::nullopt);
    }
    if (!c.m_stamp)
    {
        return std::nullopt;
    }
    std::string words = NameWords(table.Cell(*c.m_stamp));
    c.m_unitSeconds = StatedUnitSeconds(table.Cell(*c.m_stamp));
    if (Table below = table;
        c.m_unitSeconds == 0 && below.Next() &&
        below.Cell(*c.m_stamp).find_first_of("0123456789") == std::string_view::npos)
    {
        c.m_unitSeconds = StatedUnitSeconds(below.Cell(*c.m_stamp)); // a row of units
    }
    c.m_statedOrder = Holds(words, "mm dd yy")   ? MONTH_FIRST
                      : Holds(words, "dd mm yy") ? DAY_FIRST
                                                 : DATE_ORDER_AUTO;
    return c;
}

TimeColumns
TimeColumns::DateThenClock()
{
    TimeColumns columns;
    columns.m_stamp = 0;
    columns.m_clock = 1;
    return columns;
}

Timestamp
TimeColumns::ReadStamp(Table& table)
{
    std::string_view cell = table.Cell(*m_stamp);
    if (!m_numeric)
    {
        // 20240201 is a date, but 1706792400 is not.
        auto time = ParseTimestamp(cell);
        bool compactDate = time && m_unitSeconds == 0 && time->year >= 1900 && time->year < 2100 &&
                           DayNumber(time->year, time->month, time->day);
        auto number = table.TryNumber(*m_stamp);
        m_numeric = number && !compactDate;
        if (*m_numeric && m_unitSeconds == 0)
        {
            // Beside a time of day it is a spreadsheet's day count; past 1e11, Unix milliseconds.
            m_unitSeconds = m_clock || m_hour ? SECONDS_PER_DAY : *number > 1e11 ? 1e-3 : 0;
        }
    }
    if (*m_numeric)
    {
        Timestamp time;
        time.form = Timestamp::ELAPSED;
        double unit = m_unitSeconds > 0 ? m_unitSeconds : 1;
        time.seconds = unit * Within(table, *m_stamp, -1e11 / unit, 1e11 / unit, "a time", false);
        time.seconds = unit == SECONDS_PER_DAY ? std::round(time.seconds) : time.seconds;
        return time;
    }
    auto time = ParseTimestamp(cell);
    if (!time)
    {
        RefuseTime(table, *m_stamp);
    }
    return *time;
}

Timestamp
TimeColumns::ReadDateParts(Table& table) const
{
    Timestamp time;
    time.form = Timestamp::DATE;
    time.year = Within(table, *m_year, 1400, 9999, "a year");
    if (m_month && m_day)
    {
        time.month = Within(table, *m_month, 1, 12, "a month");
        time.day = Within(table, *m_day, 1, 31, "a day");
        return time;
    }
    int days = DayNumber(time.year, 2, 29) ? 366 : 365;
    int number = *DayNumber(time.year, 1, 1) - 1 +
                 static_cast<int>(Within(table, *m_dayOfYear, 1, days, "a day of the year"));
    time.month = 12;
    while (*DayNumber(time.year, time.month, 1) > number)
    {
        --time.month;
    }
    time.day = number - *DayNumber(time.year, time.month, 1) + 1;
    return time;
}

void
TimeColumns::AddClock(Table& table, Timestamp& time) const
{
    Column column = m_hour ? m_hour : m_clock;
    double seconds = 0;
    std::string_view cell = column ? table.Cell(*column) : "";
    if (auto clock = cell.find(':') != std::string_view::npos ? ParseTimestamp(cell) : std::nullopt)
    {
        seconds = clock->seconds;
        time.zoneMinutes = clock->zoneMinutes;
    }
    else if (column && column == m_hour)
    {
        seconds = 3600 * Within(table, *column, 0, 24, "an hour", false);
    }
    else if (column && m_clockIsHhmm)
    {
        auto hhmm = static_cast<int>(Within(table, *column, 0, 2400, "a time, HHMM,"));
        seconds = hhmm / 100 * 3600 + hhmm % 100 * 60; // NOLINT(bugprone-integer-division)
        if (hhmm % 100 > 59)
        {
            RefuseTime(table, *column);
        }
    }
    else if (column)
    {
        table.Refuse(Quote(table.Cell(*column)), " is not a time of day such as 13:00:00");
    }
    // A stamp that has its own time of day needs no second one.
    if (time.form == Timestamp::ELAPSED || time.seconds == 0)
    {
        time.seconds += seconds;
        time.seconds += m_minute ? 60 * Within(table, *m_minute, 0, 59, "a minute") : 0;
        time.seconds += m_second ? Within(table, *m_second, 0, 60, "a second", false) : 0;
    }
}

std::optional<Timestamp>
TimeColumns::Read(Table& table)
{
    size_t column = m_stamp ? *m_stamp : *m_year;
    std::string_view cell = table.Cell(column);
    bool startsWithDigit = !cell.empty() && cell[0] >= '0' && cell[0] <= '9';
    if (!startsWithDigit && !ParseTimestamp(cell) && !table.TryNumber(column))
    {
        return std::nullopt;
    }
    Timestamp time = m_stamp ? ReadStamp(table) : ReadDateParts(table);
    if (m_clock || m_hour || m_minute || m_second)
    {
        AddClock(table, time);
    }
    return time;
}
} // namespace ns3::crn
