// SPDX-License-Identifier: GPL-2.0-only

#include "crn-result-files.h"

#include "../../model/base/crn-text.h"

#include "ns3/crn-error.h"
#include "ns3/crn-file.h"

#include "ns3/string.h"

#include <algorithm>
#include <filesystem>

namespace ns3::crn
{
namespace
{
namespace fs = std::filesystem;
using File = ResultFiles::File;

void
RefuseSharedPath(const File& output, const File& other)
{
    std::error_code error; // a path that cannot be resolved fails when it is opened
    auto resolve = [&](const File& file) {
        return fs::weakly_canonical(fs::absolute(file.path), error);
    };
    if (!output.path.empty() && !other.path.empty() && resolve(output) == resolve(other) && !error)
    {
        Fail(output.flag,
             " would write ",
             output.path,
             ", which is the file of ",
             other.flag,
             " too: choose another");
    }
}

/// A file's first bytes; none where there is no such file.
std::string
ReadStart(const std::string& path)
{
    std::error_code error;
    std::ifstream file(fs::is_regular_file(path, error) ? path : "", std::ios::binary);
    std::string start(1 << 14, ' ');
    start.resize(file.read(start.data(), start.size()).gcount());
    return start;
}

void
CheckFolder(const ResultFiles& files)
{
    const std::string header = ReadStart(files.folder + "/summary.csv");
    const auto columns = SplitList(header.substr(0, header.find('\n')));
    if (!header.empty() && std::find_first_of(columns.begin(),
                                              columns.end(),
                                              files.ownColumns.begin(),
                                              files.ownColumns.end()) == columns.end())
    {
        Fail("--out=",
             files.folder,
             " holds a summary.csv that this program did not write: choose another folder");
    }
    std::vector<std::string> stale;
    std::copy_if(files.skipped.begin(),
                 files.skipped.end(),
                 std::back_inserter(stale),
                 [&](const std::string& name) {
                     std::error_code error;
                     return fs::exists(files.folder + '/' + name, error);
                 });
    if (!stale.empty())
    {
        Fail("--out=",
             files.folder,
             " holds ",
             ListChoices(stale),
             " of an earlier run, which this one would not replace: remove them, or choose another "
             "folder");
    }
}
} // namespace

ResultFiles&
ResultFiles::Reading(const Flags& flags)
{
    for (const auto& [attribute, value] : flags.GetSettings().defaults.GetEntries())
    {
        if (auto text = DynamicCast<const StringValue>(value))
        {
            inputs.push_back({flags.NameFlags(attribute.GetFullName()), text->Get()});
        }
    }
    return *this;
}

void
ResultFiles::Prepare() const
{
    std::vector<File> outputs;
    if (!folder.empty())
    {
        outputs.push_back({"--out", folder + "/summary.csv"});
        for (const std::string& name : written)
        {
            outputs.push_back({"--out", folder + '/' + name});
        }
    }
    for (const File& output : outputs)
    {
        for (const File& input : inputs)
        {
            RefuseSharedPath(output, input);
        }
    }
    // A model may replace the one that the run loads, to go on with its training.
    for (const File& model : savedModels)
    {
        for (const File& output : outputs)
        {
            RefuseSharedPath(model, output);
        }
        outputs.push_back(model);
        if (std::string start = ReadStart(model.path);
            !start.empty() && start.substr(0, 20).find("crn-model ") == std::string::npos)
        {
            Fail(model.flag,
                 '=',
                 model.path,
                 " would replace a file that is not a saved model: choose another name");
        }
    }
    if (!folder.empty())
    {
        CheckFolder(*this);
        PrepareFolder(folder, "--out");
    }
}
} // namespace ns3::crn
