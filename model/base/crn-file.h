// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FILE_H
#define CRN_FILE_H

#include "ns3/crn-partial-path.h"

#include <cstdint>
#include <fstream>
#include <string>

namespace ns3::crn
{
/// The text of a plain or gzip file. Refuses one that is missing, empty, binary or over `maxBytes`.
std::string ReadTextFile(const std::string& path, size_t maxBytes);

/// Of the library or executable that holds this constant or code.
uint64_t HashBinary(const void* address);

/// Makes the folder if need be, and proves that it takes a file. Errors name the `setting`.
void PrepareFolder(const std::string& path, const std::string& setting = "");

/// A file that appears under its name only when whole, so a kill or a full disk harms nothing.
class AtomicFile
{
  public:
    explicit AtomicFile(std::string path);

    std::ostream& Stream()
    {
        return m_stream;
    }

    /// Fails if a write has.
    void Check() const;

    void Commit();

  private:
    std::string m_path;
    PartialPath m_partialPath;
    std::ofstream m_stream;
};

void WriteFile(const std::string& path, const std::string& text);
} // namespace ns3::crn

#endif // CRN_FILE_H
