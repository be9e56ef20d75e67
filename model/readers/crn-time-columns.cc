// SPDX-License-Identifier: GPL-2.0-only

#include "crn-time-columns.h"

#include "ns3/crn-number.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cmath>
#include <numeric>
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
                                  {" ms msec millis millisecond milliseconds ", 1e-3},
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

/// 20240201 is a date, but 1706792400 is not.
std::optional<Timestamp>
ParseUnlessCount(std::string_view cell)
{
    auto time = ParseTimestamp(cell);
    bool isCount =
        time && ParseNumber(cell) &&
        !(time->year >= 1900 && time->year < 2100 && DayNumber(time->year, time->month, time->day));
    return isCount ? std::nullopt : time;
}

bool
HoldsTime(const Table& row, bool orNumber = false)
{
    for (size_t column = 0; column < std::min(row.Size(), MAX_HEADER_COLUMNS); ++column)
    {
        if (ParseUnlessCount(row.Cell(column)) || (orNumber && ParseNumber(row.Cell(column))))
        {
            return true;
        }
    }
    return false;
}

/// The first three rows of data, past any rows of units. None below a mere title.
std::vector<Table>
SampleRows(const Table& header, bool namesTime)
{
    std::vector<Table> rows;
    Table row = header;
    for (int below = 0; below < 7 && rows.size() < 3 && row.Next(); ++below)
    {
        if (HoldsTime(row, true))
        {
            if (rows.empty() && below > 0 && row.Filled() > header.Filled())
            {
                break;
            }
            rows.push_back(row);
        }
        else if (std::string cells = row.ListCells(); below == 0 && !namesTime &&
                                                      !NameWords(cells).empty() &&
                                                      cells.find('/') == std::string::npos)
        {
            break; // words, and no unit such as W/m^2, so this is the header itself
        }
    }
    return rows;
}

/// What a column holds in the first rows.
struct Contents
{
    Contents(const std::vector<Table>& rows, size_t column)
    {
        std::optional<Timestamp> before;
        for (const Table& row : rows)
        {
            auto time = ParseUnlessCount(row.Cell(column));
            dates = dates || (time && time->HasDate());
            clocks = clocks || (time && !time->HasDate());
            ticks = ticks || (time && before && time->seconds != before->seconds);
            stays = stays ||
                    (time && before && time->day == before->day && time->month == before->month);
            before = time;
        }
    }

    bool dates = false;
    bool clocks = false;
    bool ticks = false; ///< The time of day changes
    bool stays = false; ///< A date comes twice
};
} // namespace

bool
TimeColumns::Choose(const Table& header, const std::vector<size_t>& columns, bool allWanted)
{
    // Only its name tells what a plain number counts.
    static const std::regex NAMES(
        "(year|yr|yyyy)|(month|mo|mon)|(day|dy)|(doy|day of year)|"
        "(hours?|hr)(?: [a-z]{3}| ending)?|(minutes?|min)|(seconds?|sec)|"
        "((?:local |utc )?date.*)|((?:[ecmph]|ak)st|lst|utc|gmt|(?:time )?hhmm)|"
        "((?!time ?zone)(?:local |utc |observation ?|elapsed |unix ?)?time.*|"
        "t(?: s| ms| min| h)?|epoch)");
    Column date;
    Column hhmm;
    Column time;
    Column* named[] = {&m_year,
                       &m_month,
                       &m_day,
                       &m_dayOfYear,
                       &m_hour,
                       &m_minute,
                       &m_second,
                       &date,
                       &hhmm,
                       &time};
    std::vector<size_t> likeliestFirst;
    for (size_t column : columns)
    {
        std::string words = NameWords(header.Cell(column));
        std::smatch match;
        std::regex_match(words, match, NAMES);
        for (size_t kind = 1; kind < match.size(); ++kind)
        {
            if (match[kind].matched && !*named[kind - 1])
            {
                *named[kind - 1] = column;
                likeliestFirst.push_back(column);
            }
        }
    }
    const size_t namedCount = allWanted ? MAX_HEADER_COLUMNS : likeliestFirst.size();
    likeliestFirst.insert(likeliestFirst.end(), columns.begin(), columns.end());

    const std::vector<Table> rows = SampleRows(header, namedCount > 0);
    Column dates;
    Column clocks;
    Column namedClocks;
    // Beside a date for each row, an unnamed time is another quantity, such as sunrise.
    bool daily = false;
    for (size_t rank = 0; rank < likeliestFirst.size(); ++rank)
    {
        const size_t column = likeliestFirst[rank];
        const Contents contents(rows, column);
        if (contents.dates && contents.ticks && !daily)
        {
            *this = {};
            m_stamp = column;
            return true;
        }
        if (contents.dates && !dates)
        {
            dates = column;
            daily = !contents.stays;
        }
        clocks = contents.clocks && contents.ticks && !clocks ? column : clocks;
        namedClocks = rank < namedCount ? clocks : namedClocks;
    }

    daily = daily || (!dates && (m_day || m_dayOfYear));
    time = time == dates ? std::nullopt : time;
    m_clock = namedClocks ? namedClocks : time ? time : hhmm ? hhmm : daily ? std::nullopt : clocks;
    m_clockIsHhmm = !time || m_dayOfYear;
    if (allWanted && columns.size() > 2 && !m_year && !m_month && !dates)
    {
        Column* parts[] = {&m_year, &m_month, &m_day, &m_hour, &m_minute, &m_second};
        *this = {};
        for (size_t part = 0; part < std::min(columns.size(), std::size(parts)); ++part)
        {
            *parts[part] = columns[part];
        }
    }
    m_stamp = dates ? dates : date;
    if (((m_month && m_day) || m_dayOfYear) && (m_year || (!m_stamp && (m_hour || !time))))
    {
        m_stamp.reset();
        return true;
    }
    const bool hasPartOfDate = m_year || m_month || m_day || m_dayOfYear;
    m_year = m_month = m_day = m_dayOfYear = std::nullopt;
    if (m_stamp && (date || !time || namedClocks))
    {
        m_clock = m_clock == m_stamp ? std::nullopt : m_clock;
        return true;
    }
    if (m_clock && (time || !hasPartOfDate))
    {
        m_stamp = std::exchange(m_clock, std::nullopt);
        m_hour = m_minute = m_second = std::nullopt;
        return true;
    }
    for (Column* column : {&m_hour, &m_minute, &m_second})
    {
        m_stamp = m_stamp || hasPartOfDate ? m_stamp : std::exchange(*column, std::nullopt);
    }
    m_stamp = allWanted && !m_stamp ? columns[0] : m_stamp;
    return m_stamp.has_value();
}

