// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-number.h"

#include "ns3/crn-error.h"

#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>

namespace ns3::crn
{
std::optional<double>
ParseNumber(std::string_view text)
{
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
    {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* end = text.data() + text.size();
    auto result = std::from_chars(text.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value))
    {
        return std::nullopt;
    }
    return value;
}

std::vector<double>
ParseNumberList(const std::string& text, const std::string& what, double low, double high)
{
    std::vector<double> values;
    std::istringstream items(text + ',');
    for (std::string item; std::getline(items, item, ',');)
    {
        auto value = ParseNumber(boost::trim_copy(item));
        if (!value || *value < low || *value > high)
        {
            Fail(what, ": '", item, "' is not a number from ", low, " to ", high);
        }
        values.push_back(*value);
    }
    return values;
}

std::vector<double>
ParseOneOrEach(const std::string& text,
               const std::string& what,
               double low,
               double high,
               size_t count,
               const std::string& items)
{
    std::vector<double> values = ParseNumberList(text, what, low, high);
    if (values.size() != 1 && values.size() != count)
    {
        Fail(what,
             " has ",
             values.size(),
             " values: give one, or one for each of the ",
             count,
             ' ',
             items);
    }
    values.resize(count, values[0]);
    return values;
}

std::string
FormatNumber(double value)
{
    char text[32];
    // Counts read better as 100000 than as 1e+05, and parse as integers.
    bool whole = value == std::floor(value) && std::abs(value) < 1e16;
    auto result = whole ? std::to_chars(text, std::end(text), value, std::chars_format::fixed)
                        : std::to_chars(text, std::end(text), value);
    return {text, result.ptr};
}

double
DbToLinear(double db)
{
    return std::pow(10.0, db / 10);
}

double
DbmToWatts(double dbm)
{
    return DbToLinear(dbm - 30);
}

double
LinearToDb(double linear)
{
    return 10 * std::log10(linear);
}
} // namespace ns3::crn
