// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_OPTIMAL_PLANNER_H
#define CRN_OPTIMAL_PLANNER_H

#include "ns3/crn-sleep-plan.h"

#include <optional>

namespace ns3::crn
{
/// The valid plan with the least objective; none where there is no valid plan.
std::optional<SleepPlan> PlanOptimal(const SleepProblem& problem);

/// The highest Qd within alpha and the budgets, to 0.00005; none where no plan is within them.
std::optional<double> FindBestQd(SleepProblem problem);
} // namespace ns3::crn

#endif // CRN_OPTIMAL_PLANNER_H
