// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-plan-simulation.h"

#include "ns3/crn-defaults.h"
#include "ns3/crn-network-helper.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <cmath>

namespace ns3::crn
{
void
SetPlanScenario(NetworkHelper& helper, const SleepProblem& problem, const SleepPlan& plan)
{
    helper.SetSleepPlan(problem, plan);
    // The default slot, and more where the sensing or the reports need it.
    double slotMs =
        DEFAULT_SLOT_MS * std::ceil(problem.snrDb.size() / 1000.0 + problem.samples / 30000.0);
    helper.Set("Transmitters", UintegerValue(0), "SlotMs", DoubleValue(slotMs));
    helper.SetPrimaryActivity("ns3::crn::MarkovActivity",
                              "IdleToBusy",
                              DoubleValue(1 - problem.pi0),
                              "BusyToIdle",
                              DoubleValue(problem.pi0));
}
} // namespace ns3::crn
