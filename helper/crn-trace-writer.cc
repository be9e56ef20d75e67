// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-trace-writer.h"

namespace ns3::crn
{
TraceWriter::TraceWriter(const std::string& path)
    : m_file(path)
{
}

void
TraceWriter::Flush()
{
    m_file.Stream() << m_pending;
    m_pending.clear();
    m_file.Check();
}

void
TraceWriter::Commit()
{
    Flush();
    m_file.Commit();
}
} // namespace ns3::crn
