// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CHANNEL_POLICY_H
#define CRN_CHANNEL_POLICY_H

#include "ns3/crn-belief.h"
#include "ns3/crn-fusion-rule.h"

namespace ns3::crn
{
/// \ingroup crn
/// Names the licensed channel to sense next. A new one needs only Next.
class ChannelPolicy : public Object, public Configurable
{
  public:
    static TypeId GetTypeId();

    /// @param chains the primary user's on each channel, with NaN for a rate that is not known
    void Configure(const std::vector<MarkovChain>& chains, uint64_t firstSlot);

    /// The channel for the slot after this one, given this one's verdict on `channel`.
    virtual uint32_t Next(uint32_t channel, uint64_t slot, const Verdict& verdict) = 0;

    uint32_t GetChannels() const
    {
        return m_chains.size();
    }

    RandomStream& GetRandom()
    {
        return m_random;
    }

  protected:
    /// Called before the first slot, once GetChains is ready.
    virtual void DoConfigure(uint64_t firstSlot);

    /// A Belief learns the rates that are NaN.
    const std::vector<MarkovChain>& GetChains() const
    {
        return m_chains;
    }

  private:
    std::vector<MarkovChain> m_chains;
    RandomStream m_random;
};

/// Stays on the first channel.
class FixedChannelPolicy : public ChannelPolicy
{
  public:
    static TypeId GetTypeId();
    uint32_t Next(uint32_t channel, uint64_t slot, const Verdict& verdict) override;
};

/// Draws each channel with equal chance.
class RandomChannelPolicy : public ChannelPolicy
{
  public:
    static TypeId GetTypeId();
    uint32_t Next(uint32_t channel, uint64_t slot, const Verdict& verdict) override;
};

/// Takes the channels in turn.
class RoundRobinChannelPolicy : public ChannelPolicy
{
  public:
    static TypeId GetTypeId();
    uint32_t Next(uint32_t channel, uint64_t slot, const Verdict& verdict) override;
};

/// Takes the channel that is most likely to be idle.
class HighestBeliefPolicy : public ChannelPolicy
{
  public:
    static TypeId GetTypeId();
    uint32_t Next(uint32_t channel, uint64_t slot, const Verdict& verdict) override;

  private:
    void DoConfigure(uint64_t firstSlot) override;

    Belief m_belief;
};
} // namespace ns3::crn

#endif // CRN_CHANNEL_POLICY_H
