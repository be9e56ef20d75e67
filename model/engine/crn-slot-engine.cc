// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-slot-engine.h"

namespace ns3::crn
{
SlotEngine::SlotEngine(Ptr<System> system)
    : m_system(system)
{
    LinkAdapter& adapter = *system->GetParts().adapter;
    adapter.meter = [busy = m_busy, links = adapter.links](uint16_t place, uint32_t channel) {
        return (*busy)[channel] * links->GetPrimarySnr(channel, place);
    };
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
        (*m_busy)[channel] = parts.primaries[channel]->Next();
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
        if (auto report = su.Sense((*m_busy)[su.GetChannel()] * parts.nominalSnrs[i]))
        {
            fusionCenter.Receive(su.GetAddress(), *report);
        }
    }
    m_holder = nullptr;
    if (!fusionCenter.PayForDeciding())
    {
        return;
    }
    const Decision& decision = fusionCenter.Decide(false);
    for (const auto& su : parts.sus)
    {
        m_holder = su->Hear(decision) ? PeekPointer(su) : m_holder;
    }
}

void
SlotEngine::DoAct()
{
    SlotRecord record;
    record.busy = record.active = (*m_busy)[m_system->GetParts().fusionCenter->GetChannel()];
    if (Action key = m_holder ? m_holder->Act() : SILENT; key != SILENT)
    {
        Send(*m_holder, key, record);
    }
    m_system->AbsorbRadio([this](uint16_t, uint32_t channel) { return (*m_busy)[channel]; });
    m_system->CloseSlot(record);
}

void
SlotEngine::Send(SecondaryUser& sender, Action key, SlotRecord& record)
{
    const System::Parts& parts = m_system->GetParts();
    FusionCenter& fusionCenter = *parts.fusionCenter;
    Links& links = *parts.adapter->links;
    const Transmission& transmission = sender.GetTransmission();
    const uint16_t address = sender.GetAddress();
    const uint32_t channel = fusionCenter.GetChannel();
    auto getSinr = [&](uint16_t from, uint16_t to, double power) {
        return power * links.GetSnr(from, to) / (1 + parts.adapter->meter(to, channel));
    };
    auto survives = [&](uint16_t place, double sinr) {
        return !parts.band->FindLoss(transmission,
                                     parts.band->Collides(parts.adapter->meter(place, channel)),
                                     sinr);
    };

    record.inr = record.busy * transmission.power * links.GetInr(address, channel);
    record.sinr = getSinr(address, FC_ADDRESS, transmission.power);
    record.eveSinr = getSinr(address, EAVESDROPPER, transmission.power);
    if (survives(EAVESDROPPER, record.eveSinr))
    {
        record.overheard = key;
        record.decrypted = IsBroken(key, parts.settings->eveBreaksBits);
    }
    auto& supply = fusionCenter.GetSupply();
    bool received = survives(FC_ADDRESS, record.sinr) &&
                    (!supply || supply->PayForReceiving(key, transmission, true));
    fusionCenter.NoteOutcome(received ? DataOutcome::RECEIVED : DataOutcome::UNCONFIRMED);
    if (received)
    {
        record.inr =
            std::max(record.inr,
                     record.busy * transmission.ackPower * links.GetInr(FC_ADDRESS, channel));
        if (survives(address, getSinr(FC_ADDRESS, address, transmission.ackPower)))
        {
            sender.NoteAck();
        }
    }
}
} // namespace ns3::crn
