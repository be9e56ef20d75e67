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
SlotEngine::Run(uint64_t slots)
{
    m_system->Initialize();
    RunSlots(*m_system, slots);
}

void
RunSlots(System& system, uint64_t slots)
{
    const System::Parts& parts = system.GetParts();
    FusionCenter& fusionCenter = *parts.fusionCenter;
    std::array<bool, Settings::MAX_CHANNELS> busy{};
    for (uint64_t done = 0; done < slots; ++done)
    {
        for (size_t channel = 0; channel < parts.primaries.size(); ++channel)
        {
            busy[channel] = parts.primaries[channel]->Next();
        }
        for (size_t i = 0; i < parts.sus.size(); ++i)
        {
            SecondaryUser& su = *parts.sus[i];
            if (auto report =
                    su.Sense(busy[su.GetChannel()] * parts.nominalSnrs[i], parts.payloadBytes))
            {
                fusionCenter.Receive(su.GetAddress(), *report);
            }
        }
        const Decision& decision = fusionCenter.Decide(false);

        SlotRecord record;
        record.busy = record.active = busy[decision.channel];
        for (const auto& su : parts.sus)
        {
            if (Action key = su->Hear(decision); key != SILENT)
            {
                record.harmed = record.busy;
                fusionCenter.NoteOutcome(record.busy ? DataOutcome::UNCONFIRMED
                                                     : DataOutcome::RECEIVED);
                if (!record.busy)
                {
                    su->NoteAck();
                    record.overheard = key;
                    record.decrypted = KeyBits(key) <= parts.settings->eveBreaksBits;
                }
            }
        }
        system.CloseSlot(record);
    }
}
} // namespace ns3::crn
