// SPDX-License-Identifier: GPL-2.0-only

#include "crn-planning-agents.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"

namespace ns3::crn
{
NS_LOG_COMPONENT_DEFINE("CrnPlanningAgent");
NS_OBJECT_ENSURE_REGISTERED(PlanningAgent);

TypeId
PlanningAgent::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::PlanningAgent")
            .SetParent<Agent>()
            .SetGroupName("Crn")
            .AddAttribute(
                "MaySleep",
                "Let optimal, pomdp and adaptive skip sensing in slots that they could not use",
                BooleanValue(false),
                Fixed(MakeBooleanAccessor(&PlanningAgent::m_maySleep)),
                MakeBooleanChecker());
    return tid;
}

void
PlanningAgent::Configure(const AgentContext& context)
{
    m_problem.capacity = context.capacity;
    m_problem.sensingCost = context.sensingCost;
    m_problem.costs = context.costs;
    m_problem.sensing = m_heardSensing = context.sensing;
    m_problem.chain = context.chain;
    m_problem.maySleep = m_maySleep;
    m_twin = DynamicCast<const PlanningAgent>(context.twin);
}

void
PlanningAgent::PlanWithKnownHarvest(const AgentContext& context)
{
    auto distribution = context.harvest->GetDistribution();
    for (size_t packets = 0; packets < distribution.size(); ++packets)
    {
        m_problem.AddHarvest(packets, distribution[packets]);
    }
    m_plan = context.training.shared.Get(m_problem.ToKey(), [this] {
        return KeyLengthPlan(m_problem, m_beliefPoints, m_tolerance, nullptr);
    });
}

void
PlanningAgent::Solve()
{
    NS_LOG_INFO("solving again for Pd " << m_problem.sensing.pd << ", Pf " << m_problem.sensing.pf);
    // The twin's problem is much like this one's, and it is solved earlier in the slot.
    const auto& start = m_plan || !m_twin ? m_plan : m_twin->m_plan;
    m_plan = std::make_shared<KeyLengthPlan>(m_problem, m_beliefPoints, m_tolerance, start.get());
}

// Where the model is wrong, as under liars, the certainty that the plan waits for may never come.
// A right one hardly ever declines so many likely slots in a row while energy overflows.
void
PlanningAgent::AdjustEagerness(const Experience& experience)
{
    constexpr uint32_t PATIENCE = 6;
    double full =
        std::min(m_problem.capacity, (m_problem.GetLevels() - 1) * m_problem.GetLevelSize());
    if (experience.action != SILENT)
    {
        m_wastedGrants = 0;
        m_eagerness = std::max(1.0, 0.999 * m_eagerness);
    }
    else if (experience.situation.idle > 0.5 &&
             experience.situation.energy >= 0.98 * full - m_problem.sensingCost &&
             ++m_wastedGrants == PATIENCE)
    {
        m_wastedGrants = 0;
        m_eagerness = std::min(1e6, 1.1 * m_eagerness);
    }
}

Action
PlanningAgent::Choose(const Situation& situation)
{
    return m_plan ? m_plan->Choose(situation, m_eagerness) : AES256;
}

bool
PlanningAgent::Sleeps(const Situation& situation) const
{
    return m_plan && m_plan->Sleeps(situation);
}

bool
PlanningAgent::Review()
{
    return false;
}

void
PlanningAgent::Learn(const Experience& experience)
{
    constexpr double AVERAGING = 0.01;
    constexpr double MOVED = 0.03;
    if (const Verdict& verdict = experience.verdict; experience.heard && verdict.pd > verdict.pf)
    {
        m_heardSensing.pd += AVERAGING * (verdict.pd - m_heardSensing.pd);
        m_heardSensing.pf += AVERAGING * (verdict.pf + 1e-30 - m_heardSensing.pf); // not denormal
    }
    if (experience.granted)
    {
        AdjustEagerness(experience);
    }
    if (++m_sinceReview < REVIEW_SLOTS)
    {
        return;
    }
    m_sinceReview = 0;
    if (Review() || std::abs(m_heardSensing.pd - m_problem.sensing.pd) > MOVED ||
        std::abs(m_heardSensing.pf - m_problem.sensing.pf) > MOVED)
    {
        m_problem.sensing = m_heardSensing;
        Solve();
    }
}

