// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-fusion-center.h"

#include "ns3/crn-compat.h"

#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(FusionCenter);

TypeId
FusionCenter::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::FusionCenter")
            .SetParent<Object>()
            .SetGroupName("Crn")
            .AddConstructor<FusionCenter>()
            .AddAttribute("Burst",
                          "Frames for which a holder keeps the channel",
                          UintegerValue(1),
                          MakeUintegerAccessor(&FusionCenter::m_burst),
                          MakeUintegerChecker<uint32_t>(1, 1000000))
            .AddAttribute(
                "ChannelPolicy",
                "Which channel to sense next: fixed, random, round-robin or highest-belief",
                EnumValue(ChannelPolicy::HIGHEST_BELIEF),
                EnumAccessor(&FusionCenter::m_policyKind),
                MakeEnumChecker(ChannelPolicy::HIGHEST_BELIEF,
                                "highest-belief",
                                ChannelPolicy::FIXED,
                                "fixed",
                                ChannelPolicy::RANDOM,
                                "random",
                                ChannelPolicy::ROUND_ROBIN,
                                "round-robin"))
            .AddAttribute("Key",
                          "The key length of the fusion center's own frames",
                          EnumValue(AES256),
                          EnumAccessor(&FusionCenter::m_key),
                          MakeEnumChecker(AES128, "aes128", AES192, "aes192", AES256, "aes256"))
            .AddTraceSource("Decision",
                            "The reports that arrived, and the global decision",
                            MakeTraceSourceAccessor(&FusionCenter::m_decisionTrace),
                            "ns3::crn::FusionCenter::DecisionCallback");
    return tid;
}

void
FusionCenter::Configure(Ptr<FusionRule> rule,
                        uint32_t sus,
                        const std::vector<MarkovChain>& chains,
                        uint64_t firstSlot)
{
    m_rule = rule;
    m_grants = GrantQueue(sus + 1, m_burst);
    m_policy = ChannelPolicy(m_policyKind, chains, firstSlot);
    m_reports.slot = firstSlot;
    m_reports.values.assign(sus, NO_REPORT);
}

const Decision&
FusionCenter::Decide(bool hasData)
{
    if (hasData)
    {
        m_grants.Request(FC_ADDRESS, m_reports.slot);
    }
    Decision& decision = m_decision.emplace();
    decision.verdict = m_rule->Fuse(m_reports);
    decision.grant = decision.verdict.busy ? NOBODY : m_grants.Grant(m_reports.slot);
    decision.channel = m_reports.channel;
    decision.nextChannel =
        m_policy.Next(m_reports.channel, m_reports.slot, decision.verdict, m_random);
    m_decisionTrace(m_reports, decision);
    return decision;
}

void
FusionCenter::EndSlot()
{
    if (m_decision)
    {
        m_rule->NotifyOutcome(m_reports.channel, m_outcome);
        if (m_decision->grant != NOBODY)
        {
            m_grants.Settle(m_outcome != DataOutcome::NOT_SENT);
        }
        m_reports.channel = m_decision->nextChannel;
    }
    m_decision.reset();
    m_outcome = DataOutcome::NOT_SENT;
    ++m_reports.slot;
    m_reports.count = 0;
    std::fill(m_reports.values.begin(), m_reports.values.end(), NO_REPORT);
}
} // namespace ns3::crn
