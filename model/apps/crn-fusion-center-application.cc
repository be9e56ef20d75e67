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
                                                 Ptr<FusionCenter> role)
    : StationApplication(attachment, SlotClock::DEADLINE),
      m_role(role)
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
    const Decision& decision = m_role->Decide(m_attachment.mac->GetPendingBytes() > 0);
    m_attachment.control->SendDecision(m_attachment.clock->GetSlot(), decision);
    if (decision.grant == FC_ADDRESS)
    {
        const auto& layout = m_attachment.clock->GetLayout();
        Simulator::ScheduleWithContext(GetNode()->GetId(),
                                       layout.dataStart - layout.deadline,
                                       &Mac::Transmit,
                                       PeekPointer(m_attachment.mac),
                                       m_role->GetKey(),
                                       uint32_t{decision.channel});
        m_role->NoteOutcome(DataOutcome::UNCONFIRMED);
    }
}

std::optional<DropReason>
FusionCenterApplication::Refuse(uint32_t) const
{
    return std::nullopt;
}

std::optional<DropReason>
FusionCenterApplication::Admit(const Frame&)
{
    return IsRunning() ? std::nullopt : std::optional(DropReason::NOT_LISTENING);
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
