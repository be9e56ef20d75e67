// SPDX-License-Identifier: GPL-2.0-only

#include "../model/sleep/crn-grid-planner.h"
#include "crn-test.h"

#include "ns3/crn-optimal-planner.h"
#include "ns3/crn-sleep-method.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

namespace ns3::crn::test
{
namespace
{
constexpr double INF = std::numeric_limits<double>::infinity();
constexpr std::array RULES{SleepProblem::OR, SleepProblem::AND};

SleepProblem
MakeProblem(SleepProblem::Rule rule, const std::vector<double>& snrDb)
{
    SleepProblem problem;
    problem.rule = rule;
    problem.snrDb = snrDb;
    problem.reportNj.assign(snrDb.size(), SleepProblem::PAPER_REPORT_NJ);
    return problem;
}

std::vector<double>
Draw(RandomStream& random, size_t count, double low, double high)
{
    std::vector<double> values(count);
    std::generate(values.begin(), values.end(), [&] {
        return low + (high - low) * random.Uniform();
    });
    return values;
}

/// The objective of a plan, which must be valid; infinite for none.
double
Cost(Case& t, const SleepProblem& problem, const std::optional<SleepPlan>& plan)
{
    if (!plan)
    {
        return INF;
    }
    PlanOutcome outcome = EvaluatePlan(problem, *plan);
    t.True(outcome.valid, "the plan is valid");
    return outcome.costNj;
}

void
ClosedFormsMatchScipy(Case& t)
{
    // From sleep_censor_metrics in reference.py.
    struct Known
    {
        SleepProblem::Rule rule;
        uint32_t samples;
        double lower, upper, energyNj, qd, qf;
    };

    for (Known known :
         {Known{SleepProblem::OR, 5, 6, 17, 491.0588208, 0.5511305226, 0.1146630145},
          {SleepProblem::AND, 5, 9, 20, 527.1674680, 0.7316819784, 0.4120258794},
          {SleepProblem::OR, 100, 190, 240, 607.4384624, 0.8315907861, 0.0439712333},
          {SleepProblem::AND, 100, 215, 400, 525.0580164, 0.9407900216, 0.1769155756}})
    {
        SleepProblem problem = MakeProblem(known.rule, {-6, 0, 3});
        problem.samples = known.samples;
        problem.pi0 = 0.3;
        PlanOutcome outcome = EvaluatePlan(problem, {{0.2, 0.5, 0.7}, known.lower, known.upper});
        t.Near(outcome.energyNj, known.energyNj, 1e-6, "energy");
        t.Near(outcome.qd, known.qd, 1e-9, "Qd");
        t.Near(outcome.qf, known.qf, 1e-9, "Qf");
    }
}

void
OptimalMatchesTheReference(Case& t)
{
    for (const Row& row : ReadReference("sleep-censor.csv"))
    {
        std::istringstream snrs(row.GetText("snr_db"));
        SleepProblem problem = MakeProblem(RULES[row.GetText("rule") == "and"],
                                           {std::istream_iterator<double>(snrs), {}});
        problem.alpha = row.GetNumber("alpha");
        problem.beta = row.GetNumber("beta");
        problem.pi0 = row.GetNumber("pi0");
        problem.sensingNj = row.GetNumber("sensing_nj");
        double costNj = Cost(t, problem, PlanOptimal(problem));
        if (double bestNj = row.GetNumber("best_energy_nj"); std::isnan(bestNj))
        {
            t.True(costNj == INF, "no plan");
            problem.beta = FindBestQd(problem).value_or(0);
            t.True(Cost(t, problem, PlanOptimal(problem)) < INF, "the best Qd is reached");
            problem.beta += 1e-4;
            t.True(!PlanOptimal(problem), "and no more");
        }
        else
        {
            t.Near(costNj, bestNj, 1e-3 * bestNj, row.GetText("snr_db"));
        }
    }
}

/// Walks at random through valid plans, always downhill.
double
Descend(const SleepProblem& problem, SleepPlan plan, RandomStream& random)
{
    double bestNj = EvaluatePlan(problem, plan).costNj;
    for (int i = 0; i < 1500; ++i)
    {
        SleepPlan next = plan;
        double step = std::pow(300, -random.Uniform());
        for (double& rate : next.sleepRates)
        {
            rate = std::clamp(rate + random.Below(2) * step * (4 * random.Uniform() - 2), 0.0, 1.0);
        }
        (problem.rule == SleepProblem::OR ? next.upper : next.lower) *=
            1 + step * (random.Uniform() - 0.5);
        if (PlanOutcome outcome = EvaluatePlan(problem, next);
            outcome.valid && outcome.costNj < bestNj)
        {
            bestNj = outcome.costNj;
            plan = next;
        }
    }
    return bestNj;
}

void
NoSearchBeatsOptimal(Case& t)
{
    RandomStream random = RandomStream::ForTraining(1, 1);
    int solved = 0;
    for (int i = 0; i < 64; ++i)
    {
        SleepProblem problem = MakeProblem(RULES[i % 2], Draw(random, 4, 1, 7));
        problem.reportNj = Draw(random, 4, 10, 1200);
        problem.budgetNj = Draw(random, i & 2 ? 4 : 0, 150, 600);
        SleepProblem other = problem;
        (i & 4 ? problem : other).objective = SleepProblem::MAX;
        auto plan = PlanOptimal(problem);
        auto otherPlan = PlanOptimal(other);
        t.Equal(plan.has_value(), otherPlan.has_value(), "both objectives have a plan or none");
        if (plan && otherPlan)
        {
            ++solved;
            double foundNj =
                std::min(Descend(problem, *plan, random), Descend(problem, *otherPlan, random));
            t.AtMost(Cost(t, problem, plan), foundNj * 1.0001, Concat("case ", i));
        }
    }
    t.AtLeast(solved, 32, "cases with a plan");
}

void
ExtremesStayValid(Case& t)
{
    RandomStream random = RandomStream::ForTraining(1, 2);
    auto pick = [&](const std::vector<double>& values) {
        return values[random.Below(values.size())];
    };
    int solved = 0;
    for (int i = 0; i < 120; ++i)
    {
        SleepProblem problem = MakeProblem(RULES[i % 2], {pick({-60, -20, 0, 60}), pick({-60, 5})});
        problem.objective = i & 2 ? SleepProblem::MAX : SleepProblem::TOTAL;
        problem.samples = pick({1, 5, 33, 1e6});
        problem.alpha = pick({1e-6, 0.1, 1 - 1e-6});
        problem.beta = pick({1e-6, 0.9, 1 - 1e-6});
        problem.pi0 = pick({0, 0.5, 1});
        problem.sensingNj = pick({0, 190, 1e12});
        problem.reportNj = {pick({0, 278}), pick({0, 1e12})};
        problem.budgetNj = {pick({0, 100, 1e12}), 1e12};
        solved += Cost(t, problem, PlanOptimal(problem)) < INF;
    }
    t.AtLeast(solved, 30, "cases with a plan");
}

void
GridMatchesTheFullSearch(Case& t)
{
    for (auto rule : RULES)
    {
        SleepProblem assumed = MakeProblem(rule, {6, 6, 6});
        double bestNj = INF;
        for (int lower = 0; lower <= 30; ++lower)
        {
            for (int upper = lower; upper <= 60; ++upper)
            {
                for (int tenths = 1; tenths <= 9; ++tenths)
                {
                    auto outcome =
                        EvaluatePlan(assumed,
                                     {std::vector(3, tenths / 10.0), 1.0 * lower, 1.0 * upper});
                    bestNj = std::min(bestNj, outcome.valid ? outcome.energyNj : INF);
                }
            }
        }
        for (auto [method, snrDb] : {std::pair{"grid-min", std::vector{9.0, 6.0, 7.0}},
                                     {"grid-mean", {2, 9, 7}},
                                     {"grid-max", {-9, -9, 6}}})
        {
            t.Near(Cost(t, assumed, ProposePlan(method, MakeProblem(rule, snrDb))),
                   bestNj,
                   1e-9,
                   method);
        }
        t.True(!FindPlan("grid-max", MakeProblem(rule, {-9, -9, 6})), "judged on the true SNRs");
        SleepPlan best = SearchGrid(assumed, AssumedSnr::MIN).value_or(SleepPlan{});
        t.Near(Cost(t, assumed, SearchSleepRate(assumed, AssumedSnr::MIN, best.lower, best.upper)),
               bestNj,
               1e-9,
               "the sleeping rate alone");
    }
}

void
LossGradientsMatchFiniteDifferences(Case& t)
{
    for (auto rule : RULES)
    {
        for (auto kind : {SleepLoss::SMOOTH, SleepLoss::LITERAL})
        {
            SleepLoss loss(MakeProblem(rule, {0, 0}), kind);
            std::array<float, 4> outputs{0.6, 0.3, 0.5, 0.7};
            std::array<float, 4> gradient{};
            auto at = [&](size_t i, float step) {
                auto moved = outputs;
                moved[i] += step;
                return loss.Evaluate(moved.data(), {5, 2}, {{0.3, 0.8}, 9, 30}, gradient.data());
            };
            for (size_t i = 0; i < outputs.size(); ++i)
            {
                double slope = (at(i, 1e-3) - at(i, -1e-3)) / 2e-3;
                at(i, 0);
                t.Near(gradient[i], slope, 1e-3 * std::abs(slope), Concat("output ", i));
            }
        }
    }
}

void
NeuralNearsOptimal(Case& t)
{
    for (auto rule : RULES)
    {
        SleepProblem problem = MakeProblem(rule, std::vector(5, 0.0));
        SleepCases cases(problem, {2500});
        std::vector<double> testLosses;
        auto network =
            NeuralPlanner::Train(problem, cases, {25}, [&](uint32_t, double, double loss) {
                testLosses.push_back(loss);
            });
        t.True(testLosses.size() == 25 && testLosses.back() < testLosses.front(), "the loss falls");
        double solvable = 0;
        double valid = 0;
        double neuralNj = 0;
        double optimalNj = 0;
        double gridNj = 0;
        double optimalBesideGridNj = 0;
        for (const SleepCase& one : cases.test)
        {
            problem.snrDb = one.snrDb;
            double optimal = Cost(t, problem, FindPlan("optimal", problem));
            double neural = Cost(t, problem, FindPlan("neural", problem, {&network}));
            double grid =
                Cost(t, problem, FindCheapestPlan({"grid-min", "grid-mean", "grid-max"}, problem));
            double hybrid = Cost(t, problem, FindPlan("hybrid", problem, {&network}));
            t.True(hybrid == std::min(neural, grid) && optimal <= hybrid, "the methods' order");
            solvable += optimal < INF;
            if (neural < INF)
            {
                ++valid;
                neuralNj += neural;
                optimalNj += optimal;
            }
            if (grid < INF)
            {
                gridNj += grid;
                optimalBesideGridNj += optimal;
            }
        }
        t.AtLeast(valid / solvable, 0.98, "neural's share of valid plans");
        t.AtMost(neuralNj / optimalNj, 1.03, "neural's energy");
        t.AtMost(optimalBesideGridNj / gridNj, 0.4, "optimal against the best grid");
    }
}

Suite g_suite("crn-sleep-planner",
              {{"closed forms match SciPy", ClosedFormsMatchScipy},
               {"optimal matches the reference", OptimalMatchesTheReference},
               {"no search beats optimal with unequal energies, budgets or max",
                NoSearchBeatsOptimal},
               {"extremes stay valid", ExtremesStayValid},
               {"the grids match the full search", GridMatchesTheFullSearch},
               {"loss gradients match finite differences", LossGradientsMatchFiniteDifferences},
               {"neural nears optimal, which beats the grids", NeuralNearsOptimal}});
} // namespace
} // namespace ns3::crn::test
