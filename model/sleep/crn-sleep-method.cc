// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-sleep-method.h"

#include "crn-grid-planner.h"

#include "ns3/crn-error.h"
#include "ns3/crn-optimal-planner.h"

namespace ns3::crn
{
std::vector<std::string>
PlanMethods()
{
    return {"optimal", "neural", "hybrid", "grid-min", "grid-mean", "grid-max", "random"};
}

bool
NeedsNetwork(const std::string& method)
{
    return method == "neural" || method == "hybrid";
}

std::optional<SleepPlan>
ProposePlan(const std::string& method, const SleepProblem& problem, const PlanAids& aids)
{
    if (method == "optimal")
    {
        return PlanOptimal(problem);
    }
    if (method == "neural" && aids.network)
    {
        return aids.network->Propose(problem);
    }
    if (method == "hybrid")
    {
        return FindCheapestPlan({"neural", "grid-min", "grid-mean", "grid-max"}, problem, aids);
    }
    if (method == "random" && aids.randomPlan)
    {
        return *aids.randomPlan;
    }
    for (auto [name, assumed] : {std::pair{"grid-min", AssumedSnr::MIN},
                                 {"grid-mean", AssumedSnr::MEAN},
                                 {"grid-max", AssumedSnr::MAX}})
    {
        if (method == name)
        {
            return SearchGrid(problem, assumed);
        }
    }
    Fail("the planning method '", method, "' is unknown, or lacks its network or random plan");
}

std::optional<SleepPlan>
FindPlan(const std::string& method, const SleepProblem& problem, const PlanAids& aids)
{
    return FindCheapestPlan({method}, problem, aids);
}

std::optional<SleepPlan>
FindCheapestPlan(const std::vector<std::string>& methods,
                 const SleepProblem& problem,
                 const PlanAids& aids)
{
    std::optional<SleepPlan> best;
    double bestNj = 0;
    for (const std::string& method : methods)
    {
        std::optional<SleepPlan> plan = ProposePlan(method, problem, aids);
        PlanOutcome outcome = plan ? EvaluatePlan(problem, *plan) : PlanOutcome{};
        if (outcome.valid && (!best || outcome.costNj < bestNj))
        {
            best = std::move(plan);
            bestNj = outcome.costNj;
        }
    }
    return best;
}
} // namespace ns3::crn
