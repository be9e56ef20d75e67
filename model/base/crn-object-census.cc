// SPDX-License-Identifier: GPL-2.0-only

#include "crn-object-census.h"

#include "ns3/crn-configurable.h"

#include "ns3/pointer.h"

#include <algorithm>

namespace ns3::crn
{
ObjectCensus::ObjectCensus(const std::vector<Ptr<Object>>& objects)
{
    for (const auto& object : objects)
    {
        m_objects[object->GetInstanceTypeId()].push_back(object);
    }
}

std::vector<Ptr<Object>>
ObjectCensus::ListHolders(const AttributeId& attribute) const
{
    std::vector<Ptr<Object>> holders;
    for (const auto& [type, objects] : m_objects)
    {
        if (IsA(type, attribute.owner))
        {
            holders.insert(holders.end(), objects.begin(), objects.end());
        }
    }
    return holders;
}

std::vector<std::string>
ObjectCensus::ListValues(const AttributeId& attribute) const
{
    const auto information = attribute.GetInformation();
    Ptr<AttributeValue> value = information.checker->Create();
    std::vector<std::string> values;
    for (const auto& holder : ListHolders(attribute))
    {
        if (information.accessor->Get(PeekPointer(holder), *value))
        {
            values.push_back(FormatAttribute(*value, information.checker));
        }
    }
    return values;
}

bool
ObjectCensus::Uses(const AttributeId& attribute) const
{
    const auto holders = ListHolders(attribute);
    const std::string name = attribute.GetInformation().name;
    return std::any_of(holders.begin(), holders.end(), [&](const Ptr<Object>& holder) {
        auto configurable = dynamic_cast<const Configurable*>(PeekPointer(holder));
        return !configurable || !configurable->Ignores(name);
    });
}

ObjectCensus::Effect
ObjectCensus::Judge(const AttributeId& attribute, const AttributeValue& value) const
{
    const auto information = attribute.GetInformation();
    const auto& checker = information.checker;
    if (DynamicCast<const PointerChecker>(checker)) // each holder may have an object of its own
    {
        return Uses(attribute) ? USED : IGNORED;
    }
    auto format = [&](const AttributeValue& given) {
        return FormatAttribute(*checker->CreateValidValue(given), checker);
    };
    const std::string text = format(value);
    if (!Uses(attribute))
    {
        return text == format(*information.initialValue) ? HARMLESS : IGNORED;
    }
    const auto held = ListValues(attribute);
    return held.empty() || std::count(held.begin(), held.end(), text) > 0 ? USED : IGNORED;
}
} // namespace ns3::crn
