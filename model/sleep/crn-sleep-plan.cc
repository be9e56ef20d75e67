// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-sleep-plan.h"

#include "ns3/crn-error.h"
#include "ns3/crn-sleep-vote.h"

#include <algorithm>

namespace ns3::crn
{
namespace
{
void
CheckRange(const char* name, double value, double low, double high)
{
    if (!(value >= low && value <= high))
    {
        Fail(name, " is ", value, ", but must be from ", low, " to ", high);
    }
}

void
CheckEach(const char* name,
          const std::vector<double>& values,
          size_t sensors,
          double low,
          double high)
{
    if (values.size() != sensors)
    {
        Fail(name, " has ", values.size(), " values for ", sensors, " sensors");
    }
    for (double value : values)
    {
        CheckRange(name, value, low, high);
    }
}
} // namespace

void
SleepProblem::Check() const
{
    CheckRange("the number of sensors", snrDb.size(), 1, MAX_SENSORS);
    CheckRange("samples", samples, 1, MAX_SAMPLES);
    CheckRange("alpha", alpha, MIN_PROBABILITY, 1 - MIN_PROBABILITY);
    CheckRange("beta", beta, MIN_PROBABILITY, 1 - MIN_PROBABILITY);
    CheckRange("pi0", pi0, 0, 1);
    CheckRange("sensingNj", sensingNj, 0, MAX_NJ);
    CheckEach("snrDb", snrDb, snrDb.size(), -MAX_SNR_DB, MAX_SNR_DB);
    CheckEach("reportNj", reportNj, snrDb.size(), 0, MAX_NJ);
    if (!budgetNj.empty())
    {
        CheckEach("budgetNj", budgetNj, snrDb.size(), 0, MAX_NJ);
    }
}

PlanOutcome
EvaluatePlan(const SleepProblem& problem, const SleepPlan& plan)
{
    problem.Check();
    CheckEach("sleepRates", plan.sleepRates, problem.snrDb.size(), 0, 1);
    CheckRange("the lower threshold", plan.lower, 0, plan.upper);

    struct Reports
    {
        double zero;
        double one;
    };

    auto reportsAt = [&](double scale) {
        return Reports{1 - EnergyTail(problem.samples, plan.lower / scale),
                       EnergyTail(problem.samples, plan.upper / scale)};
    };
    bool isOr = problem.rule == SleepProblem::OR;
    Reports idle = reportsAt(1);
    double noVoteIfIdle = 1;
    double noVoteIfBusy = 1;
    PlanOutcome outcome;
    outcome.valid = true;
    for (size_t j = 0; j < problem.snrDb.size(); ++j)
    {
        double awake = 1 - plan.sleepRates[j];
        Reports busy = reportsAt(SignalScale(problem.snrDb[j]));
        noVoteIfIdle *= 1 - awake * (isOr ? idle.one : idle.zero);
        noVoteIfBusy *= 1 - awake * (isOr ? busy.one : busy.zero);
        double sends =
            problem.pi0 * (idle.zero + idle.one) + (1 - problem.pi0) * (busy.zero + busy.one);
        double energyNj = awake * (problem.sensingNj + problem.reportNj[j] * sends);
        outcome.sensorNj.push_back(energyNj);
        outcome.energyNj += energyNj;
        outcome.maxSensorNj = std::max(outcome.maxSensorNj, energyNj);
        outcome.valid &= problem.budgetNj.empty() || energyNj <= problem.budgetNj[j];
    }
    outcome.qd = isOr ? 1 - noVoteIfBusy : noVoteIfBusy;
    outcome.qf = isOr ? 1 - noVoteIfIdle : noVoteIfIdle;
    outcome.costNj =
        problem.objective == SleepProblem::TOTAL ? outcome.energyNj : outcome.maxSensorNj;
    outcome.valid &= outcome.qd >= problem.beta && outcome.qf <= problem.alpha;
    return outcome;
}

double
ReportNjAt(double distanceM)
{
    constexpr double PAPER_DISTANCE_M = 70;
    double ratio = distanceM / PAPER_DISTANCE_M;
    return SleepProblem::PAPER_REPORT_NJ * ratio * ratio;
}
} // namespace ns3::crn
