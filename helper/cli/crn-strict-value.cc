// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-strict-value.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"
#include "ns3/crn-text.h"

#include "ns3/boolean.h"
#include "ns3/data-rate.h"
#include "ns3/double.h"
#include "ns3/global-value.h"
#include "ns3/nstime.h"
#include "ns3/string.h"

#include <algorithm>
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
    return value;
}

std::pair<TypeId, size_t>
Locate(const std::string& attribute)
{
    size_t split = attribute.rfind("::");
    TypeId type;
    if (!TypeId::LookupByNameFailSafe(attribute.substr(0, split), &type))
    {
        Fail("no such class; see --PrintGroup=Crn");
    }
    for (TypeId owner = type; owner.HasParent(); owner = owner.GetParent())
    {
        for (size_t i = 0; i < owner.GetAttributeN(); ++i)
        {
            if (owner.GetAttribute(i).name == attribute.substr(split + 2))
            {
                return {owner, i};
            }
        }
    }
    Fail("no such attribute; see --PrintAttributes=", type.GetName());
}

GlobalValue*
FindGlobal(const std::string& name)
{
    auto found = std::find_if(GlobalValue::Begin(), GlobalValue::End(), [&](auto global) {
        return global->GetName() == name;
    });
    return found == GlobalValue::End() ? nullptr : *found;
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
    StrictChoice(text, {"true", "false", "1", "0"});
    return text == "true" || text == "1";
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

TypeId::AttributeInformation
FindAttribute(const std::string& attribute)
{
    auto [owner, index] = Locate(attribute);
    return owner.GetAttribute(index);
}

bool
IsBooleanAttribute(const std::string& attribute)
{
    return TypeOf(*FindAttribute(attribute).checker) == "ns3::BooleanValue";
}

std::string
GetDefaultText(const std::string& attribute)
{
    auto info = FindAttribute(attribute);
    // ns-3 prints only six digits of a double.
    if (auto number = DynamicCast<const DoubleValue>(info.initialValue))
    {
        return FormatNumber(number->Get());
    }
    return info.initialValue->SerializeToString(info.checker);
}

void
SetDefaultStrictly(const std::string& attribute, const std::string& text)
{
    auto [owner, index] = Locate(attribute);
    owner.SetAttributeInitialValue(index, StrictValue(text, owner.GetAttribute(index).checker));
}

bool
IsGlobalValue(const std::string& name)
{
    return FindGlobal(name) != nullptr;
}

void
SetGlobalStrictly(const std::string& name, const std::string& text)
{
    if (name == "RngSeed")
    {
        StrictWhole(text, 1, 4294944442); // RngStream aborts outside this range
    }
    GlobalValue* global = FindGlobal(name);
    global->SetValue(*StrictValue(text, global->GetChecker()));
}
} // namespace ns3::crn
