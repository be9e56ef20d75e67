// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PRETRAINING_H
#define CRN_PRETRAINING_H

#include "ns3/crn-system.h"

namespace ns3::crn
{
/// Fills in the context's `pretrain`: a lone SU with this network's costs, Pd, Pf and chain.
void OfferPretraining(AgentContext& context, const System::Parts& network);
} // namespace ns3::crn

#endif // CRN_PRETRAINING_H
