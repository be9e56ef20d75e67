// SPDX-License-Identifier: GPL-2.0-only

// On batteries that are never recharged, the plan with the least total energy drains its best
// sensor. The plan with the least maximum outlives it.

#include "ns3/crn-experiment.h"
#include "ns3/crn-flags.h"
#include "ns3/crn-optimal-planner.h"
#include "ns3/crn-plan-simulation.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <cstdio>
#include <iostream>

using namespace ns3;
using namespace ns3::crn;

namespace
{
void
Raise(bool* flag)
{
    *flag = true;
}

uint64_t
SlotsUntilFirstDeath(const SleepProblem& problem, const SleepPlan& plan)
{
    NetworkHelper helper;
    SetPlanScenario(helper, problem, plan);
    helper.Set("InitialLevel", DoubleValue(160)); // a full battery: 4 mJ
    helper.SetHarvester("ns3::crn::TransformedPoissonHarvest",
                        "Mean",
                        DoubleValue(0),
                        "Minimum",
                        UintegerValue(0));
    Experiment experiment(helper, problem.snrDb.size(), Experiment::PACKET);
    bool died = false;
    for (const auto& su : experiment.GetSystem()->GetParts().sus)
    {
        su->TraceConnectWithoutContext("Starved", MakeBoundCallback(&Raise, &died));
    }
    uint64_t slots = 0;
    for (experiment.Run(1); !died; experiment.Run(1))
    {
        ++slots;
    }
    return slots;
}
} // namespace

int
main(int argc, char* argv[])
{
    return Main(argc, argv, [](const Arguments& arguments) {
        Flags("crn-lifetime", "Slots until the first sensor dies, under each objective.")
            .Parse(arguments);
        SleepProblem problem;
        problem.snrDb = {7.7, 14.3, 2.2, 14.2, 4.7};
        problem.reportNj.assign(problem.snrDb.size(), SleepProblem::PAPER_REPORT_NJ);

        std::vector<uint64_t> lifetimes;
        for (auto objective : {SleepProblem::TOTAL, SleepProblem::MAX})
        {
            problem.objective = objective;
            SleepPlan plan = PlanOptimal(problem).value();
            PlanOutcome outcome = EvaluatePlan(problem, plan);
            lifetimes.push_back(SlotsUntilFirstDeath(problem, plan));
            std::printf("--objective=%-5s  %5.1f nJ a slot in all, %5.1f nJ at most: first death "
                        "after %s slots\n",
                        objective == SleepProblem::MAX ? "max" : "total",
                        outcome.energyNj,
                        outcome.maxSensorNj,
                        std::to_string(lifetimes.back()).c_str());
        }
        return lifetimes[1] > lifetimes[0] ? 0 : 1;
    });
}
