// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-primary-user-application.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(PrimaryUserApplication);

TypeId
PrimaryUserApplication::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::PrimaryUserApplication")
            .SetParent<Application>()
            .SetGroupName("Crn")
            .AddTraceSource("State",
                            "Whether it is active, at the start of each slot",
                            MakeTraceSourceAccessor(&PrimaryUserApplication::m_stateTrace),
                            "ns3::crn::PrimaryUserApplication::StateCallback");
    return tid;
}

PrimaryUserApplication::PrimaryUserApplication(const Parts& parts)
    : m_parts(parts)
{
}

void
PrimaryUserApplication::DoDispose()
{
    m_parts.phy->Dispose();
    Application::DoDispose();
}

void
PrimaryUserApplication::StartApplication()
{
    m_parts.clock->SetListener(SlotClock::START, m_parts.place, this);
}

void
PrimaryUserApplication::StopApplication()
{
    m_parts.clock->SetListener(SlotClock::START, m_parts.place, nullptr);
}

void
PrimaryUserApplication::OnSlotPhase()
{
    bool active = m_parts.activity->Next();
    m_stateTrace(active);
    if (active)
    {
        auto signal = Create<Signal>();
        signal->duration = m_parts.clock->GetLayout().slot;
        signal->channel = m_parts.channel;
        signal->primary = m_parts.genuine;
        m_parts.phy->Transmit(signal);
    }
}
} // namespace ns3::crn
