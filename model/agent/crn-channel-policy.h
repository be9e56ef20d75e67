// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CHANNEL_POLICY_H
#define CRN_CHANNEL_POLICY_H

#include "ns3/crn-belief.h"
#include "ns3/crn-fusion-rule.h"

namespace ns3::crn
{
/// Keeps the fusion center's belief about each licensed channel, and names the next to sense.
class ChannelPolicy
{
  public:
    enum Kind
    {
        FIXED,
        RANDOM,
        ROUND_ROBIN,
        HIGHEST_BELIEF
    };

    ChannelPolicy() = default;
    ChannelPolicy(Kind kind, const std::vector<MarkovChain>& chains, uint64_t firstSlot);

    /// The channel for the slot after this one, given this one's verdict.
    uint32_t Next(uint32_t channel, uint64_t slot, const Verdict& verdict, RandomStream& random);

  private:
    Kind m_kind = FIXED;
    uint32_t m_channels = 1;
    Belief m_belief;
};
} // namespace ns3::crn

#endif // CRN_CHANNEL_POLICY_H
