// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SLEEP_METHOD_H
#define CRN_SLEEP_METHOD_H

#include "ns3/crn-neural-planner.h"

#include <optional>

namespace ns3::crn
{
/// optimal, neural, hybrid, grid-min, grid-mean, grid-max and random.
std::vector<std::string> PlanMethods();

bool NeedsNetwork(const std::string& method);

/// What some methods need beside the problem.
struct PlanAids
{
    const NeuralPlanner* network = nullptr; ///< For neural and hybrid.
    const SleepPlan* randomPlan = nullptr;  ///< For random.
};

/// The method's plan, which may be invalid.
std::optional<SleepPlan> ProposePlan(const std::string& method,
                                     const SleepProblem& problem,
                                     const PlanAids& aids = {});

/// The method's plan, if it is valid.
std::optional<SleepPlan> FindPlan(const std::string& method,
                                  const SleepProblem& problem,
                                  const PlanAids& aids = {});

/// The cheapest valid plan of these methods.
std::optional<SleepPlan> FindCheapestPlan(const std::vector<std::string>& methods,
                                          const SleepProblem& problem,
                                          const PlanAids& aids = {});
} // namespace ns3::crn

#endif // CRN_SLEEP_METHOD_H
