// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_GRID_PLANNER_H
#define CRN_GRID_PLANNER_H

#include "ns3/crn-sleep-plan.h"

#include <optional>

// The second paper's semi-analytic searches. They give every sensor one SNR and one sleeping rate,
// so a plan that they propose may be invalid on the true SNRs.

namespace ns3::crn
{
enum class AssumedSnr
{
    MIN,
    MEAN, ///< Of the values in dB.
    MAX
};

/// Table 2's highest thresholds, 30 and 60 for five samples, scaled to the problem's samples.
double MaxLowerThreshold(const SleepProblem& problem);
double MaxUpperThreshold(const SleepProblem& problem);

/// The best of the sleeping rates 0.1 to 0.9 and of Table 2's thresholds in steps of 1.
std::optional<SleepPlan> SearchGrid(const SleepProblem& problem, AssumedSnr assumed);

/// The best of those sleeping rates at given thresholds, as in the paper's Figure 6.
std::optional<SleepPlan> SearchSleepRate(const SleepProblem& problem,
                                         AssumedSnr assumed,
                                         double lower,
                                         double upper);
} // namespace ns3::crn

#endif // CRN_GRID_PLANNER_H
