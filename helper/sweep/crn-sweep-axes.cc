// SPDX-License-Identifier: GPL-2.0-only

#include "crn-sweep-axes.h"

#include "../../model/readers/crn-table.h"
#include "../../model/readers/crn-timestamp.h"

#include "ns3/crn-number.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <iomanip>
#include <set>

namespace ns3::crn
{
namespace
{
/// Trims the parts, and leaves their backslashes in.
std::vector<std::string>
Split(const std::string& text, char separator)
{
    std::vector<std::string> parts(1);
    bool escaped = false;
    for (char c : text)
    {
        if (c == separator && !escaped)
        {
            parts.emplace_back();
        }
        else
        {
            parts.back() += c;
        }
        escaped = c == '\\' && !escaped;
    }
    for (std::string& part : parts)
    {
        boost::trim(part);
    }
    return parts;
}

std::string
Unescape(const std::string& text)
{
    std::string plain;
    for (size_t i = 0; i < text.size(); ++i)
    {
        if (text[i] == '\\' && ++i == text.size())
        {
            Fail(Quote(text), " ends in a backslash: write two to mean one");
        }
        plain += text[i];
    }
    return plain;
}

void
CheckPoints(double points)
{
    if (!(points <= MAX_SWEEP_POINTS))
    {
        Fail("a sweep has at most ", MAX_SWEEP_POINTS, " points");
    }
}

std::vector<std::string>
Expand(const std::string& item)
{
    auto parts = Split(item, ':');
    auto number = [&](size_t i) {
        return parts.size() == 3 ? ParseNumber(parts[i]).value_or(NAN) : NAN;
    };
    const double first = number(0);
    const double step = number(1);
    const double last = number(2);
    if (std::isnan(first) || std::isnan(step) || std::isnan(last))
    {
        return {Unescape(item)};
    }
    if (step == 0 || (last - first) / step < 0 ||
        (first != last && std::abs(step) > 1.000001 * std::abs(last - first)))
    {
        Fail(Quote(item), " must be FIRST:STEP:LAST, with a step that leads from FIRST to LAST");
    }
    const double count = std::floor((last - first) / step + 1e-9) + 1;
    CheckPoints(count);
    // Rounding to 14 digits of the ends takes off binary noise: 3 times 0.1 is then 0.3.
    const double largest = std::max({std::abs(first), std::abs(last), 1e-300});
    const int decimals = std::max(0.0, 13 - std::floor(std::log10(largest)));
    std::vector<std::string> values;
    for (size_t i = 0; i < static_cast<size_t>(count); ++i)
    {
        std::string rounded = Concat(std::fixed, std::setprecision(decimals), first + i * step);
        values.push_back(FormatNumber(ParseNumber(rounded).value_or(last) + 0.0)); // never -0
    }
    return values;
}

SweepAxis
ParseAxis(const std::string& text)
{
    size_t equals = text.find('=');
    SweepAxis axis{boost::trim_copy(text.substr(0, equals)), {}};
    axis.name.erase(0, axis.name.find_first_not_of('-'));
    if (equals == std::string::npos || axis.name.empty())
    {
        Fail(Quote(text), " must be NAME=VALUE,VALUE or NAME=FIRST:STEP:LAST");
    }
    std::set<std::string> seen;
    for (const std::string& item : Split(text.substr(equals + 1), ','))
    {
        if (item.empty())
        {
            Fail(Quote(axis.name), " has an empty value");
        }
        if (item[0] != '=' && Split(item, '=').size() > 1)
        {
            Fail(Quote(item), " holds '=': put ';' between flags, or write \\= in a value");
        }
        bool timeOfDay = boost::ends_with(axis.name, "Start") && ParseTimestamp(item).has_value();
        for (const std::string& value : timeOfDay ? std::vector{item} : Expand(item))
        {
            auto number = ParseNumber(value);
            if (!seen.insert(number ? FormatNumber(*number) : value).second)
            {
                Fail(Quote(axis.name), " has the value ", Quote(value), " twice");
            }
            axis.values.push_back(value);
        }
        CheckPoints(axis.values.size());
    }
    return axis;
}
} // namespace

std::vector<SweepAxis>
ParseSweepAxes(const std::string& text)
{
    std::vector<SweepAxis> axes;
    std::set<std::string> names;
    double points = 1;
    for (const std::string& part : Split(text, ';'))
    {
        if (part.empty())
        {
            continue;
        }
        axes.push_back(ParseAxis(part));
        if (!names.insert(axes.back().name).second)
        {
            Fail(Quote(axes.back().name), " is varied twice");
        }
        CheckPoints(points *= axes.back().values.size());
    }
    return axes;
}
} // namespace ns3::crn
