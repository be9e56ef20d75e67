// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PLAN_SIMULATION_H
#define CRN_PLAN_SIMULATION_H

#include "ns3/crn-sleep-plan.h"

namespace ns3::crn
{
class NetworkHelper;

/// Sets the plan on sensors that only sense, and a primary user idle with pi0 in each slot apart.
void SetPlanScenario(NetworkHelper& helper, const SleepProblem& problem, const SleepPlan& plan);
} // namespace ns3::crn

#endif // CRN_PLAN_SIMULATION_H
