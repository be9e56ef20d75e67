// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PROCESS_SETTINGS_H
#define CRN_PROCESS_SETTINGS_H

#include "ns3/crn-attribute-values.h"

#include "ns3/global-value.h"

#include <map>

namespace ns3::crn
{
/// Values for what ns-3 keeps once for the whole process: attribute defaults, and global values.
struct ProcessSettings
{
    /// Null where there is no such global value.
    static GlobalValue* FindGlobal(const std::string& name);

    /// Returns the values that these replace.
    ProcessSettings Apply() const;

    AttributeValues defaults;
    std::map<GlobalValue*, Ptr<const AttributeValue>> globals;
};

/// Applies settings for as long as it lives.
class ScopedSettings
{
  public:
    explicit ScopedSettings(const ProcessSettings& settings);
    ~ScopedSettings();
    ScopedSettings(const ScopedSettings&) = delete;
    ScopedSettings& operator=(const ScopedSettings&) = delete;

  private:
    ProcessSettings m_earlier;
};
} // namespace ns3::crn

#endif // CRN_PROCESS_SETTINGS_H
