// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-fusion-center.h"

#include "../base/crn-compat.h"

#include "ns3/crn-error.h"

#include "ns3/log.h"
#include "ns3/pointer.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <utility>

namespace ns3::crn
{
NS_LOG_COMPONENT_DEFINE("CrnFusionCenter");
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
            .AddAttribute("ChannelPolicy",
                          "Which channel to sense next: a TypeId, or one of highest-belief, fixed, "
                          "random, round-robin",
                          StringValue("highest-belief"),
                          Fixed(MakeStringAccessor(&FusionCenter::m_policyName)),
                          MakeStringChecker())
            .AddAttribute("Key",
                          "The key length of the fusion center's own frames",
                          EnumValue(AES256),
                          EnumAccessor(&FusionCenter::m_key),
                          MakeEnumChecker(AES128, "aes128", AES192, "aes192", AES256, "aes256"))
            .AddAttribute("Rule",
                          "The fusion rule",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&FusionCenter::m_rule),
                          MakePointerChecker<FusionRule>())
            .AddAttribute("Policy",
                          "The channel policy",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&FusionCenter::m_policy),
                          MakePointerChecker<ChannelPolicy>())
            .AddAttribute("Scheduler",
                          "What gives the turns",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&FusionCenter::m_scheduler),
                          MakePointerChecker<Scheduler>())
            .AddTraceSource("Decision",
                            "The reports that arrived, and the global decision",
                            MakeTraceSourceAccessor(&FusionCenter::m_decisionTrace),
                            "ns3::crn::FusionCenter::DecisionCallback");
    return tid;
}

void
FusionCenter::Equip(std::vector<Ptr<FusionRule>> rules,
                    Ptr<ChannelPolicy> policy,
                    Ptr<Scheduler> scheduler,
                    uint32_t channels)
{
    m_rules = std::move(rules);
    m_rule = m_rules.at(0);
    m_policy = policy;
    m_scheduler = scheduler;
    m_channels = channels;
    LockAttributes();
}

void
FusionCenter::Configure(uint32_t sus, const std::vector<MarkovChain>& chains, uint64_t firstSlot)
{
    NS_ASSERT(chains.size() == m_channels);
    m_policy->Configure(chains, firstSlot);
    m_scheduler->Configure(sus);
    m_scheduler->LockAttributes();
    m_reports.slot = m_requests.slot = firstSlot;
    m_reports.values.assign(sus, NO_REPORT);
}

void
FusionCenter::GrantBusySlots()
{
    m_grantsBusySlots = true;
}

void
FusionCenter::SetSupply(const PowerSupply& supply)
{
    m_supply = supply;
}

bool
FusionCenter::PayForDeciding()
{
    if (!m_supply)
    {
        return true;
    }
    bool paid = m_supply->battery->Spend(Ledger::REPORTING,
                                         m_supply->GetNj(CostModel::LISTEN) +
                                             m_supply->GetNj(CostModel::REPORT));
    m_supply->sendingSeconds = paid * m_supply->costs->GetTimes().controlFrame;
    return paid;
}

const Decision&
FusionCenter::Decide(bool hasData)
{
    if (hasData)
    {
        m_requests.addresses.push_back(FC_ADDRESS);
    }
    m_scheduler->NoteRequests(m_requests);
    Decision& decision = m_decision.emplace();
    decision.verdict = GetPresentRule().Fuse(m_reports);
    decision.grant = decision.verdict.busy && !m_grantsBusySlots ? NOBODY : Grant();
    decision.channel = m_reports.channel;
    decision.nextChannel = m_channels > 1 ? ChooseChannel(decision.verdict) : 0;
    m_decisionTrace(m_reports, decision);
    return decision;
}

bool
FusionCenter::IsAsking(uint16_t address) const
{
    const auto& asking = m_requests.addresses;
    return std::find(asking.begin(), asking.end(), address) != asking.end();
}

uint16_t
FusionCenter::Grant()
{
    if (m_holder != NOBODY)
    {
        if (m_framesOfHolder < m_burst && IsAsking(m_holder))
        {
            return m_holder;
        }
        EndTurn();
    }
    m_holder = m_scheduler->Grant(m_requests);
    if (m_holder != NOBODY && !IsAsking(m_holder))
    {
        Fail(m_scheduler->GetInstanceTypeId().GetName(),
             " granted the channel to ",
             m_holder,
             ", who did not ask for it");
    }
    return m_holder;
}

void
FusionCenter::EndTurn()
{
    m_scheduler->EndTurn(std::exchange(m_holder, NOBODY));
    m_framesOfHolder = 0;
}

uint8_t
FusionCenter::ChooseChannel(const Verdict& verdict)
{
    uint32_t next = m_policy->Next(m_reports.channel, m_reports.slot, verdict);
    if (next >= m_channels)
    {
        Fail(m_policy->GetInstanceTypeId().GetName(),
             " chose channel ",
             next,
             "; they run from 0 to ",
             m_channels - 1);
    }
    NS_LOG_LOGIC("slot " << m_reports.slot << ": channel " << next << " is next");
    return next;
}

void
FusionCenter::EndSlot()
{
    if (m_decision)
    {
        GetPresentRule().NotifyOutcome(m_reports.channel, m_outcome);
        if (m_decision->grant != NOBODY &&
            (m_outcome == DataOutcome::NOT_SENT || ++m_framesOfHolder >= m_burst))
        {
            EndTurn();
        }
        m_reports.channel = m_decision->nextChannel;
    }
    if (m_supply)
    {
        m_supply->battery->Drain(m_supply->GetNj(CostModel::SLEEP));
        m_supply->battery->Recharge();
    }
    m_decision.reset();
    m_outcome = DataOutcome::NOT_SENT;
    m_requests.slot = ++m_reports.slot;
    m_requests.addresses.clear();
    m_reports.count = 0;
    std::fill(m_reports.values.begin(), m_reports.values.end(), NO_REPORT);
}

Ptr<FusionRule>
FusionCenter::GetRule(uint32_t channel) const
{
    return m_rules[m_rules.size() > 1 ? channel : 0];
}

FusionRule&
FusionCenter::GetPresentRule() const
{
    return *m_rules[m_rules.size() > 1 ? m_reports.channel : 0];
}

const std::vector<Ptr<FusionRule>>&
FusionCenter::GetRules() const
{
    return m_rules;
}

Ptr<ChannelPolicy>
FusionCenter::GetPolicy() const
{
    return m_policy;
}

Ptr<Scheduler>
FusionCenter::GetScheduler() const
{
    return m_scheduler;
}

const std::string&
FusionCenter::GetPolicyName() const
{
    return m_policyName;
}

bool
FusionCenter::Ignores(const std::string& attribute) const
{
    return attribute == "ChannelPolicy" && m_channels == 1;
}
} // namespace ns3::crn
