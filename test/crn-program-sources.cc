// SPDX-License-Identifier: GPL-2.0-only

// The programs' sources that the suites test. They are not in the library, and ns-3 builds a
// module's tests whether or not it builds its examples.

// NOLINTBEGIN(bugprone-suspicious-include)
#include "../examples/figures/crn-claim.cc"
#include "../examples/figures/crn-curve.cc"
#include "../examples/fit/crn-harvest-fit.cc"
#include "../examples/sleep-censor/crn-simulated-plan.cc"
#include "../examples/train/crn-log-training.cc"
#include "../examples/train/crn-sensing-log-reader.cc"
// NOLINTEND(bugprone-suspicious-include)
