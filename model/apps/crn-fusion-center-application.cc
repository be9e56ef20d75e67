// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-fusion-center-application.h"

#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(FusionCenterApplication);

TypeId
FusionCenterApplication::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::FusionCenterApplication")
                            .SetParent<StationApplication>()
                            .SetGroupName("Crn")
                            .AddAttribute("Role",
                                          "What the FC decides, and its trace sources",
                                          TypeId::ATTR_GET,
                                          PointerValue(),
                                          MakePointerAccessor(&FusionCenterApplication::GetRole),
                                          MakePointerChecker<FusionCenter>());
    return tid;
}

FusionCenterApplication::FusionCenterApplication(const Attachment& attachment,
                                                 Ptr<FusionCenter> role,
                                                 Ptr<LinkControl> links)
    : StationApplication(attachment, SlotClock::DEADLINE),
      m_role(role),
      m_links(links)
{
}

Ptr<FusionCenter>
FusionCenterApplication::GetRole() const
{
    return m_role;
}

void
FusionCenterApplication::ReceiveControl(const Frame& frame)
{
    m_role->Receive(frame.source, frame.report);
}

void
FusionCenterApplication::OnSlotPhase()
{
    if (!m_role->PayForDeciding())
    {
        return;
    }
    const Decision& decision = m_role->Decide(m_attachment.mac->GetPendingBytes() > 0);
    m_attachment.control->SendDecision(m_attachment.clock->GetSlot(), decision);
    if (decision.grant == FC_ADDRESS)
    {
        const auto& layout = m_attachment.clock->GetLayout();
        Simulator::ScheduleWithContext(GetNode()->GetId(),
                                       layout.dataStart - layout.deadline,
                                       &FusionCenterApplication::Send,
                                       this);
    }
}

void
FusionCenterApplication::Send()
{
    Mac& mac = *m_attachment.mac;
    const Decision& decision = *m_role->GetDecision();
    const Transmission transmission =
        m_links->Plan(FC_ADDRESS, mac.GetPendingDestination(), decision, mac.GetPendingBytes(), 1);
    if (auto& supply = m_role->GetSupply();
        supply ? supply->PayForSending(m_role->GetKey(), transmission) : transmission.fits)
    {
        m_role->NoteOutcome(DataOutcome::UNCONFIRMED);
        mac.Transmit(m_role->GetKey(), decision.channel, transmission);
    }
}

std::optional<DropReason>
FusionCenterApplication::Refuse(uint32_t) const
{
    return std::nullopt;
}

std::optional<DropReason>
FusionCenterApplication::Admit(const Frame& frame, const Transmission& transmission)
{
    if (!IsRunning())
    {
        return DropReason::NOT_LISTENING;
    }
    if (auto& supply = m_role->GetSupply();
        supply && !supply->PayForReceiving(frame.key, transmission, true))
    {
        m_role->NoteOutcome(DataOutcome::UNCONFIRMED);
        return DropReason::NO_ENERGY;
    }
    return std::nullopt;
}

void
FusionCenterApplication::NoteDataOutcome(DataOutcome outcome)
{
    m_role->NoteOutcome(outcome);
}

void
FusionCenterApplication::NoteAck()
{
    m_role->NoteOutcome(DataOutcome::RECEIVED);
}
} // namespace ns3::crn
