// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-station-application.h"

#include "ns3/node.h"
#include "ns3/simulator.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(StationApplication);

TypeId
StationApplication::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::StationApplication").SetParent<Application>().SetGroupName("Crn");
    return tid;
}

StationApplication::StationApplication(const Parts& parts, SlotClock::Phase phase)
    : m_parts(parts),
      m_phase(phase)
{
    m_parts.mac->SetUser(this);
}

void
StationApplication::StartApplication()
{
    SetRunning(true);
}

void
StationApplication::StopApplication()
{
    SetRunning(false);
}

void
StationApplication::SetRunning(bool running)
{
    m_running = running;
    StationApplication* self = running ? this : nullptr;
    m_parts.clock->SetListener(m_phase, m_parts.mac->GetAddress(), self);
    m_parts.control->Attach(m_parts.mac->GetAddress(), self);
}

void
StationApplication::TakeTurn(Action key, uint32_t channel, const Time& delay)
{
    Simulator::ScheduleWithContext(GetNode()->GetId(),
                                   delay,
                                   &Mac::Transmit,
                                   PeekPointer(m_parts.mac),
                                   key,
                                   channel);
}
} // namespace ns3::crn
