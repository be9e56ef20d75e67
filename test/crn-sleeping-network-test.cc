// SPDX-License-Identifier: GPL-2.0-only

#include "../examples/sleep-censor/crn-simulated-plan.h"
#include "crn-network-fixture.h"

#include "ns3/crn-optimal-planner.h"
#include "ns3/crn-plan-simulation.h"

namespace ns3::crn::test
{
namespace
{
SleepProblem
MakeProblem(SleepProblem::Rule rule)
{
    SleepProblem problem;
    problem.rule = rule;
    problem.snrDb = {1.5, 2, 4.7, 1, 4.9};
    problem.reportNj = {278, 100.5, 400, 278, 50.25};
    problem.pi0 = 0.8;
    return problem;
}

void
SimulationMatchesTheClosedForms(Case& t)
{
    constexpr double SLOTS = 40000;
    for (auto rule : {SleepProblem::OR, SleepProblem::AND})
    {
        SleepProblem problem = MakeProblem(rule);
        for (const SleepPlan& plan :
             {PlanOptimal(problem).value(), SleepPlan{{0.1, 0.9, 0.5, 0, 1}, 7, 19}})
        {
            PlanOutcome expected = EvaluatePlan(problem, plan);
            SimulatedPlan simulated = SimulatePlan(problem, plan, SLOTS);
            t.Proportion(simulated.qd, expected.qd, 0.2 * SLOTS, "Qd");
            t.Proportion(simulated.qf, expected.qf, 0.8 * SLOTS, "Qf");
            // A slot costs from 0 to 2,057 nJ, which bounds its variance at this mean.
            double deviation = std::sqrt(expected.energyNj * (2057 - expected.energyNj));
            t.Near(simulated.energyNj, expected.energyNj, 4.5 * deviation / std::sqrt(SLOTS), "nJ");
        }
    }
}

void
CensoringSendsNoFrame(Case& t)
{
    NetworkHelper helper;
    SetPlanScenario(helper, MakeProblem(SleepProblem::OR), {{0, 1, 1, 1, 1}, 0, HUGE_VAL});
    Experiment experiment(helper, 5, Experiment::PACKET);
    int frames = 0;
    Watch<Ptr<const Packet>>(experiment.GetNetwork()->GetControlChannel(), "Frame", [&](auto) {
        ++frames;
    });
    Row row = experiment.Run(100, 1).ToRow();
    t.Equal(frames, 101, "only the decisions");
    t.Near(row.GetNumber("sensing_j"), 100 * 190e-9, 1e-15, "only the one that is awake pays");
    t.Equal(row.GetNumber("reporting_j"), 0, "and not for a report");
}

void
SleepersStillGetTheChannel(Case& t)
{
    for (auto rule : {SleepProblem::OR, SleepProblem::AND})
    {
        NetworkHelper helper = MakeQuietBand();
        helper.SetSleepPlan(MakeProblem(rule), {{1, 1, 1, 1, 1}, 5, 20});
        Summary summary = RunPackets(helper, 5, 100);
        t.Equal(summary.acked[AES256],
                rule == SleepProblem::OR ? 100 : 0,
                "silence is idle under OR, busy under AND");
        t.Equal(summary.ledgers[0].spent[Ledger::SENSING], 0, "no sensing");
        t.Equal(summary.ledgers[0].spent[Ledger::REPORTING], 100 * 278, "requests travel alone");
    }
}

Suite g_suite("crn-sleeping-network",
              {{"simulation matches the closed forms", SimulationMatchesTheClosedForms},
               {"censoring sends no frame", CensoringSendsNoFrame},
               {"sleepers still get the channel", SleepersStillGetTheChannel}});
} // namespace
} // namespace ns3::crn::test
