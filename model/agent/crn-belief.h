// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_BELIEF_H
#define CRN_BELIEF_H

#include "ns3/crn-markov-chain.h"

#include <vector>

namespace ns3::crn
{
/// For each channel, the probability that it is idle, carried forward by an assumed chain.
class Belief
{
  public:
    Belief() = default;

    Belief(const std::vector<MarkovChain>& chains, uint64_t firstSlot)
    {
        for (const MarkovChain& chain : chains)
        {
            m_channels.push_back({chain, chain.StationaryIdle(), firstSlot});
        }
    }

    double Get(uint32_t channel, uint64_t slot) const
    {
        const Channel& known = m_channels[channel];
        return known.chain.Predict(known.idle, slot - known.slot);
    }

    void Set(uint32_t channel, uint64_t slot, double idle)
    {
        m_channels[channel].idle = idle;
        m_channels[channel].slot = slot;
    }

  private:
    struct Channel
    {
        MarkovChain chain;
        double idle;
        uint64_t slot;
    };

    std::vector<Channel> m_channels;
};
} // namespace ns3::crn

#endif // CRN_BELIEF_H
