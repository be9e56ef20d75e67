// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-station-application.h"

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

StationApplication::StationApplication(const Attachment& attachment, SlotClock::Phase phase)
    : m_attachment(attachment),
      m_phase(phase)
{
    m_attachment.mac->SetUser(this);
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
    m_attachment.clock->SetListener(m_phase, m_attachment.mac->GetAddress(), self);
    m_attachment.control->Attach(m_attachment.mac->GetAddress(), self);
}
} // namespace ns3::crn
