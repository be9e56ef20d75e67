// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-file.h"

#include "ns3/crn-error.h"

#include "ns3/hash.h"

#include <cstring>
#include <dlfcn.h>
#include <filesystem>

namespace ns3::crn
{
std::string
ReadTextFile(const std::string& path, size_t maxBytes)
{
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::error_code unsized; // a pipe, for one
    uintmax_t size = std::filesystem::file_size(path, unsized);
    text.reserve(unsized ? 0 : std::min<uintmax_t>(size, maxBytes));
    char chunk[1 << 16];
    while (file.read(chunk, sizeof(chunk)) || file.gcount() > 0)
    {
        if (std::memchr(chunk, 0, file.gcount()))
        {
            Fail(path, ": not plain text (binary or UTF-16); save it as UTF-8");
        }
        if (text.size() + file.gcount() > maxBytes)
        {
            Fail(path, ": larger than the limit of ", maxBytes >> 20, " MiB");
        }
        text.append(chunk, file.gcount());
    }
    if (!file.eof())
    {
        Fail(path, ": cannot read: ", std::strerror(errno));
    }
    if (text.empty())
    {
        Fail(path, ": the file is empty");
    }
    return text;
}

uint64_t
HashBinary(const void* address)
{
    Dl_info binary{};
    // A static program has no name here, and one found on the PATH has no folder.
    const bool named =
        dladdr(address, &binary) && std::filesystem::path(binary.dli_fname).has_parent_path();
    std::ifstream file(named ? binary.dli_fname : "/proc/self/exe", std::ios::binary);
    return Hash64(Concat(file.rdbuf()));
}

void
PrepareFolder(const std::string& path, const std::string& setting)
{
    std::error_code error;
    std::filesystem::create_directories(path, error);
    PartialPath probe(path + "/probe");
    if (error || !std::ofstream(probe.Get()))
    {
        Fail(setting.empty() ? "" : setting + '=',
             path,
             ": must be a folder that can be written: ",
             error ? error.message() : std::strerror(errno));
    }
}

AtomicFile::AtomicFile(std::string path)
    : m_path(std::move(path)),
      m_partialPath(m_path)
{
    std::error_code error;
    auto status = std::filesystem::status(m_path, error);
    if (exists(status) && !is_regular_file(status))
    {
        Fail(m_path, ": cannot write: not a regular file");
    }
    m_stream.open(m_partialPath.Get(), std::ios::binary);
    Check();
}

void
AtomicFile::Check() const
{
    if (!m_stream)
    {
        Fail(m_path, ": cannot write: ", std::strerror(errno));
    }
}

void
AtomicFile::Commit()
{
    m_stream.close();
    if (!m_stream || std::rename(m_partialPath.Get(), m_path.c_str()) != 0)
    {
        Fail(m_path, ": cannot write: ", std::strerror(errno));
    }
}

void
WriteFile(const std::string& path, const std::string& text)
{
    AtomicFile file(path);
    file.Stream() << text;
    file.Commit();
}
} // namespace ns3::crn
