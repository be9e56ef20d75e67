// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-slot-clock.h"

#include "ns3/simulator.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(SlotClock);

TypeId
SlotClock::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::SlotClock").SetParent<Object>().SetGroupName("Crn");
    return tid;
}

SlotClock::SlotClock(Ptr<NetworkContext> context)
    : m_context(context),
      m_tick(MakeEvent(&SlotClock::Tick, this), false)
{
    const auto& layout = GetLayout();
    m_gaps = {layout.sensingEnd,
              layout.deadline - layout.sensingEnd,
              layout.slot - layout.deadline - TimeStep(1),
              TimeStep(1)};
}

void
SlotClock::DoDispose()
{
    m_tick->Cancel();
    Object::DoDispose();
}

void
SlotClock::SetListener(Phase phase, uint32_t place, SlotListener* listener)
{
    auto& listeners = m_listeners[phase];
    listeners.resize(std::max<size_t>(listeners.size(), place + 1));
    listeners[place] = listener;
}

void
SlotClock::Start()
{
    Simulator::ScheduleNow(m_tick);
}

void
SlotClock::StopAfter(uint64_t slots)
{
    m_slotLimit = slots;
}

void
SlotClock::Tick()
{
    if (m_phase == START)
    {
        if (m_slotsDone >= m_slotLimit)
        {
            return;
        }
        m_slotStart = Simulator::Now();
    }
    Simulator::Schedule(m_gaps[m_phase], m_tick);
    for (SlotListener* listener : m_listeners[m_phase])
    {
        if (listener)
        {
            listener->OnSlotPhase();
        }
    }
    if (m_phase == END)
    {
        ++m_slotsDone;
        ++m_context->slot;
    }
    m_phase = static_cast<Phase>((m_phase + 1) % PHASES);
}
} // namespace ns3::crn
