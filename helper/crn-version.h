// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_VERSION_H
#define CRN_VERSION_H

#include <string>

namespace ns3::crn
{
/// As in CMakeLists.txt.
std::string GetVersion();

/// Of the ns-3 that this was built with.
std::string GetNs3Version();
} // namespace ns3::crn

#endif // CRN_VERSION_H
