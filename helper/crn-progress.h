// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PROGRESS_H
#define CRN_PROGRESS_H

#include <chrono>
#include <string>

namespace ns3::crn
{
/// Share done and time left, on standard error, where that is a terminal and the work is long.
class Progress
{
  public:
    Progress(std::string label, double total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void Update(double done);

  private:
    using Clock = std::chrono::steady_clock;

    std::string m_label;
    double m_total;
    bool m_terminal;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_shown = m_start;
};
} // namespace ns3::crn

#endif // CRN_PROGRESS_H
