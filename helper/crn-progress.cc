// SPDX-License-Identifier: GPL-2.0-only

#include "crn-progress.h"

#include <cstdio>
#include <unistd.h>

namespace ns3::crn
{
Progress::Progress(std::string label, double total)
    : m_label(std::move(label)),
      m_total(total),
      m_terminal(isatty(STDERR_FILENO))
{
}

Progress::~Progress()
{
    if (m_shown != m_start)
    {
        std::fputs("\r\033[K", stderr);
    }
}

void
Progress::Update(double done)
{
    if (!m_terminal || done <= 0 || Clock::now() - m_shown < std::chrono::milliseconds(500))
    {
        return;
    }
    m_shown = Clock::now();
    double left = std::chrono::duration<double>(m_shown - m_start).count() * (m_total / done - 1);
    std::fprintf(stderr,
                 "\r%s: %.0f%%, %.0f s left\033[K",
                 m_label.c_str(),
                 100 * done / m_total,
                 left);
}
} // namespace ns3::crn
