// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-scheduler.h"

#include "ns3/assert.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(Scheduler);

TypeId
Scheduler::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::Scheduler").SetParent<Object>().SetGroupName("Crn");
    return tid;
}

void
Scheduler::Configure(uint32_t)
{
}

void
Scheduler::NoteRequests(const Requests&)
{
}

void
Scheduler::EndTurn(uint16_t)
{
}

NS_OBJECT_ENSURE_REGISTERED(FifoScheduler);

TypeId
FifoScheduler::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::FifoScheduler")
                            .SetParent<Scheduler>()
                            .SetGroupName("Crn")
                            .AddConstructor<FifoScheduler>();
    return tid;
}

void
FifoScheduler::Configure(uint32_t sus)
{
    m_requestedIn.assign(sus + 1, NOT_QUEUED);
}

void
FifoScheduler::NoteRequests(const Requests& requests)
{
    for (uint16_t address : requests.addresses)
    {
        if (m_requestedIn[address] == NOT_QUEUED)
        {
            m_waiting.push_back(address);
        }
        m_requestedIn[address] = requests.slot;
    }
}

uint16_t
FifoScheduler::Grant(const Requests& requests)
{
    while (!m_waiting.empty() && m_requestedIn[m_waiting.front()] != requests.slot)
    {
        EndTurn(m_waiting.front());
    }
    return m_waiting.empty() ? NOBODY : m_waiting.front();
}

void
FifoScheduler::EndTurn(uint16_t holder)
{
    NS_ASSERT(!m_waiting.empty() && m_waiting.front() == holder);
    m_requestedIn[holder] = NOT_QUEUED;
    m_waiting.pop_front();
}
} // namespace ns3::crn
