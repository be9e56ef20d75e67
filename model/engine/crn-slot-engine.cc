// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-slot-engine.h"

namespace ns3::crn
{
SlotEngine::SlotEngine(Ptr<System> system)
    : m_system(system)
{
}

Ptr<System>
SlotEngine::GetSystem() const
{
    return m_system;
}

void
SlotEngine::DoRun(uint64_t slots)
{
    m_system->Initialize();
    for (uint64_t done = 0; done < slots; ++done)
    {
        BeginSlot();
        DoObserve();
        DoAct();
    }
}

void
SlotEngine::DoBegin()
{
    m_system->Initialize();
    BeginSlot();
}

void
SlotEngine::BeginSlot()
{
    const System::Parts& parts = m_system->GetParts();
    for (size_t channel = 0; channel < parts.primaries.size(); ++channel)
    {
        m_busy[channel] = parts.primaries[channel]->Next();
    }
    for (const auto& su : parts.sus)
    {
        su->Begin(parts.payloadBytes);
    }
}

void
SlotEngine::DoObserve()
{
    const System::Parts& parts = m_system->GetParts();
    FusionCenter& fusionCenter = *parts.fusionCenter;
    for (size_t i = 0; i < parts.sus.size(); ++i)
    {
        SecondaryUser& su = *parts.sus[i];
        if (auto report = su.Sense(m_busy[su.GetChannel()] * parts.nominalSnrs[i]))
        {
            fusionCenter.Receive(su.GetAddress(), *report);
        }
    }
    const Decision& decision = fusionCenter.Decide(false);
    m_holder = nullptr;
    for (const auto& su : parts.sus)
    {
        m_holder = su->Hear(decision) ? PeekPointer(su) : m_holder;
    }
}

void
SlotEngine::DoAct()
{
    SlotRecord record;
    record.busy = record.active = m_busy[m_system->GetParts().fusionCenter->GetChannel()];
    if (Action key = m_holder ? m_holder->Act() : SILENT; key != SILENT)
    {
        Send(*m_holder, key, record);
    }
    m_system->CloseSlot(record);
}

void
SlotEngine::Send(SecondaryUser& sender, Action key, SlotRecord& record)
{
    const System::Parts& parts = m_system->GetParts();
    auto survives = [&](double primarySnr) {
        return !parts.band->FindLoss(record.busy,
                                     parts.band->GetLinkSnr(),
                                     record.busy * primarySnr);
    };
    record.harmed = record.busy;
    bool received = survives(m_system->GetMeanSnr()); // by the FC, and by the eavesdropper
    parts.fusionCenter->NoteOutcome(received ? DataOutcome::RECEIVED : DataOutcome::UNCONFIRMED);
    if (received)
    {
        record.overheard = key;
        record.decrypted = IsBroken(key, parts.settings->eveBreaksBits);
        if (survives(parts.nominalSnrs[sender.GetAddress() - 1]))
        {
            sender.NoteAck();
        }
    }
}
} // namespace ns3::crn
