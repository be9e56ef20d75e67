// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_AGENT_H
#define CRN_AGENT_H

#include "ns3/crn-fusion-rule.h"
#include "ns3/crn-harvest.h"
#include "ns3/crn-key-length.h"
#include "ns3/crn-markov-chain.h"

namespace ns3::crn
{
/// What an agent sees. Energy is in packets.
struct Situation
{
    double energy = 0;
    double idle = 0.5;                   ///< The belief that the channel is idle in this slot
    std::array<double, ACTIONS> costs{}; ///< Of sending the next frame, by Action

    bool Affords(Action action) const
    {
        return costs[action] <= energy;
    }
};

/// What became of one slot.
struct Experience
{
    Situation situation;    ///< After the FC's decision, before the action
    double priorIdle = 0.5; ///< The belief before that decision
    bool heard = false;     ///< The SU heard the decision, so `verdict` holds
    Verdict verdict;
    bool requested = false;
    bool granted = false;
    Action action = SILENT;
    double reward = 0;
    double harvest = 0; ///< Packets that arrived, overflow included
};

class Agent;

/// What an agent may know before the first slot. Energy is in packets.
struct AgentContext
{
    double capacity = 0;
    double sensingCost = 0;
    std::array<double, ACTIONS> costs{}; ///< For a frame of the network's PayloadBytes
    OperatingPoint sensing;
    MarkovChain chain;
    Ptr<const Harvest> harvest; ///< Only for agents that are "told the model"
    Ptr<const Agent> first;     ///< The network's first agent, to share its work; null for itself
    TrainingSetup training;

    /// Runs an agent as a lone SU on the slot engine, at a mean harvest higher by `extraHarvest`.
    std::function<void(Ptr<Agent> agent, uint64_t slots, double extraHarvest)> pretrain;
    std::string pretrainSettings; ///< Everything about this network that `pretrain` depends on
};

/// One SU's policy. A new one needs only Choose.
class Agent : public Object
{
  public:
    static TypeId GetTypeId();

    virtual void Configure(const AgentContext& context);

    /// Called with a grant. An action that the SU cannot afford counts as SILENT.
    virtual Action Choose(const Situation& situation) = 0;

    /// Called after sensing, with data. By default, whenever the cheapest key is affordable.
    virtual bool Requests(const Situation& situation) const;

    /// Called before sensing, with data. A sleeping SU pays, reports and hears nothing.
    virtual bool Sleeps(const Situation& situation) const;

    /// Called at the end of every slot.
    virtual void Learn(const Experience& experience);

    /// Fails, unless the agent has a learned policy.
    virtual ModelFile ToModel() const;

    /// What the agent assumes of a primary user that follows `actual`.
    MarkovChain Assume(const MarkovChain& actual) const;

    RandomStream& GetRandom()
    {
        return m_random;
    }

  private:
    double m_assumedIdleToBusy;
    double m_assumedBusyToIdle;
    RandomStream m_random;
};
} // namespace ns3::crn

#endif // CRN_AGENT_H
