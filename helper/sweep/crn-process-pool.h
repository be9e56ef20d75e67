// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PROCESS_POOL_H
#define CRN_PROCESS_POOL_H

#include "ns3/crn-csv.h"

#include <functional>

namespace ns3::crn
{
struct JobResult
{
    std::vector<Row> rows;
    std::string error; ///< Empty unless the job threw or its process died
};

/// Runs each job in a forked process of its own, so none sees the defaults that another has set.
struct ProcessPool
{
    using Job = std::function<std::vector<Row>(size_t index)>;
    using Receiver = std::function<void(size_t index, JobResult result)>;

    static constexpr uint32_t MAX_WORKERS = 512;

    /// Those that this process may use.
    static uint32_t CountCores();

    /// Starts the jobs in order. `receive` runs in this process; if it throws, the jobs are killed.
    void Run(const std::string& label, size_t jobs, const Job& job, const Receiver& receive) const;

    uint32_t workers = CountCores();
};
} // namespace ns3::crn

#endif // CRN_PROCESS_POOL_H
