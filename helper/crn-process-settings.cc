// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-process-settings.h"

#include "ns3/crn-error.h"

#include <algorithm>
#include <cstdlib>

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
    // ns-3 lets this variable win over a default.
    const char* variable = std::getenv("NS_ATTRIBUTE_DEFAULT");
    for (const auto& entry : defaults.GetEntries())
    {
        if (std::string name = entry.first.GetFullName();
            variable && Concat(';', variable).find(';' + name + '=') != std::string::npos)
        {
            Fail(name, " is set by NS_ATTRIBUTE_DEFAULT too: give it once");
        }
    }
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
