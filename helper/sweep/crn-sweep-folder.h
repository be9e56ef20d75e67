// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SWEEP_FOLDER_H
#define CRN_SWEEP_FOLDER_H

#include "crn-process-pool.h"
#include "crn-sweep.h"

#include <optional>

namespace ns3::crn
{
/// A sweep on disk: sweep.txt says what to run, and runs/ holds a file for each job that ended.
class SweepFolder
{
  public:
    /// Every release reads all the formats before its own.
    static constexpr int FORMAT = 1;

    static bool Exists(const std::string& path);

    /**
     * Fails where the folder has results that no sweep.txt explains. Where another process makes a
     * sweep there first, that one stands.
     */
    static void Create(const std::string& path, const Sweep& sweep);

    explicit SweepFolder(std::string path);

    /// Fails, naming a difference, unless the folder was made for this sweep and these inputs.
    void Expect(const Sweep& sweep) const;

    /// Fails where other code began the sweep, so that an edited scheme never shows old results.
    void ExpectThisBuild() const;

    void Save(size_t job, const JobResult& result) const;

    /**
     * One row, or an error. Nothing where the job has not ended, or its file is damaged. Fails
     * where the file is that of another run.
     */
    std::optional<JobResult> Load(size_t job) const;

    bool HasSucceeded(size_t job) const;

    /// The jobs that have not succeeded.
    std::vector<size_t> ListUnfinished() const;

    /// Once all jobs have succeeded: removes the shared models, and what a kill left half written.
    void Tidy() const;

    std::string GetRunsFolder() const;

    const Sweep& GetSweep() const
    {
        return m_sweep;
    }

  private:
    /// A checksum of all that the job's result depends on, but for the build.
    std::string Stamp(size_t job) const;

    std::string m_path;
    Sweep m_sweep;
    Row m_inputs;
};
} // namespace ns3::crn

#endif // CRN_SWEEP_FOLDER_H
