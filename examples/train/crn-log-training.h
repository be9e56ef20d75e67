// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_LOG_TRAINING_H
#define CRN_LOG_TRAINING_H

#include "crn-sensing-log-reader.h"

#include <cstddef>
#include <functional>
#include <optional>

namespace ns3::crn
{
using LogRows = std::vector<size_t>;

SensingLog Select(const SensingLog& log, const LogRows& rows);

/// The rows that have a report. The others are no trials of sensing.
struct LogSplit
{
    /// Holds out the last rows: of each state, if the log is sorted or a part would lack a state.
    static LogSplit Of(const SensingLog& log, double holdOut);

    LogRows training;
    LogRows heldOut;
    bool byState = false;
};

/**
 * Turns the file's energies into reports. Each threshold is the lowest of a sensor's idle training
 * values that at most the given share of them exceed.
 * @param noiseExceeds falling, one share for each threshold
 * @return the thresholds, by sensor
 */
std::vector<std::vector<double>> Quantise(LogFile& file,
                                          const LogRows& training,
                                          const std::vector<double>& noiseExceeds);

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
