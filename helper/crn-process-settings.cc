// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-process-settings.h"

#include <algorithm>

namespace ns3::crn
{
GlobalValue*
ProcessSettings::FindGlobal(const std::string& name)
{
    auto found = std::find_if(GlobalValue::Begin(), GlobalValue::End(), [&](auto global) {
        return global->GetName() == name;
    });
    return found == GlobalValue::End() ? nullptr : *found;
}

ProcessSettings
ProcessSettings::Apply() const
{
    ProcessSettings earlier;
    for (auto [attribute, value] : defaults.GetEntries())
    {
        earlier.defaults.Put({attribute, attribute.GetInformation().initialValue});
        attribute.owner.SetAttributeInitialValue(attribute.index, value);
    }
    for (const auto& [global, value] : globals)
    {
        Ptr<AttributeValue> before = global->GetChecker()->Create();
        global->GetValue(*before);
        earlier.globals[global] = before;
        global->SetValue(*value);
    }
    return earlier;
}

ScopedSettings::ScopedSettings(const ProcessSettings& settings)
    : m_earlier(settings.Apply())
{
}

ScopedSettings::~ScopedSettings()
{
    m_earlier.Apply();
}
} // namespace ns3::crn
