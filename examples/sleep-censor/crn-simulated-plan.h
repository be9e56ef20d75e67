// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SIMULATED_PLAN_H
#define CRN_SIMULATED_PLAN_H

#include "ns3/crn-sleep-plan.h"

namespace ns3::crn
{
struct SimulatedPlan
{
    double energyNj; ///< Per slot, summed over the sensors
    double qd;
    double qf;
};

/// Runs SetPlanScenario's network on the packet engine, with batteries that never run out.
SimulatedPlan SimulatePlan(const SleepProblem& problem, const SleepPlan& plan, uint64_t slots);
} // namespace ns3::crn

#endif // CRN_SIMULATED_PLAN_H
