// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-system.h"

#include "ns3/crn-pretraining.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(System);

TypeId
System::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::System")
                            .SetParent<Object>()
                            .SetGroupName("Crn")
                            .AddTraceSource("Slot",
                                            "What happened in a slot, after its harvest",
                                            MakeTraceSourceAccessor(&System::m_slotTrace),
                                            "ns3::crn::System::SlotCallback");
    return tid;
}

System::System(Parts parts)
    : m_parts(std::move(parts)),
      m_slot(m_parts.settings->firstSlot)
{
}

int64_t
System::AssignStreams(int64_t first)
{
    int64_t stream = first + RADIO_STREAMS;
    m_parts.fusionCenter->GetRandom().SetStream(stream++);
    m_parts.fusionCenter->GetRule()->GetRandom().SetStream(stream++);
    for (size_t channel = 0; channel < m_parts.primaries.size(); ++channel)
    {
        m_parts.primaries[channel]->GetRandom().SetStream(stream + channel);
    }
    stream += Settings::MAX_CHANNELS;
    for (const auto& su : m_parts.sus)
    {
        su->GetBattery()->GetHarvest()->GetRandom().SetStream(stream++);
        su->GetSensingRandom().SetStream(stream++);
        su->GetBehaviourRandom().SetStream(stream++);
        if (su->GetAgent())
        {
            su->GetAgent()->GetRandom().SetStream(stream);
        }
        ++stream;
    }
    return stream - first;
}

void
System::EstimateSnrs(const std::vector<double>& snrs)
{
    if (m_parts.assumedSnrs.empty())
    {
        m_parts.assumedSnrs = snrs;
    }
}

void
System::ExpectSlots(uint64_t slots) const
{
    for (const auto& su : m_parts.sus)
    {
        su->GetBattery()->GetHarvest()->ExpectSlots(slots);
    }
    m_parts.sus[0]->GetBattery()->GetHarvest()->CheckLasts(slots);
    m_parts.primaries[0]->CheckLasts(slots);
}

void
System::DoInitialize()
{
    const Settings& settings = *m_parts.settings;
    TrainingSetup training{settings.GetTrainingRun(), settings.modelCache};
    Ptr<FusionRule> rule = m_parts.fusionCenter->GetRule();
    rule->Configure({m_parts.detector,
                     static_cast<uint32_t>(m_parts.sus.size()),
                     settings.channels,
                     m_parts.assumedSnrs,
                     m_parts.sleepRates,
                     training});

    AgentContext context;
    context.sensing = rule->GetOperatingPoint();
    context.training = training;
    for (const auto& su : m_parts.sus)
    {
        if (const Ptr<Agent>& agent = su->GetAgent())
        {
            const Battery& battery = *su->GetBattery();
            context.capacity = battery.GetCapacityNj() / battery.GetPacketNj();
            context.sensingCost = su->GetMeanSensingNj() / battery.GetPacketNj();
            context.costs = su->GetCosts(m_parts.payloadBytes);
            context.chain = agent->Assume(m_parts.primaries[0]->GetChain());
            context.harvest = battery.GetHarvest();
            if (!context.first)
            {
                OfferPretraining(context, m_parts);
            }
            agent->Configure(context);
            context.first = m_parts.sus[0]->GetAgent();
        }
    }
}

void
System::CloseSlot(SlotRecord& record)
{
    FusionCenter& fusionCenter = *m_parts.fusionCenter;
    record.slot = m_slot++;
    record.channel = fusionCenter.GetChannel();
    record.decision = fusionCenter.GetDecision();
    if (record.decision && record.decision->grant != NOBODY && record.decision->grant != FC_ADDRESS)
    {
        const SecondaryUser& holder = *m_parts.sus[record.decision->grant - 1];
        record.key = holder.GetExperience().action;
        record.acked = holder.GetExperience().reward > 0;
        record.payloadBytes = holder.GetPayloadBytes();
    }
    fusionCenter.EndSlot();
    for (const auto& su : m_parts.sus)
    {
        su->EndSlot();
    }
    m_slotTrace(record);
}
} // namespace ns3::crn
