// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-model-file.h"

#include "ns3/crn-error.h"
#include "ns3/crn-file.h"
#include "ns3/crn-number.h"

#include "ns3/hash.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/crc.hpp>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <memory>
#include <sys/file.h>

namespace ns3::crn
{
namespace
{
constexpr int VERSION = 2;
constexpr const char* CHECKSUM = "crn_checksum";
constexpr size_t MAX_BYTES = size_t{128} << 20;
constexpr double MAX_VALUE = 1e100; // so that sums of a model's values stay finite

/// The lines, and then the last two of a file.
std::string
Seal(const std::string& lines)
{
    boost::crc_32_type crc;
    crc.process_bytes(lines.data(), lines.size());
    return Concat(lines, CHECKSUM, " 1 ", std::to_string(crc.checksum()), "\nend\n");
}

/// True where nothing but line endings changed since Seal.
bool
IsSealed(std::string text)
{
    boost::replace_all(text, "\r\n", "\n");
    text.erase(text.find_last_not_of('\n') + 1);
    return Seal(text.substr(0, text.rfind(CHECKSUM))) == text + '\n';
}

} // namespace

ModelFile::ModelFile(std::string kind)
    : m_kind(std::move(kind)),
      m_source(m_kind)
{
}

ModelFile
ModelFile::Parse(const std::string& text, const std::string& source, const std::string& kind)
{
    const size_t start = text.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0;
    std::istringstream words(text.substr(start));
    auto next = [&] {
        std::string word;
        if (!(words >> word))
        {
            Fail(source, ": the model is truncated");
        }
        return word;
    };
    auto nextNumber = [&](const std::string& name) {
        std::string word = next();
        auto value = ParseNumber(word);
        if (!value || std::abs(*value) > MAX_VALUE)
        {
            Fail(source,
                 ": the model is truncated or damaged: '",
                 word.substr(0, 40),
                 "' in '",
                 name.substr(0, 40),
                 "' is not a number of size at most ",
                 MAX_VALUE);
        }
        return *value;
    };

    if (next() != "crn-model")
    {
        Fail(source, ": not a crn model file");
    }
    if (std::string found = next(); found != kind)
    {
        Fail(source, ": holds a '", found.substr(0, 40), "' model, not a '", kind, "' one");
    }
    const double version = nextNumber("version");
    if (version != 1 && version != VERSION)
    {
        Fail(source, ": has format version ", version, "; this release reads 1 to ", VERSION);
    }
    ModelFile model(kind);
    model.m_source = source;
    for (std::string name = next(); name != "end"; name = next())
    {
        if (model.m_arrays.count(name) || (model.m_arrays.size() >= 1000 && name != CHECKSUM))
        {
            Fail(source, ": the model is damaged: unexpected array '", name.substr(0, 40), "'");
        }
        auto& values = model.m_arrays[name];
        for (double count = nextNumber(name); values.size() < count;)
        {
            values.push_back(nextNumber(name));
        }
    }
    if ((model.m_arrays.erase(CHECKSUM) || version > 1) && !IsSealed(text.substr(start)))
    {
        Fail(source, ": the model is damaged or was edited: its checksum does not match");
    }
    return model;
}

ModelFile
ModelFile::Load(const std::string& path, const std::string& kind)
{
    return Parse(ReadTextFile(path, MAX_BYTES), path, kind);
}

ModelFile
ModelFile::Cached(const std::string& folder,
                  const std::string& kind,
                  const std::string& settings,
                  const std::function<ModelFile()>& train)
{
    if (folder.empty())
    {
        return train();
    }
    PrepareFolder(folder, "ModelCache");
    // A function's type is described in the binary that defines the function.
    const std::string key =
        Concat(HashBinary(CHECKSUM), ' ', HashBinary(&train.target_type()), ' ', settings);
    std::string path = Concat(folder, '/', kind, '-', std::hex, Hash64(key), ".model");
    auto close = [](FILE* file) { std::fclose(file); };
    std::unique_ptr<FILE, decltype(close)> lock(std::fopen((path + ".lock").c_str(), "w"), close);
    // Where the file system cannot lock, two processes may both train; they write the same model.
    if (lock)
    {
        flock(fileno(lock.get()), LOCK_EX);
    }
    if (std::filesystem::exists(path))
    {
        return Load(path, kind);
    }
    ModelFile model = train();
    model.Save(path);
    return model;
}

void
ModelFile::Set(const std::string& name, std::vector<double> values)
{
    m_arrays[name] = std::move(values);
}

bool
ModelFile::Has(const std::string& name) const
{
    return m_arrays.count(name) > 0;
}

const std::vector<double>&
ModelFile::Get(const std::string& name, size_t count) const
{
    auto found = m_arrays.find(name);
    if (found == m_arrays.end() || found->second.size() != count)
    {
        Fail(m_source, ": the model is damaged: it needs ", count, " values of '", name, "'");
    }
    return found->second;
}

size_t
ModelFile::GetCount(const std::string& name, size_t low, size_t high) const
{
    double value = Get(name, 1)[0];
    if (value < low || value > high || value != std::floor(value))
    {
        Fail(m_source,
             ": '",
             name,
             "' is ",
             value,
             ", not a whole number from ",
             low,
             " to ",
             high);
    }
    return static_cast<size_t>(value);
}

void
ModelFile::Expect(const std::string& name, double expected) const
{
    if (double value = Get(name, 1)[0]; value != expected)
    {
        Fail(m_source,
             ": the model was trained for ",
             name,
             " = ",
             value,
             ", but this run has ",
             expected);
    }
}

std::string
ModelFile::ToText() const
{
    std::string text = Concat("crn-model ", m_kind, ' ', VERSION, '\n');
    for (const auto& [name, values] : m_arrays)
    {
        text += Concat(name, ' ', values.size());
        for (double value : values)
        {
            text += ' ';
            text += FormatNumber(value);
        }
        text += '\n';
    }
    return Seal(text);
}

void
ModelFile::Save(const std::string& path) const
{
    WriteFile(path, ToText());
}
} // namespace ns3::crn
