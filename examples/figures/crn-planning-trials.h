// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PLANNING_TRIALS_H
#define CRN_PLANNING_TRIALS_H

#include "crn-figure.h"

// The second paper's experiments, for each rule and number of sensors. A row has the cells "rule",
// "sensors" and "method".

namespace ns3::crn
{
constexpr uint32_t LOSS_EPOCHS = 250; ///< The paper's loss has settled by 200

/// A row for each training run and sampled epoch, with "epoch", "training_loss" and "test_loss".
std::shared_ptr<Dataset> TraceLosses(const StudySize& size);

/// A row of estimates over the test cases for each planner.
std::shared_ptr<Dataset> ComparePlanners(const StudySize& size);

/// The same for each "beta" and "pi0", of "neural" and of a "search" of the sleeping rate alone.
std::shared_ptr<Dataset> VaryTargets(const StudySize& size);

/**
 * One of such a row's estimates: the shares "valid", "qd_met" and "qf_met"; "energy_nj" of the
 * valid plans; and "paired_energy_nj", "neural_energy_nj" and their difference "excess_nj", over
 * the cases in which the network's plan is valid too. "fewer_valid" is the network's share less
 * this one.
 */
Estimate GetEstimate(const Row& row, const std::string& column);

/// How many of the paper's cases are generated, four fifths of them for training.
uint32_t CountCases(const StudySize& size);
} // namespace ns3::crn

#endif // CRN_PLANNING_TRIALS_H
