// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PRIMARY_SITE_H
#define CRN_PRIMARY_SITE_H

#include "ns3/node.h"

#include <optional>
#include <vector>

namespace ns3::crn
{
/// A transmitter of the primary user's signal, and those who listen to it.
struct PrimarySite
{
    Ptr<Node> node;
    std::optional<uint32_t> channel{};  ///< Nothing for a foreign one, which may use any
    std::vector<Ptr<Node>> receivers{}; ///< With none, harm is judged at the transmitter
    bool genuine = true;                ///< False for an emulator
};
} // namespace ns3::crn

#endif // CRN_PRIMARY_SITE_H
