// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_LOG_TRAINING_H
#define CRN_LOG_TRAINING_H

#include "../../model/readers/crn-sensing-log.h"

#include <cstddef>
#include <functional>
#include <optional>

namespace ns3::crn
{
/// Removes the last rows of a log and returns them.
SensingLog SplitOffLast(SensingLog& log, size_t rows);

/**
 * The log with rows repeated until idle and busy slots are as many, and at least `leastOfEach`.
 * Trained on that, a classifier minimises Pf + 1 - Pd, whatever share of the log is busy.
 */
SensingLog Balance(const SensingLog& log, size_t leastOfEach);

struct DetectionScore
{
    /// @param isBusy decides from one row of reports
    static DetectionScore Of(const SensingLog& log,
                             const std::function<bool(const int16_t*)>& isBusy);

    double pd;
    double pf;
};

/// Busy if at least `votes` in `sensors` of the reports heard reach `level`; so too if none is
/// heard.
struct VoteThreshold
{
    /// The level, and the votes unless they are given, with the least Pf + 1 - Pd on this log.
    static VoteThreshold Best(const SensingLog& log, std::optional<double> givenVotes = {});

    bool operator()(const int16_t* reports) const;

    uint32_t sensors;
    double votes;
    int level;
};
} // namespace ns3::crn

#endif // CRN_LOG_TRAINING_H