std::optional<TimeColumns>
TimeColumns::FromHeader(const Table& table, const std::string& wanted)
{
    std::vector<size_t> columns(wanted.empty() ? std::min(table.Size(), MAX_HEADER_COLUMNS) : 0);
    std::iota(columns.begin(), columns.end(), 0);
    std::vector<std::string> names(wanted.empty() ? 0 : 1, wanted);
    if (!wanted.empty() && !table.FindColumn(wanted))
    {
        boost::split(names, wanted, [](char c) { return c == ','; });
    }
    for (const std::string& name : names)
    {
        Column column = table.FindColumn(name);
        if (!column)
        {
            return std::nullopt;
        }
        columns.push_back(*column);
    }
    TimeColumns c;
    if (HoldsTime(table) || !c.Choose(table, columns, !wanted.empty()))
    {
        return std::nullopt;
    }
    size_t used = 0;
    for (Column column : {c.m_stamp,
                          c.m_year,
                          c.m_month,
                          c.m_day,
                          c.m_dayOfYear,
                          c.m_hour ? c.m_hour : c.m_clock,
                          c.m_minute,
                          c.m_second})
    {
        if (column)
        {
            std::string_view name = table.Cell(*column).substr(0, 200);
            c.m_name +=
                Concat(used++ ? "," : "", name.empty() ? Concat("column ", *column + 1) : name);
        }
    }
    if (used < names.size())
    {
        return std::nullopt;
    }
    if (!c.m_stamp)
    {
        return c;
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
        auto number = table.TryNumber(*m_stamp);
        m_numeric = number && (m_unitSeconds > 0 || !ParseUnlessCount(cell));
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
    time.year = m_year ? Within(table, *m_year, 1400, 9999, "a year") : 0;
    if (m_month && m_day)
    {
        time.month = Within(table, *m_month, 1, 12, "a month");
        time.day = Within(table, *m_day, 1, 31, "a day");
        return time;
    }
    const int year = m_year ? time.year : 1970;
    int days = DayNumber(year, 2, 29) ? 366 : 365;
    int number = *DayNumber(year, 1, 1) - 1 +
                 static_cast<int>(Within(table, *m_dayOfYear, 1, days, "a day of the year"));
    time.month = 12;
    while (*DayNumber(year, time.month, 1) > number)
    {
        --time.month;
    }
    time.day = number - *DayNumber(year, time.month, 1) + 1;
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
        time.zone = clock->zone;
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
        time.seconds += m_minute ? 60 * Within(table, *m_minute, 0, 60, "a minute", false) : 0;
        time.seconds += m_second ? Within(table, *m_second, 0, 60, "a second", false) : 0;
    }
}

std::optional<Timestamp>
TimeColumns::Read(Table& table)
{
    size_t column = *(m_stamp            ? m_stamp
                      : m_year           ? m_year
                      : m_month && m_day ? m_month
                                         : m_dayOfYear);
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
