// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-sleep-cases.h"

#include "crn-grid-planner.h"

#include "ns3/crn-error.h"

#include <algorithm>
#include <cmath>

namespace ns3::crn
{
SleepPlan
DrawRandomPlan(const SleepProblem& problem, RandomStream& random)
{
    SleepPlan plan{std::vector<double>(problem.snrDb.size())};
    for (double& rate : plan.sleepRates)
    {
        rate = random.Uniform();
    }
    plan.lower = random.Uniform() * MaxLowerThreshold(problem);
    plan.upper = plan.lower + random.Uniform() * (MaxUpperThreshold(problem) - plan.lower);
    return plan;
}

void
SleepCases::Settings::Cover(const std::vector<double>& snrDb)
{
    auto [least, most] = std::minmax_element(snrDb.begin(), snrDb.end());
    if (*least < lowDb || *most > highDb)
    {
        lowDb = std::floor(*least) - 1;
        highDb = std::ceil(*most) + 1;
    }
}

SleepCases::SleepCases(const SleepProblem& problem, const Settings& caseSettings)
    : settings(caseSettings)
{
    if (settings.count < 5)
    {
        Fail("the data set needs at least 5 cases, not ", settings.count);
    }
    if (!(settings.lowDb < settings.highDb))
    {
        Fail("the lowest training SNR, ",
             settings.lowDb,
             " dB, must be below the highest, ",
             settings.highDb,
             " dB");
    }
    RandomStream random = RandomStream::ForTraining(settings.trainingRun, PLANNING_CASES);
    for (uint32_t i = 0; i < settings.count; ++i)
    {
        std::vector<double> snrDb(problem.snrDb.size());
        for (double& db : snrDb)
        {
            db = settings.lowDb + random.Uniform() * (settings.highDb - settings.lowDb);
        }
        (i % 5 < 4 ? training : test).push_back({snrDb, DrawRandomPlan(problem, random)});
    }
}
} // namespace ns3::crn
