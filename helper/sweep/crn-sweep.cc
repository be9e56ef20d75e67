// SPDX-License-Identifier: GPL-2.0-only

#include "crn-sweep.h"

#include "ns3/crn-error.h"
#include "ns3/crn-file.h"

#include "ns3/hash.h"
#include "ns3/rng-seed-manager.h"

#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <fstream>
#include <map>

namespace ns3::crn
{
namespace
{
bool
NamesInputFile(const std::string& flag)
{
    return boost::ends_with(flag, "File") || boost::iends_with(flag, "transferFrom") ||
           flag == "fusionModel" || flag == "positions";
}

std::string
Fingerprint(const std::string& flag, const std::string& path)
{
    std::error_code error;
    if (!path.empty() && !std::filesystem::is_regular_file(path, error))
    {
        Fail("--", flag, '=', path, ": must be a file, which every run reads");
    }
    std::ifstream file(path, std::ios::binary);
    std::vector<char> chunk(1 << 20);
    uint64_t hash = 0;
    while (file.read(chunk.data(), chunk.size()) || file.gcount() > 0)
    {
        hash = 31 * hash +
               Hasher(Create<Hash::Function::Fnv1a>()).GetHash64(chunk.data(), file.gcount());
    }
    return Concat(std::hex, hash);
}
} // namespace

std::string
FingerprintBuild()
{
    return Fingerprint("", "/proc/self/exe") + '-' +
           Concat(std::hex, HashBinary(reinterpret_cast<const void*>(&Fingerprint)));
}

Sweep::Sweep(std::vector<SweepAxis> varied,
             uint32_t runsPerPoint,
             const Arguments& networkArguments)
    : axes(std::move(varied)),
      runs(runsPerPoint),
      firstRngRun(RngSeedManager::GetRun())
{
    Flags own("", "");
    own.Add("RngRun", "", firstRngRun, 0, 1e15);
    std::map<std::string, std::string> given;
    for (const std::string& argument : own.ParseKnown(networkArguments))
    {
        size_t start = argument.find_first_not_of('-');
        size_t equals = argument.find('=');
        given[argument.substr(start, equals - start)] =
            equals == std::string::npos ? "true" : argument.substr(equals + 1);
    }
    for (const auto& [name, value] : given)
    {
        flags.Set(name, value);
    }
    for (const SweepAxis& axis : axes)
    {
        if (axis.name == "RngRun" || axis.name == "out" || axis.name == "help" ||
            axis.name == "version" || boost::starts_with(axis.name, "Print"))
        {
            Fail("--vary: ",
                 axis.name,
                 " cannot be varied",
                 axis.name == "RngRun" ? "; use --runs" : "");
        }
        if (!given.emplace(axis.name, "").second)
        {
            Fail("--", axis.name, " is both given and varied: drop one");
        }
    }
    for (const char* flag : {"saveFusion", "saveAgent"})
    {
        if (given.count(flag) > 0)
        {
            Fail("--", flag, ": every run would write the same file; use crn-network");
        }
    }
    if (CountJobs() > MAX_JOBS)
    {
        Fail("--runs=",
             runs,
             " at ",
             CountPoints(),
             " points: a sweep has at most ",
             MAX_JOBS,
             " runs in all");
    }
}

size_t
Sweep::CountPoints() const
{
    size_t points = 1;
    for (const SweepAxis& axis : axes)
    {
        points *= axis.values.size();
    }
    return points;
}

size_t
Sweep::CountJobs() const
{
    return CountPoints() * runs;
}

Row
Sweep::GetPoint(size_t point) const
{
    Row values;
    size_t stride = CountPoints();
    for (const SweepAxis& axis : axes)
    {
        stride /= axis.values.size();
        values.Set(axis.name, axis.values[point / stride % axis.values.size()]);
    }
    return values;
}

uint64_t
Sweep::GetRngRun(size_t job) const
{
    return firstRngRun + job % runs;
}

Arguments
Sweep::GetArguments(size_t job, const std::string& runsFolder) const
{
    Row all;
    all.Set(MODEL_CACHE, runsFolder + "/models").Append(flags).Append(GetPoint(job / runs));
    all.Set("RngRun", Concat(GetRngRun(job))).Set("allowUnused", "true"); // other points may use it
    if (all.Has("trace") || all.Has("pcap") || all.Has("ascii") || all.Has("sensingLog"))
    {
        all.Set("out", Concat(runsFolder, '/', job + 1));
    }
    Arguments arguments;
    for (const auto& [name, value] : all.GetCells())
    {
        arguments.push_back(Concat("--", name, '=', value));
    }
    return arguments;
}

Row
Sweep::DescribeInputs() const
{
    Row inputs;
    std::vector<SweepAxis> all = axes;
    for (const auto& [name, value] : flags.GetCells())
    {
        all.push_back({name, {value}});
    }
    for (const SweepAxis& axis : all)
    {
        for (size_t i = 0; NamesInputFile(axis.name) && i < axis.values.size(); ++i)
        {
            inputs.Set("the file " + axis.values[i], Fingerprint(axis.name, axis.values[i]));
        }
    }
    for (const char* variable : {"NS_GLOBAL_VALUE", "NS_ATTRIBUTE_DEFAULT"})
    {
        if (const char* value = std::getenv(variable))
        {
            inputs.Set(variable, value);
        }
    }
    return inputs;
}
} // namespace ns3::crn
