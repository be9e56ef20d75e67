// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SWEEP_H
#define CRN_SWEEP_H

#include "crn-sweep-axes.h"

#include "ns3/crn-flags.h"

namespace ns3::crn
{
/// What a sweep runs. Job j is run j % runs of point j / runs, and the last axis changes fastest.
struct Sweep
{
    static constexpr size_t MAX_JOBS = 200000;

    Sweep() = default;

    /// @param networkArguments flags of crn-network; --RngRun is that of each point's first run
    Sweep(std::vector<SweepAxis> varied, uint32_t runsPerPoint, const Arguments& networkArguments);

    size_t CountPoints() const;
    size_t CountJobs() const;

    /// The point's values, under their flags' names.
    Row GetPoint(size_t point) const;

    uint64_t GetRngRun(size_t job) const;

    /// Runs share models in `runsFolder`, and each writes any traces to a folder of its own there.
    Arguments GetArguments(size_t job, const std::string& runsFolder) const;

    /// What results depend on beside the flags: input files, and ns-3's environment variables.
    Row DescribeInputs() const;

    std::vector<SweepAxis> axes;
    uint32_t runs = 1;
    uint64_t firstRngRun = 1;
    Row flags; ///< Those that do not vary, in order of name
};

/// Of the code that is running: the executable and the crn library.
std::string FingerprintBuild();

/// The attribute that names a folder for shared models.
constexpr const char* MODEL_CACHE = "ns3::crn::Settings::ModelCache";
} // namespace ns3::crn

#endif // CRN_SWEEP_H
