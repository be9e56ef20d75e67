// SPDX-License-Identifier: GPL-2.0-only

#include "crn-strict-value.h"

#include "../../model/base/crn-text.h"

#include "ns3/crn-attribute-values.h"
#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include "ns3/string.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>

namespace ns3::crn
{
namespace
{
constexpr double LARGEST_EXACT = 9007199254740991; // 2^53 - 1: above it, a double skips integers

/// A checker describes its range as "TYPE LOW:HIGH".
std::pair<double, double>
RangeOf(const AttributeChecker& checker)
{
    std::string info = checker.GetUnderlyingTypeInformation();
    std::string range = info.substr(info.rfind(' ') + 1);
    size_t colon = range.find(':');
    return {ParseNumber(range.substr(0, colon)).value_or(-HUGE_VAL),
            ParseNumber(range.substr(colon + 1)).value_or(HUGE_VAL)};
}

/// Checks a number followed by one of the units, as in 10ms.
void
CheckQuantity(const std::string& text, const std::vector<std::string>& units)
{
    size_t unit = text.find_last_of("0123456789.") + 1;
    auto number = ParseNumber(text.substr(0, unit));
    if (!number || *number < 0 || *number > 1e9 ||
        !std::count(units.begin(), units.end(), text.substr(unit)))
    {
        Fail("must be a number from 0 to 1e9 followed by one of ", ListChoices(units));
    }
}

std::vector<std::string>
EnumNames(const AttributeChecker& checker)
{
    std::vector<std::string> names;
    std::istringstream info(checker.GetUnderlyingTypeInformation());
    for (std::string name; std::getline(info, name, '|');)
    {
        names.push_back(name);
    }
    return names;
}

/// ns-3 gives some of these names with their namespace and some without.
std::string
TypeOf(const AttributeChecker& checker)
{
    std::string name = checker.GetValueTypeName();
    return name.rfind("ns3::", 0) == 0 ? name : "ns3::" + name;
}
} // namespace

double
StrictNumber(const std::string& text, double low, double high)
{
    auto value = ParseNumber(text);
    if (!value || *value < low || *value > high)
    {
        Fail("must be a number from ", low, " to ", high);
    }
    return *value;
}

int64_t
StrictWhole(const std::string& text, double low, double high)
{
    low = std::max(low, -LARGEST_EXACT);
    high = std::min(high, LARGEST_EXACT);
    auto value = ParseNumber(text);
    if (!value || *value < low || *value > high || *value != std::floor(*value))
    {
        Fail("must be a whole number from ", FormatNumber(low), " to ", FormatNumber(high));
    }
    return static_cast<int64_t>(*value);
}

bool
StrictBool(const std::string& text)
{
    const std::string word = boost::to_lower_copy(text);
    StrictChoice(word, {"true", "false", "1", "0"});
    return word == "true" || word == "1";
}

std::string
StrictChoice(const std::string& text, const std::vector<std::string>& choices)
{
    if (!std::count(choices.begin(), choices.end(), text))
    {
        Fail("must be one of ", ListChoices(choices));
    }
    return text;
}

Ptr<AttributeValue>
StrictValue(std::string text, Ptr<const AttributeChecker> checker)
{
    std::string type = TypeOf(*checker);
    if (type == "ns3::DoubleValue")
    {
        auto [low, high] = RangeOf(*checker);
        StrictNumber(text, low, high);
    }
    else if (type == "ns3::UintegerValue" || type == "ns3::IntegerValue")
    {
        auto [low, high] = RangeOf(*checker);
        text = Concat(StrictWhole(text, low, high));
    }
    else if (type == "ns3::BooleanValue")
    {
        text = StrictBool(text) ? "true" : "false";
    }
    else if (type == "ns3::TimeValue")
    {
        CheckQuantity(text, {"ns", "us", "ms", "s", "min", "h", "d"});
    }
    else if (type == "ns3::DataRateValue")
    {
        CheckQuantity(text, {"bps", "kbps", "Mbps", "Gbps", "b/s", "kb/s", "Mb/s", "Gb/s"});
    }
    else if (type.rfind("ns3::EnumValue", 0) == 0)
    {
        StrictChoice(text, EnumNames(*checker));
    }
    else if (TypeId id; type.find("StringValue") == std::string::npos &&
                        !TypeId::LookupByNameFailSafe(text.substr(0, text.find('[')), &id))
    {
        Fail("must name an ns-3 class; set other values of type ", type, " in a script");
    }
    Ptr<AttributeValue> value = checker->CreateValidValue(StringValue(text));
    if (!value)
    {
        Fail("must be a valid ", checker->GetUnderlyingTypeInformation());
    }
    return type == "ns3::PointerValue" ? StringValue(text).Copy() : value; // an object for each use
}

bool
IsBoolean(const AttributeChecker& checker)
{
    return TypeOf(checker) == "ns3::BooleanValue";
}

std::string
GetDefaultText(const std::string& attribute)
{
    return AttributeValues().GetText(AttributeId::Find(attribute));
}
} // namespace ns3::crn
