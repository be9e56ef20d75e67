// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-secondary-user-application.h"

#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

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

SecondaryUserApplication::SecondaryUserApplication(const Attachment& attachment,
                                                   Ptr<SecondaryUser> role,
                                                   Ptr<SolarEnergySource> source)
    : StationApplication(attachment, SlotClock::SENSED),
      m_role(role),
      m_source(source),
      m_phy(attachment.mac->GetPhy()),
      m_sensingEnd(attachment.clock->GetLayout().sensingStart +
                   attachment.mac->GetContext()->timing->GetSensingTime(
                       role->GetEquipment().detector->GetSamples()))
{
}

Ptr<SecondaryUser>
SecondaryUserApplication::GetRole() const
{
    return m_role;
}

void
SecondaryUserApplication::Begin()
{
    if (IsRunning())
    {
        m_source->Settle();
        m_role->Begin(m_attachment.mac->GetPendingBytes());
    }
}

void
SecondaryUserApplication::OnSlotPhase()
{
    Begin();
    const SlotClock& clock = *m_attachment.clock;
    const auto& layout = clock.GetLayout();
    double snr = m_phy->MeasureSnr(m_role->GetChannel(),
                                   clock.GetSlotStart() + layout.sensingStart,
                                   clock.GetSlotStart() + m_sensingEnd);
    if (auto report = m_role->Sense(snr))
    {
        m_attachment.control->SendReport(m_role->GetAddress(), clock.GetSlot(), *report);
    }
}

void
SecondaryUserApplication::ReceiveControl(const Frame& frame)
{
    m_source->Settle();
    if (m_role->Hear(frame.decision))
    {
        Simulator::ScheduleWithContext(GetNode()->GetId(),
                                       m_attachment.clock->GetLayout().turnaround,
                                       &SecondaryUserApplication::Act,
                                       this,
                                       uint32_t{frame.decision.channel});
    }
}

void
SecondaryUserApplication::Act(uint32_t channel)
{
    m_source->Settle();
    if (Action key = m_role->Act(); key != SILENT)
    {
        m_attachment.mac->Transmit(key, channel, m_role->GetTransmission());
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
SecondaryUserApplication::Admit(const Frame& frame, const Transmission& transmission)
{
    if (!IsRunning() || !m_role->IsListening())
    {
        return DropReason::NOT_LISTENING;
    }
    m_source->Settle();
    bool paid =
        m_role->PayForReceiving(frame.key, transmission, frame.destination != BROADCAST_ADDRESS);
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
