// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-plan-simulation.h"

#include "ns3/crn-defaults.h"
#include "ns3/crn-experiment.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <algorithm>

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

SimulatedPlan
SimulatePlan(const SleepProblem& problem, const SleepPlan& plan, uint64_t slots)
{
    NetworkHelper helper;
    SetPlanScenario(helper, problem, plan);
    // Each slot's harvest is more than a slot can cost.
    double dearestNj =
        problem.sensingNj + *std::max_element(problem.reportNj.begin(), problem.reportNj.end());
    double packetNj = std::ceil(std::min(dearestNj + 1, 1e9));
    double packets = std::ceil((dearestNj + 1) / packetNj);
    helper.Set("PacketNj",
               DoubleValue(packetNj),
               "Capacity",
               DoubleValue(packets),
               "InitialLevel",
               DoubleValue(packets));
    helper.SetHarvester("ns3::crn::TransformedPoissonHarvest",
                        "Mean",
                        DoubleValue(packets),
                        "Minimum",
                        UintegerValue(packets));

    Experiment experiment(helper, problem.snrDb.size(), Experiment::PACKET);
    experiment.ShowProgress("simulating");
    Summary summary = experiment.Run(slots);
    Row row = summary.ToRow();
    return {(row.GetNumber("sensing_j") + row.GetNumber("reporting_j")) * 1e9 / slots,
            summary.GetPd(),
            summary.GetPf()};
}
} // namespace ns3::crn
