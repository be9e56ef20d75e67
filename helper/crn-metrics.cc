// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-metrics.h"

namespace ns3::crn
{
Metrics::Metrics(Ptr<System> system, uint64_t warmup)
    : m_system(system),
      m_warmupLeft(warmup)
{
    Restart();
    m_system->TraceConnectWithoutContext("Slot", MakeCallback(&Metrics::Count, this));
}

Metrics::Metrics(Ptr<Network> network, uint64_t warmup)
    : Metrics(network->GetSystem(), warmup)
{
}

Metrics::Metrics(const SlotEngine& engine, uint64_t warmup)
    : Metrics(engine.GetSystem(), warmup)
{
}

Metrics::~Metrics()
{
    m_system->TraceDisconnectWithoutContext("Slot", MakeCallback(&Metrics::Count, this));
}

void
Metrics::Restart()
{
    m_summary = {};
    m_summary.slotSeconds = m_system->GetParts().timing->GetLayout().slot.GetSeconds();
    for (const auto& su : m_system->GetParts().sus)
    {
        m_summary.ledgers.push_back(su->GetBattery()->GetLedger());
        if (su->GetAgent())
        {
            m_summary.ackedByTransmitter.push_back(0);
        }
    }
}

void
Metrics::Count(const SlotRecord& record)
{
    if (m_warmupLeft > 0)
    {
        if (--m_warmupLeft == 0)
        {
            Restart();
        }
        return;
    }
    Summary& counts = m_summary;
    ++counts.slots;
    counts.activeSlots += record.active;
    counts.harmedSlots += record.harmed;
    counts.sent[record.key] += record.key != SILENT;
    counts.overheard[record.overheard] += record.overheard != SILENT;
    counts.decrypted += record.decrypted;
    if (record.decision)
    {
        ++counts.decisions[record.busy][record.decision->verdict.busy];
        counts.handoffs += record.decision->nextChannel != record.channel;
    }
    if (record.acked)
    {
        ++counts.acked[record.key];
        ++counts.ackedByTransmitter[record.decision->grant - 1];
        counts.ackedBytes += record.payloadBytes;
    }
}

Summary
Metrics::Summarize() const
{
    Summary summary = m_summary;
    for (size_t i = 0; i < summary.ledgers.size(); ++i)
    {
        const Ledger& start = m_summary.ledgers[i];
        Ledger& ledger = summary.ledgers[i] =
            m_system->GetParts().sus[i]->GetBattery()->GetLedger();
        ledger.initial = start.remaining;
        ledger.harvested -= start.harvested;
        ledger.overflow -= start.overflow;
        for (size_t use = 0; use < Ledger::USES; ++use)
        {
            ledger.spent[use] -= start.spent[use];
        }
    }
    return summary;
}
} // namespace ns3::crn
