// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-metrics.h"

namespace ns3::crn
{
namespace
{
void
CountFrame(const SlotRecord& record, FrameCounts& counts)
{
    counts.harmedSlots += record.harmed;
    counts.sent[record.key] += record.key != SILENT;
    counts.overheard[record.overheard] += record.overheard != SILENT;
    counts.decrypted += record.decrypted;
    counts.worstInr = std::max(counts.worstInr, record.inr);
    if (record.key != SILENT)
    {
        counts.lostAcks += record.ackLost;
        counts.linkOutages += record.linkOutage;
        counts.secrecyOutages += record.secrecyOutage;
        counts.secrecyTrials += !std::isnan(record.eveSinr);
        counts.longestFrames += record.payloadBytes == Frame::MAX_PAYLOAD_BYTES;
    }
    if (record.acked)
    {
        ++counts.acked[record.key];
        counts.ackedBytes += record.payloadBytes;
    }
}

Ledger
Since(const Ledger& start, Ledger now)
{
    now.initial = start.remaining;
    now.harvested -= start.harvested;
    now.overflow -= start.overflow;
    for (size_t use = 0; use < Ledger::USES; ++use)
    {
        now.spent[use] -= start.spent[use];
    }
    return now;
}

Ledger
GetFusionCenterLedger(const System& system)
{
    const auto& supply = system.GetParts().fusionCenter->GetSupply();
    return supply ? supply->battery->GetLedger() : Ledger();
}
} // namespace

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
        m_summary.starvedSlots.push_back(su->GetStarvedSlots());
    }
    m_summary.fusionCenterLedger = GetFusionCenterLedger(*m_system);
    m_summary.places.resize(m_summary.ledgers.size());
    m_summary.framesBySu.resize(m_summary.ledgers.size());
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
    CountFrame(record, counts);
    if (const auto& decision = record.decision)
    {
        counts.decisions[record.busy][decision->verdict.busy] += !record.blind;
        counts.blindSlots += record.blind;
        counts.shortHandedSlots += !record.blind && record.absentSus > 0;
        counts.declaredIdleSlots += !decision->verdict.busy;
        counts.reports += record.reports;
        for (size_t su = 0; su < record.places.size(); ++su)
        {
            const auto& [busy, saidBusy] = record.places[su];
            counts.places[su].own[busy][saidBusy.value_or(false)] += saidBusy.has_value();
            counts.places[su].fused[busy][decision->verdict.busy] += !record.blind;
        }
        counts.handoffs += decision->nextChannel != record.channel;
        if (decision->grant != NOBODY && decision->grant != FC_ADDRESS)
        {
            CountFrame(record, counts.framesBySu[decision->grant - 1]);
        }
    }
}

Summary
Metrics::Summarize() const
{
    Summary summary = m_summary;
    for (size_t i = 0; i < summary.ledgers.size(); ++i)
    {
        if (m_system->GetParts().sus[i]->GetAgent())
        {
            summary.ackedByTransmitter.push_back(summary.framesBySu[i].GetAcked());
        }
        const SecondaryUser& su = *m_system->GetParts().sus[i];
        summary.ledgers[i] = Since(m_summary.ledgers[i], su.GetBattery()->GetLedger());
        summary.starvedSlots[i] = su.GetStarvedSlots() - m_summary.starvedSlots[i];
    }
    summary.fusionCenterLedger =
        Since(m_summary.fusionCenterLedger, GetFusionCenterLedger(*m_system));
    return summary;
}
} // namespace ns3::crn
