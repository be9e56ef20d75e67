// SPDX-License-Identifier: GPL-2.0-only

#include "crn-simulated-plan.h"

#include "ns3/crn-experiment.h"
#include "ns3/crn-plan-simulation.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>

namespace ns3::crn
{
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
    double spentNj = 0;
    for (const Ledger& ledger : summary.ledgers)
    {
        spentNj += ledger.spent[Ledger::SENSING] + ledger.spent[Ledger::REPORTING];
    }
    return {spentNj / slots, summary.GetPd(), summary.GetPf()};
}
} // namespace ns3::crn
