// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-channel-policy.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(ChannelPolicy);

TypeId
ChannelPolicy::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::ChannelPolicy").SetParent<Object>().SetGroupName("Crn");
    return tid;
}

void
ChannelPolicy::Configure(const std::vector<MarkovChain>& chains, uint64_t firstSlot)
{
    m_chains = chains;
    DoConfigure(firstSlot);
    LockAttributes();
}

void
ChannelPolicy::DoConfigure(uint64_t)
{
}

NS_OBJECT_ENSURE_REGISTERED(FixedChannelPolicy);

TypeId
FixedChannelPolicy::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::FixedChannelPolicy")
                            .SetParent<ChannelPolicy>()
                            .SetGroupName("Crn")
                            .AddConstructor<FixedChannelPolicy>();
    return tid;
}

uint32_t
FixedChannelPolicy::Next(uint32_t channel, uint64_t, const Verdict&)
{
    return channel;
}

NS_OBJECT_ENSURE_REGISTERED(RandomChannelPolicy);

TypeId
RandomChannelPolicy::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::RandomChannelPolicy")
                            .SetParent<ChannelPolicy>()
                            .SetGroupName("Crn")
                            .AddConstructor<RandomChannelPolicy>();
    return tid;
}

uint32_t
RandomChannelPolicy::Next(uint32_t, uint64_t, const Verdict&)
{
    return GetRandom().Below(GetChannels());
}

NS_OBJECT_ENSURE_REGISTERED(RoundRobinChannelPolicy);

TypeId
RoundRobinChannelPolicy::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::RoundRobinChannelPolicy")
                            .SetParent<ChannelPolicy>()
                            .SetGroupName("Crn")
                            .AddConstructor<RoundRobinChannelPolicy>();
    return tid;
}

uint32_t
RoundRobinChannelPolicy::Next(uint32_t channel, uint64_t, const Verdict&)
{
    return (channel + 1) % GetChannels();
}

NS_OBJECT_ENSURE_REGISTERED(HighestBeliefPolicy);

TypeId
HighestBeliefPolicy::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::HighestBeliefPolicy")
                            .SetParent<ChannelPolicy>()
                            .SetGroupName("Crn")
                            .AddConstructor<HighestBeliefPolicy>();
    return tid;
}

void
HighestBeliefPolicy::DoConfigure(uint64_t firstSlot)
{
    m_belief = Belief(GetChains(), firstSlot);
}

uint32_t
HighestBeliefPolicy::Next(uint32_t channel, uint64_t slot, const Verdict& verdict)
{
    m_belief.Set(channel, slot, verdict.UpdateBelief(m_belief.Get(channel, slot)));
    // Ties stay put, which saves a handoff.
    uint32_t best = channel;
    double bestIdle = m_belief.Get(channel, slot + 1);
    for (uint32_t step = 1; step < GetChannels(); ++step)
    {
        uint32_t other = (channel + step) % GetChannels();
        if (double idle = m_belief.Get(other, slot + 1); idle > bestIdle)
        {
            best = other;
            bestIdle = idle;
        }
    }
    return best;
}
} // namespace ns3::crn
