// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-grant-queue.h"

namespace ns3::crn
{
GrantQueue::GrantQueue(uint32_t addresses, uint32_t burst)
    : m_burst(burst),
      m_requestedIn(addresses, NOT_QUEUED)
{
}

uint16_t
GrantQueue::Grant(uint64_t slot)
{
    while (!m_waiting.empty() && m_requestedIn[m_waiting.front()] != slot)
    {
        PassOn();
    }
    return m_waiting.empty() ? NOBODY : m_waiting.front();
}

void
GrantQueue::Settle(bool used)
{
    if (!used || ++m_framesOfHolder == m_burst)
    {
        PassOn();
    }
}

void
GrantQueue::PassOn()
{
    m_requestedIn[m_waiting.front()] = NOT_QUEUED;
    m_waiting.pop_front();
    m_framesOfHolder = 0;
}
} // namespace ns3::crn
