// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_ACTOR_CRITIC_AGENT_H
#define CRN_ACTOR_CRITIC_AGENT_H

#include "ns3/crn-agent.h"

#include <memory>

namespace ns3::crn
{
/// The first paper's tabular actor-critic (Eqs. 15-19), on the state after the FC's decision.
class ActorCriticAgent : public Agent
{
  public:
    using ByAction = std::array<double, ACTIONS>;

    static TypeId GetTypeId();

    void Configure(const AgentContext& context) override;
    Action Choose(const Situation& situation) override;
    void Learn(const Experience& experience) override;
    ModelFile ToModel() const override;

    /// Eq. 15, over the actions that are affordable.
    ByAction GetProbabilities(const Situation& situation) const;

  protected:
    struct State
    {
        double value = 0;
        ByAction preferences{};
    };

    using Policy = std::vector<State>;

    /// Reads a policy saved with the same capacity, discount and bins.
    Policy ReadPolicy(const ModelFile& model) const;

    /// Starts from the source's values, and blends in its preferences by Eq. 20.
    void TransferFrom(std::shared_ptr<const Policy> source, double rate, double decay);

  private:
    size_t IndexOf(const Situation& situation) const;
    ByAction GetPreferences(size_t index) const;

    double m_discount;
    double m_criticRate;
    double m_actorRate;
    double m_energyBin;
    uint32_t m_beliefBins;

    double m_capacity = 0;
    size_t m_energyBins = 0;
    Policy m_policy;
    std::shared_ptr<const Policy> m_source;
    double m_transferRate = 0;
    double m_transferDecay = 0;

    struct Step
    {
        size_t index;
        bool chose;
        Action action;
        double reward;
    };

    std::optional<Step> m_previous;
};

/// The actor-critic with transfer (Eq. 20), from a saved policy or one that it trains first.
class TlacAgent : public ActorCriticAgent
{
  public:
    static TypeId GetTypeId();

    void Configure(const AgentContext& context) override;
    bool Ignores(const std::string& attribute) const override;

  private:
    ModelFile TrainSource(const AgentContext& context, const std::string& problem) const;

    std::string m_transferFrom;
    double m_initialRate;
    double m_rateDecay;
    uint64_t m_sourceSlots;
    double m_sourceExtraHarvest;
};
} // namespace ns3::crn

#endif // CRN_ACTOR_CRITIC_AGENT_H
