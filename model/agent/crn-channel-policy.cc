// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-channel-policy.h"

namespace ns3::crn
{
ChannelPolicy::ChannelPolicy(Kind kind, const std::vector<MarkovChain>& chains, uint64_t firstSlot)
    : m_kind(chains.size() > 1 ? kind : FIXED),
      m_channels(chains.size()),
      m_belief(chains, firstSlot)
{
}

uint32_t
ChannelPolicy::Next(uint32_t channel, uint64_t slot, const Verdict& verdict, RandomStream& random)
{
    switch (m_kind)
    {
    case FIXED:
        return channel;
    case RANDOM:
        return random.Below(m_channels);
    case ROUND_ROBIN:
        return (channel + 1) % m_channels;
    default:
        break;
    }
    m_belief.Set(channel, slot, verdict.UpdateBelief(m_belief.Get(channel, slot)));
    // Ties stay put, which saves a handoff.
    uint32_t best = channel;
    double bestIdle = m_belief.Get(channel, slot + 1);
    for (uint32_t step = 1; step < m_channels; ++step)
    {
        uint32_t other = (channel + step) % m_channels;
        if (double idle = m_belief.Get(other, slot + 1); idle > bestIdle)
        {
            best = other;
            bestIdle = idle;
        }
    }
    return best;
}
} // namespace ns3::crn
