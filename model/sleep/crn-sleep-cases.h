// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SLEEP_CASES_H
#define CRN_SLEEP_CASES_H

#include "ns3/crn-random-stream.h"
#include "ns3/crn-sleep-plan.h"

namespace ns3::crn
{
/// Sleeping rates and thresholds drawn evenly from the second paper's Table 2.
SleepPlan DrawRandomPlan(const SleepProblem& problem, RandomStream& random);

/// A sample of the paper's data set.
struct SleepCase
{
    std::vector<double> snrDb;
    SleepPlan randomPlan;
};

/// The paper's data set. It depends on the problem's number of sensors and of samples alone.
struct SleepCases
{
    struct Settings
    {
        uint32_t count = 10000;
        double lowDb = 0;
        double highDb = 15;
        uint64_t trainingRun = 1;

        /// Moves the range to these SNRs, unless it holds them all.
        void Cover(const std::vector<double>& snrDb);
    };

    SleepCases(const SleepProblem& problem, const Settings& caseSettings);

    Settings settings;
    std::vector<SleepCase> training; ///< Four fifths.
    std::vector<SleepCase> test;
};

/// The numbers of RandomStream::ForTraining that planning uses.
enum PlanningPurpose
{
    PLANNING_CASES = 100,
    PLANNING_NETWORK,
    PLANNING_RANDOM_PLAN
};
} // namespace ns3::crn

#endif // CRN_SLEEP_CASES_H