NS_OBJECT_ENSURE_REGISTERED(OptimalAgent);

TypeId
OptimalAgent::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::OptimalAgent")
                            .SetParent<PlanningAgent>()
                            .SetGroupName("Crn")
                            .AddConstructor<OptimalAgent>();
    return tid;
}

void
OptimalAgent::Configure(const AgentContext& context)
{
    PlanningAgent::Configure(context);
    PlanWithKnownHarvest(context);
}

NS_OBJECT_ENSURE_REGISTERED(PomdpAgent);

TypeId
PomdpAgent::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::PomdpAgent")
                            .SetParent<PlanningAgent>()
                            .SetGroupName("Crn")
                            .AddConstructor<PomdpAgent>()
                            .AddAttribute("Discount",
                                          "The discount factor",
                                          DoubleValue(0.9),
                                          Fixed(MakeDoubleAccessor(&PomdpAgent::m_discount)),
                                          MakeDoubleChecker<double>(0, 0.999));
    return tid;
}

void
PomdpAgent::Configure(const AgentContext& context)
{
    PlanningAgent::Configure(context);
    m_problem.discount = m_discount;
    PlanWithKnownHarvest(context);
}

NS_OBJECT_ENSURE_REGISTERED(AdaptiveAgent);

TypeId
AdaptiveAgent::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::AdaptiveAgent")
                            .SetParent<PlanningAgent>()
                            .SetGroupName("Crn")
                            .AddConstructor<AdaptiveAgent>()
                            .AddAttribute("Memory",
                                          "Slots over which old observations fade",
                                          DoubleValue(400),
                                          MakeDoubleAccessor(&AdaptiveAgent::m_memory),
                                          MakeDoubleChecker<double>(100, 1e9));
    return tid;
}

void
AdaptiveAgent::Configure(const AgentContext& context)
{
    PlanningAgent::Configure(context);
    // Coarser than for a known model, as it is solved again and again.
    m_beliefPoints = 15;
    m_tolerance = 0.01;
}

void
AdaptiveAgent::Learn(const Experience& experience)
{
    m_problem.AddHarvest(experience.harvest, 1);
    if (experience.requested)
    {
        // Against the idle decisions that the model expects, so that lost frames and liars count
        // too.
        double kept = 1 - 0.5 / m_memory;
        m_expectedGrants =
            m_expectedGrants * kept + m_problem.sensing.GetShareDeclaredIdle(experience.priorIdle);
        m_grants = m_grants * kept + experience.granted + 1e-30; // never denormal
    }
    PlanningAgent::Learn(experience);
}

bool
AdaptiveAgent::Review()
{
    double total = 0;
    double harvest = 0;
    for (size_t level = 0; level < m_problem.harvest.size(); ++level)
    {
        double& weight = m_problem.harvest[level];
        weight = weight > 1e-9 ? weight * (1 - REVIEW_SLOTS / m_memory) : 0;
        total += weight;
        harvest += weight * level;
    }
    harvest /= total;
    double grantShare = std::min(1.0, (m_grants + 1) / (m_expectedGrants + 1));

    // Solve again as the first estimates firm up, and after that only when they move.
    ++m_reviews;
    bool early = m_reviews == 1 || m_reviews == 4 || m_reviews == 16;
    bool moved = std::abs(harvest - m_plannedHarvest) > 0.02 + 0.12 * m_plannedHarvest ||
                 std::abs(grantShare - m_problem.grantShare) > 0.02 + 0.3 * m_problem.grantShare;
    if (early || moved)
    {
        m_plannedHarvest = harvest;
        m_problem.grantShare = grantShare;
    }
    return early || moved;
}
} // namespace ns3::crn
