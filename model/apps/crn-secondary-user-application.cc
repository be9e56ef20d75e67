// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-secondary-user-application.h"

#include "ns3/pointer.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(SecondaryUserApplication);

TypeId
SecondaryUserApplication::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::SecondaryUserApplication")
                            .SetParent<StationApplication>()
                            .SetGroupName("Crn")
                            .AddAttribute("Role",
                                          "What the SU decides, and its trace sources",
                                          TypeId::ATTR_GET,
                                          PointerValue(),
                                          MakePointerAccessor(&SecondaryUserApplication::GetRole),
                                          MakePointerChecker<SecondaryUser>());
    return tid;
}

SecondaryUserApplication::SecondaryUserApplication(const Parts& parts,
                                                   Ptr<SecondaryUser> role,
                                                   Ptr<SolarEnergySource> source)
    : StationApplication(parts, SlotClock::SENSED),
      m_role(role),
      m_source(source),
      m_phy(parts.mac->GetPhy())
{
}

Ptr<SecondaryUser>
SecondaryUserApplication::GetRole() const
{
    return m_role;
}

void
SecondaryUserApplication::OnSlotPhase()
{
    const SlotClock& clock = *m_parts.clock;
    const auto& layout = clock.GetLayout();
    double snr = m_phy->MeasureSnr(m_role->GetChannel(),
                                   clock.GetSlotStart() + layout.sensingStart,
                                   clock.GetSlotStart() + layout.sensingEnd);
    m_source->Settle();
    if (auto report = m_role->Sense(snr, m_parts.mac->GetPendingBytes()))
    {
        m_parts.control->SendReport(m_role->GetAddress(), clock.GetSlot(), *report);
    }
}

void
SecondaryUserApplication::ReceiveControl(const Frame& frame)
{
    m_source->Settle();
    if (Action key = m_role->Hear(frame.decision); key != SILENT)
    {
        TakeTurn(key, frame.decision.channel, m_parts.clock->GetLayout().turnaround);
    }
}

std::optional<DropReason>
SecondaryUserApplication::Refuse(uint32_t bytes) const
{
    if (!m_role->GetAgent())
    {
        return DropReason::NOT_A_TRANSMITTER;
    }
    return m_role->CanEverSend(bytes) ? std::nullopt : std::optional(DropReason::UNAFFORDABLE);
}

std::optional<DropReason>
SecondaryUserApplication::Admit(const Frame& frame)
{
    if (!IsRunning() || !m_role->GetExperience().heard)
    {
        return DropReason::NOT_LISTENING;
    }
    m_source->Settle();
    bool paid = m_role->PayForReceiving(frame.key,
                                        frame.payloadBytes,
                                        frame.destination != BROADCAST_ADDRESS);
    return paid ? std::nullopt : std::optional(DropReason::NO_ENERGY);
}

void
SecondaryUserApplication::NoteDataOutcome(DataOutcome)
{
}

void
SecondaryUserApplication::NoteAck()
{
    m_role->NoteAck();
}
} // namespace ns3::crn
