// SPDX-License-Identifier: GPL-2.0-only

#include "crn-timestamp.h"

#include <boost/date_time/gregorian/greg_calendar.hpp>
#include <boost/spirit/home/x3.hpp>
#include <cmath>
#include <cstdio>
#include <ctime>

namespace ns3::crn
{
namespace
{
namespace x3 = boost::spirit::x3;
using Iterator = std::string_view::const_iterator;

template <int Least, int Most, typename T>
auto
Digits(T& target)
{
    return x3::uint_parser<unsigned, 10, Least, Most>()[(
        [&target](auto& context) { target = _attr(context); })];
}

template <typename T, typename V>
auto
Assign(T& target, V value)
{
    return [&target, value](auto&) { target = value; };
}

bool
ParseDate(Iterator& first, Iterator last, Timestamp& time)
{
    auto name = x3::raw[x3::repeat(3, 9)[x3::char_("a-zA-Z")]][([&](auto& context) {
        std::string word(_attr(context).begin(), _attr(context).begin() + 3);
        for (char& c : word)
        {
            c = std::tolower(c, std::locale::classic());
        }
        size_t at = std::string_view("jan feb mar apr may jun jul aug sep oct nov dec").find(word);
        time.month = at / 4 + 1;
        _pass(context) = at != std::string_view::npos;
    })];
    auto year = Digits<4, 4>(time.year);
    auto anyYear = year | x3::uint_parser<unsigned, 10, 2, 2>()[([&](auto& context) {
                              time.year =
                                  _attr(context) + (_attr(context) < 69 ? 2000 : 1900); // as POSIX
                          })] >>
                              !x3::lit(':');
    auto month = Digits<1, 2>(time.month);
    auto day = Digits<1, 2>(time.day);
    auto mark = x3::lit('-') | '/' | '.';
    auto gap = +(mark | ' ' | ',');
    auto slash = x3::lit('/') | '-';
    auto reads = [&](const auto& spelling, Timestamp::Form form) {
        time.form = form;
        return x3::parse(first, last, spelling);
    };
    auto noYear = &(+x3::lit(' ') >> +x3::char_('0', '9') >> ':')[Assign(time.year, 0)];
    return reads(year >> mark >> (month | name) >> mark >> day, Timestamp::DATE) ||
           reads(year >> Digits<2, 2>(time.month) >> Digits<2, 2>(time.day), Timestamp::DATE) ||
           reads(month >> slash >> day >> slash >> anyYear, Timestamp::SLASHED) ||
           reads(month >> '.' >> day >> '.' >> anyYear, Timestamp::DOTTED) ||
           reads(day >> gap >> name >> gap >> anyYear, Timestamp::DATE) ||
           reads(name >> gap >> day >> gap >> anyYear, Timestamp::DATE) ||
           reads(month >> slash >> day >> noYear, Timestamp::SLASHED) ||
           reads(day >> gap >> name >> noYear, Timestamp::DATE) ||
           reads(name >> gap >> day >> noYear, Timestamp::DATE);
}

bool
ParseClock(Iterator first, Iterator last, Timestamp& time)
{
    unsigned hour = 0;
    unsigned minute = 0;
    unsigned second = 0;
    unsigned zoneHours = 0;
    unsigned zoneMinutes = 0;
    int zoneSign = 1;
    int halfDay = -1;
    double fraction = 0;
    double place = 1;
    auto decimal = x3::char_(
        '0',
        '9')[([&](auto& context) { fraction += (_attr(context) - '0') * (place /= 10); })];
    auto seconds = Digits<2, 2>(second) >> -((x3::lit('.') | ',') >> +decimal);
    auto spaced = Digits<1, 2>(hour) >> ':' >> Digits<2, 2>(minute) >> -(':' >> seconds);
    auto compact =
        x3::eps(time.HasDate()) >> Digits<2, 2>(hour) >> -(Digits<2, 2>(minute) >> -seconds);
    auto blank = *(x3::lit(' ') | "\u202f");
    auto half =
        (x3::lit("AM") | "am")[Assign(halfDay, 0)] | (x3::lit("PM") | "pm")[Assign(halfDay, 1)];
    auto offset = ('+' | x3::lit('-')[Assign(zoneSign, -1)]) >> Digits<2, 2>(zoneHours) >>
                  -(-x3::lit(':') >> Digits<2, 2>(zoneMinutes));
    auto utc = Assign(time.zone, decltype(time.zone){"UTC"});
    auto name = x3::raw[x3::repeat(3, 5)[x3::char_('A', 'Z')]][([&](auto& context) {
        std::copy(_attr(context).begin(), _attr(context).end(), time.zone.begin());
    })];
    auto universal = (x3::lit("UTC") | "GMT" | 'Z')[utc] >> -offset >> x3::eoi;
    auto zone = universal | (offset >> x3::eps[utc]) | name | x3::eps;
    if (!x3::parse(first, last, (spaced | compact) >> blank >> -half >> blank >> zone >> x3::eoi) ||
        minute > 59 || second > 60 || (halfDay >= 0 && hour > 12))
    {
        return false;
    }
    hour = halfDay < 0 ? hour : hour % 12 + 12 * halfDay;
    time.seconds = hour * 3600 + minute * 60 + second + fraction;
    time.zoneMinutes = zoneSign * static_cast<int>(zoneHours * 60 + zoneMinutes);
    return time.seconds <= SECONDS_PER_DAY;
}
} // namespace

std::string
Timestamp::FormatZone() const
{
    char offset[16];
    int minutes = std::abs(zoneMinutes);
    std::snprintf(offset,
                  sizeof(offset),
                  "%c%02d:%02d",
                  zoneMinutes < 0 ? '-' : '+',
                  minutes / 60,
                  minutes % 60);
    return std::string(zone.data()) + (minutes ? offset : "");
}

std::optional<Timestamp>
ParseTimestamp(std::string_view text)
{
    Timestamp time;
    // An ISO interval is two times of one length, with a slash between.
    if (size_t half = text.size() / 2; half >= 13 && text.find('/') == half)
    {
        time.beginsInterval = true;
        text = text.substr(0, half);
    }
    auto first = text.begin();
    if (!ParseDate(first, text.end(), time))
    {
        time = {};
        first = text.begin();
    }
    else if (first == text.end())
    {
        return time;
    }
    else
    {
        x3::parse(first, text.end(), *x3::char_(" T:_,"));
    }
    return ParseClock(first, text.end(), time) ? std::optional(time) : std::nullopt;
}

std::optional<int>
DayNumber(int year, int month, int day)
{
    using Calendar = boost::gregorian::gregorian_calendar;
    if (year < 1400 || year > 9999 || month < 1 || month > 12 || day < 1 ||
        day > Calendar::end_of_month_day(year, month))
    {
        return std::nullopt;
    }
    constexpr int JULIAN_1970 = 2440588;
    return static_cast<int>(Calendar::day_number(Calendar::ymd_type(year, month, day))) -
           JULIAN_1970;
}

std::string
FormatTimestamp(double secondsSince1970)
{
    auto whole = static_cast<std::time_t>(std::floor(secondsSince1970));
    std::tm parts{};
    gmtime_r(&whole, &parts);
    char text[64];
    return {text, std::strftime(text, sizeof(text), "%Y-%m-%d %H:%M:%S", &parts)};
}
} // namespace ns3::crn
