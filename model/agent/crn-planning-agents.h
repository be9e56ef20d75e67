// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PLANNING_AGENTS_H
#define CRN_PLANNING_AGENTS_H

#include "crn-key-length-plan.h"

#include <memory>

namespace ns3::crn
{
/// Follows a KeyLengthPlan, and solves it again when the fusion center's Pd or Pf has moved.
class PlanningAgent : public Agent
{
  public:
    static TypeId GetTypeId();

    void Configure(const AgentContext& context) override;
    Action Choose(const Situation& situation) override;
    bool Sleeps(const Situation& situation) const override;
    void Learn(const Experience& experience) override;

  protected:
    static constexpr uint32_t REVIEW_SLOTS = 50;

    /// Takes the harvest model from the context, and solves the problem unless that was done.
    void PlanWithKnownHarvest(const AgentContext& context);

    /// Called every REVIEW_SLOTS. Updates m_problem, and says whether to solve it again.
    virtual bool Review();

    KeyLengthProblem m_problem;
    int m_beliefPoints = 41;
    double m_tolerance = 0.002;

  private:
    void Solve();
    void AdjustEagerness(const Experience& experience);

    bool m_maySleep;
    std::shared_ptr<const KeyLengthPlan> m_plan;
    OperatingPoint m_heardSensing;
    Ptr<const PlanningAgent> m_twin;
    double m_eagerness = 1;
    uint32_t m_wastedGrants = 0; ///< Declined in a row, on a full battery
    uint32_t m_sinceReview = 0;
};

/// Told the harvest model; maximises a lone transmitter's long-run average reward.
class OptimalAgent : public PlanningAgent
{
  public:
    static TypeId GetTypeId();
    void Configure(const AgentContext& context) override;
};

/// Told the harvest model; maximises a lone transmitter's discounted reward, as in the first paper.
class PomdpAgent : public PlanningAgent
{
  public:
    static TypeId GetTypeId();
    void Configure(const AgentContext& context) override;

  private:
    double m_discount;
};

/// Told nothing of the harvest: estimates it, and how often it is granted the channel, as it goes.
class AdaptiveAgent : public PlanningAgent
{
  public:
    static TypeId GetTypeId();

    void Configure(const AgentContext& context) override;
    void Learn(const Experience& experience) override;

  private:
    bool Review() override;

    double m_memory;
    double m_expectedGrants = 0;
    double m_grants = 0;
    double m_plannedHarvest = 0; ///< Mean, in levels
    uint64_t m_reviews = 0;
};
} // namespace ns3::crn

#endif // CRN_PLANNING_AGENTS_H
