// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-version.h"

namespace ns3::crn
{
std::string
GetVersion()
{
    return "1.1.0";
}

std::string
GetNs3Version()
{
    return CRN_NS3_VERSION;
}
} // namespace ns3::crn
