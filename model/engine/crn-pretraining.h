// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PRETRAINING_H
#define CRN_PRETRAINING_H

#include "ns3/crn-secondary-user.h"

namespace ns3::crn
{
/// Fills in the context's `pretrain`: a lone SU with this one's battery, costs, Pd, Pf and chain.
void OfferPretraining(AgentContext& context, const SecondaryUser& su, uint32_t payloadBytes);
} // namespace ns3::crn

#endif // CRN_PRETRAINING_H
