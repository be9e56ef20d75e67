// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_LINK_BUDGET_H
#define CRN_LINK_BUDGET_H

#include "ns3/crn-licensed-band.h"

#include "ns3/node-container.h"

namespace ns3::crn
{
/// The mean linear SNR at which each node receives a primary user, where they all stand now.
std::vector<double> MeanSnrs(const LicensedBand& band,
                             Ptr<Node> primaryUser,
                             const NodeContainer& receivers);
} // namespace ns3::crn

#endif // CRN_LINK_BUDGET_H
