// SPDX-License-Identifier: GPL-2.0-only

#include "crn-sweep-folder.h"

#include "../cli/crn-network-inputs.h"
#include "../cli/crn-strict-value.h"
#include "crn-records.h"

#include "ns3/crn-error.h"
#include "ns3/crn-file.h"
#include "ns3/crn-number.h"

#include <boost/algorithm/string/trim.hpp>
#include <boost/crc.hpp>
#include <filesystem>
#include <memory>
#include <sys/file.h>

namespace ns3::crn
{
namespace
{
namespace fs = std::filesystem;

constexpr size_t MAX_FILE_BYTES = 16 << 20;
constexpr const char* STAMP = "stamp";

/// The rows of sweep.txt, which those of ListValues follow.
enum Part
{
    SIZES,
    FLAGS,
    INPUTS,
    AXES
};

/// A row for each value, with one cell named after its axis.
std::vector<Row>
ListValues(const Sweep& sweep)
{
    std::vector<Row> rows;
    for (const SweepAxis& axis : sweep.axes)
    {
        for (const std::string& value : axis.values)
        {
            rows.push_back(Row().Set(axis.name, value));
        }
    }
    return rows;
}

/// Everything that decides a sweep's results, under the names that its user knows.
Row
Identify(const Sweep& sweep, const Row& inputs)
{
    Row identity;
    identity.Set("--vary", ToRecords(ListValues(sweep))).Set("--runs", sweep.runs);
    identity.Set("--RngRun", sweep.firstRngRun);
    for (const auto& [name, value] : sweep.flags.GetCells())
    {
        identity.Set("--" + name, value);
    }
    return identity.Append(inputs);
}

/// For release 1.0, whose runs have no stamp: whether the inputs that one records can be the job's.
bool
CanBeOf(const Row& run, const Sweep& sweep, size_t job)
{
    auto isName = [](const std::string& text) {
        return text != "true" && text != "false" && !ParseNumber(text) &&
               text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
    };
    Row given = sweep.flags;
    given.Append(sweep.GetPoint(job / sweep.runs)).Set("RngRun", sweep.GetRngRun(job));
    for (const auto& [flag, text] : given.GetCells())
    {
        const std::string column = ColumnFor(flag);
        const std::string recorded = run.Has(column) ? run.GetText(column) : "";
        const auto number = ParseNumber(text);
        const auto recordedNumber = ParseNumber(recorded);
        if (recorded.empty() || recorded == text || (column == "training_run" && number == 0.0))
        {
            continue;
        }
        // It rounded some numbers to six digits.
        const double rounding = column == "rng_run" ? 0 : 1e-5;
        if (number && recordedNumber
                ? std::abs(*number - *recordedNumber) > rounding * std::abs(*number)
                : isName(text) && isName(recorded))
        {
            return false;
        }
        // Other text may be another spelling of the same value, unless the sweep has both.
        for (const SweepAxis& axis : sweep.axes)
        {
            if (axis.name == flag &&
                std::count(axis.values.begin(), axis.values.end(), recorded) > 0)
            {
                return false;
            }
        }
    }
    return true;
}
} // namespace

bool
SweepFolder::Exists(const std::string& path)
{
    std::error_code error;
    return fs::exists(path + "/sweep.txt", error);
}

void
SweepFolder::Create(const std::string& path, const Sweep& sweep)
{
    for (const char* name : {"runs", "runs.csv", "means.csv"})
    {
        if (fs::exists(path + '/' + name) && !Exists(path))
        {
            Fail("--out=", path, ": holds ", name, " but no sweep.txt; choose another folder");
        }
    }
    std::vector<Row> rows{Row().Set("runs", sweep.runs).Set("first_rng_run", sweep.firstRngRun),
                          sweep.flags,
                          sweep.DescribeInputs()};
    const auto values = ListValues(sweep);
    rows.insert(rows.end(), values.begin(), values.end());
    PrepareFolder(path, "--out");
    const std::string lockPath = path + "/sweep.lock";
    const std::unique_ptr<FILE, int (*)(FILE*)> lock(std::fopen(lockPath.c_str(), "a"),
                                                     std::fclose);
    if (lock)
    {
        flock(fileno(lock.get()),
              LOCK_EX); // on a file system without locks, stamps keep runs apart
    }
    if (!Exists(path))
    {
        WriteFile(path + "/build.txt", FingerprintBuild());
        WriteFile(path + "/sweep.txt", Concat("crn-sweep ", FORMAT, '\n', ToRecords(rows)));
    }
    fs::remove(lockPath); // whoever comes later finds sweep.txt
}

SweepFolder::SweepFolder(std::string path)
    : m_path(std::move(path))
{
    if (!Exists(m_path))
    {
        Fail("--out=", m_path, ": holds no sweep");
    }
    const std::string file = m_path + "/sweep.txt";
    const std::string text = ReadTextFile(file, MAX_FILE_BYTES);
    std::string kind;
    int format = 0;
    std::istringstream(text) >> kind >> format;
    if (kind == "crn-sweep" && format > FORMAT)
    {
        Fail(file, ": format ", format, " needs a newer crn; this one reads up to ", FORMAT);
    }
    try
    {
        auto rows = ParseRecords(text.substr(text.find('\n') + 1)).value_or(std::vector<Row>());
        if (kind != "crn-sweep" || format < 1 || rows.size() < AXES)
        {
            Fail("not a whole sweep file");
        }
        m_sweep.runs = StrictWhole(rows[SIZES].GetText("runs"), 1, Sweep::MAX_JOBS);
        m_sweep.firstRngRun = StrictWhole(rows[SIZES].GetText("first_rng_run"), 0, 1e15);
        m_sweep.flags = rows[FLAGS];
        m_inputs = rows[INPUTS];
        for (size_t i = AXES; i < rows.size(); ++i)
        {
            if (rows[i].GetCells().size() != 1)
            {
                Fail("a value has no flag");
            }
            const auto& [name, value] = rows[i].GetCells()[0];
            if (m_sweep.axes.empty() || m_sweep.axes.back().name != name)
            {
                m_sweep.axes.push_back({name, {}});
            }
            m_sweep.axes.back().values.push_back(value);
            if (m_sweep.CountJobs() > Sweep::MAX_JOBS)
            {
                Fail("too many runs");
            }
        }
    }
    catch (const Error& error)
    {
        Fail(file, ": damaged: ", error.what());
    }
}

void
SweepFolder::Expect(const Sweep& sweep) const
{
    const Row stored = Identify(m_sweep, m_inputs);
    const Row given = Identify(sweep, sweep.DescribeInputs());
    Row both = stored;
    for (const auto& [name, value] : both.Append(given).GetCells())
    {
        if (!stored.Has(name) || !given.Has(name) || stored.GetText(name) != value)
        {
            Fail("--out=",
                 m_path,
                 ": holds another sweep, which differs in ",
                 name,
                 " (see its sweep.txt); choose another folder");
        }
    }
}

std::string
SweepFolder::GetRunsFolder() const
{
    return m_path + "/runs";
}

void
SweepFolder::ExpectThisBuild() const
{
    const std::string path = m_path + "/build.txt";
    if (!std::filesystem::exists(path))
    {
        WriteFile(path, FingerprintBuild());
    }
    else if (boost::trim_copy(ReadTextFile(path, 1 << 20)) != FingerprintBuild())
    {
        Fail("--out=",
             m_path,
             " was begun by another build of this program: use a new folder, --gather to read it, "
             "or --anyBuild if the models are the same");
    }
}

std::string
SweepFolder::Stamp(size_t job) const
{
    const std::string text = ToRecords({m_sweep.flags,
                                        m_inputs,
                                        m_sweep.GetPoint(job / m_sweep.runs),
                                        Row().Set("RngRun", m_sweep.GetRngRun(job))});
    boost::crc_32_type checksum;
    checksum.process_bytes(text.data(), text.size());
    return Concat(std::hex, checksum.checksum());
}

void
SweepFolder::Save(size_t job, const JobResult& result) const
{
    fs::create_directories(GetRunsFolder());
    Row row = result.error.empty() ? result.rows.at(0) : Row().Set("error", result.error);
    WriteFile(Concat(GetRunsFolder(), '/', job + 1, ".txt"),
              ToRecords({row.Set(STAMP, Stamp(job))}));
}

std::optional<JobResult>
SweepFolder::Load(size_t job) const
{
    const std::string path = Concat(GetRunsFolder(), '/', job + 1, ".txt");
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    auto rows = ParseRecords(text.str());
    if (!rows || rows->size() != 1)
    {
        return std::nullopt;
    }
    const Row& stored = rows->front();
    if (stored.Has(STAMP) ? stored.GetText(STAMP) != Stamp(job) : !CanBeOf(stored, m_sweep, job))
    {
        Fail(path, ": holds the result of another run; move it away, and run the sweep again");
    }
    if (stored.Has("error"))
    {
        return JobResult{{}, stored.GetText("error")};
    }
    Row row;
    for (const auto& [column, value] : stored.GetCells())
    {
        if (column != STAMP)
        {
            row.Set(column, value);
        }
    }
    return JobResult{{row}, ""};
}

bool
SweepFolder::HasSucceeded(size_t job) const
{
    const auto result = Load(job);
    return result && !result->rows.empty();
}

std::vector<size_t>
SweepFolder::ListUnfinished() const
{
    std::vector<size_t> jobs;
    for (size_t job = 0; job < m_sweep.CountJobs(); ++job)
    {
        if (!HasSucceeded(job))
        {
            jobs.push_back(job);
        }
    }
    return jobs;
}

void
SweepFolder::Tidy() const
{
    std::error_code ignored; // the results are whole either way
    fs::remove_all(GetRunsFolder() + "/models", ignored);
    auto removeIfPartial = [&](const fs::path& path) {
        const std::string pid = path.stem().extension().string();
        if (path.extension() == ".partial" && pid.size() > 1 &&
            pid.find_first_not_of("0123456789", 1) == std::string::npos)
        {
            fs::remove(path, ignored);
        }
    };
    for (const auto& entry : fs::directory_iterator(m_path))
    {
        removeIfPartial(entry.path());
    }
    for (const auto& entry : fs::recursive_directory_iterator(GetRunsFolder()))
    {
        removeIfPartial(entry.path());
    }
}
} // namespace ns3::crn
