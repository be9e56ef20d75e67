// SPDX-License-Identifier: GPL-2.0-only

#include "crn-trace-writer.h"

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
}

void
TraceWriter::Check() const
{
    m_file.Check();
}

void
TraceWriter::Finish()
{
    Flush();
    m_file.Stream().flush();
    Check();
}

void
TraceWriter::Commit()
{
    Finish();
    m_file.Commit();
}
} // namespace ns3::crn
