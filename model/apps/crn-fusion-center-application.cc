// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-fusion-center-application.h"

#include "ns3/pointer.h"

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

FusionCenterApplication::FusionCenterApplication(const Parts& parts, Ptr<FusionCenter> role)
    : StationApplication(parts, SlotClock::DEADLINE),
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
    const Decision& decision = m_role->Decide(m_parts.mac->GetPendingBytes() > 0);
    m_parts.control->SendDecision(m_parts.clock->GetSlot(), decision);
    if (decision.grant == FC_ADDRESS)
    {
        const SlotTiming& timing = *m_parts.mac->GetLink()->timing;
        Time untilHeard =
            timing.GetControlAirtime(Frame::DECISION) + timing.GetLayout().controlDelay;
        TakeTurn(m_role->GetKey(), decision.channel, untilHeard + timing.GetLayout().turnaround);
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
