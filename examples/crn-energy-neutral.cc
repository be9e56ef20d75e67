// SPDX-License-Identifier: GPL-2.0-only

// Sensors that live on their harvest: each one's budget is a little under its mean income.

#include "ns3/crn-experiment.h"
#include "ns3/crn-flags.h"
#include "ns3/crn-optimal-planner.h"
#include "ns3/crn-plan-simulation.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <cstdio>

using namespace ns3;
using namespace ns3::crn;

int
main(int argc, char* argv[])
{
    return Main(argc, argv, [](const Arguments& arguments) {
        uint64_t slots = 100000;
        Flags flags("crn-energy-neutral",
                    "Keeps Qd >= 0.9 and Qf <= 0.1 on 100 nJ a slot per sensor.");
        flags.Add("slots", "Slots in each of the five periods", slots, 1e5, 1e9);
        flags.Parse(arguments);

        // The margins cover sampling error, and the rare slot in which a battery is flat.
        constexpr double HARVEST_NJ = 100;
        SleepProblem problem;
        problem.snrDb = {10.9, 8.1, 4.2, 2.4, 14.5, 7.7, 1.7, 9.4, 11.7, 9.2};
        problem.reportNj.assign(problem.snrDb.size(), SleepProblem::PAPER_REPORT_NJ);
        problem.budgetNj.assign(problem.snrDb.size(), 0.9 * HARVEST_NJ);
        problem.alpha = 0.09;
        problem.beta = 0.91;

        NetworkHelper helper;
        SetPlanScenario(helper, problem, PlanOptimal(problem).value());
        helper.Set("PacketNj", DoubleValue(HARVEST_NJ), "Capacity", DoubleValue(200));
        helper.SetHarvester("ns3::crn::TransformedPoissonHarvest",
                            "Mean",
                            DoubleValue(1),
                            "Minimum",
                            UintegerValue(0));
        Experiment experiment(helper, problem.snrDb.size(), Experiment::PACKET);

        bool kept = true;
        std::printf("Period  Qd      Qf      Harvested (mJ)  Spent (mJ)  Stored (uJ)\n");
        for (int period = 1; period <= 5; ++period)
        {
            Summary summary = experiment.Run(slots);
            Row row = summary.ToRow();
            std::printf("%-6d  %.4f  %.4f  %14.2f  %10.2f  %11.1f\n",
                        period,
                        summary.GetPd(),
                        summary.GetPf(),
                        1e3 * row.GetNumber("harvested_j"),
                        1e3 * (row.GetNumber("sensing_j") + row.GetNumber("reporting_j")),
                        1e6 * row.GetNumber("remaining_j"));
            kept = kept && summary.GetPd() >= 0.9 && summary.GetPf() <= 0.1;
        }
        return kept ? 0 : 1;
    });
}
