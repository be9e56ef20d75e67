// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-secondary-user.h"

namespace ns3::crn
{
namespace
{
/// A frame can be lost on an idle channel, and Bayes' rule never moves a belief of exactly 0 or 1.
constexpr double DOUBT = 1e-6;
} // namespace

NS_OBJECT_ENSURE_REGISTERED(SecondaryUser);

TypeId
SecondaryUser::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::SecondaryUser")
            .SetParent<Object>()
            .SetGroupName("Crn")
            .AddTraceSource("Report",
                            "The local decision and request, as sent",
                            MakeTraceSourceAccessor(&SecondaryUser::m_reportTrace),
                            "ns3::crn::SecondaryUser::ReportCallback")
            .AddTraceSource("Belief",
                            "The probability that the channel is idle, after the FC's decision",
                            MakeTraceSourceAccessor(&SecondaryUser::m_beliefTrace),
                            "ns3::crn::SecondaryUser::ValueCallback")
            .AddTraceSource("Action",
                            "What the agent did with a grant",
                            MakeTraceSourceAccessor(&SecondaryUser::m_actionTrace),
                            "ns3::crn::SecondaryUser::ActionCallback")
            .AddTraceSource("Reward",
                            "The security level of an acknowledged frame",
                            MakeTraceSourceAccessor(&SecondaryUser::m_rewardTrace),
                            "ns3::crn::SecondaryUser::ValueCallback")
            .AddTraceSource("Battery",
                            "Energy packets at the end of each slot",
                            MakeTraceSourceAccessor(&SecondaryUser::m_batteryTrace),
                            "ns3::crn::SecondaryUser::ValueCallback")
            .AddTraceSource("Starved",
                            "The SU would have sensed, but could not pay",
                            MakeTraceSourceAccessor(&SecondaryUser::m_starvedTrace),
                            "ns3::crn::SecondaryUser::EventCallback");
    return tid;
}

SecondaryUser::SecondaryUser(const Parts& parts)
    : m_address(parts.address),
      m_reportBits(parts.detector->GetReportBits()),
      m_sensor(parts.detector),
      m_battery(parts.battery),
      m_costs(parts.costs),
      m_agent(parts.agent),
      m_belief(parts.chains, parts.firstSlot),
      m_sleepRate(parts.sleepRate),
      m_falsifier(parts.falsifier),
      m_sensingNj(m_costs->GetNj(EnergyCosts::SENSE)),
      m_reportNj(m_costs->GetNj(EnergyCosts::REPORT)),
      m_slot(parts.firstSlot)
{
}

double
SecondaryUser::GetSendingNj(Action key, uint32_t bytes) const
{
    return m_costs->GetNj(EnergyCosts::ENCRYPT, key, bytes) +
           m_costs->GetNj(EnergyCosts::TRANSMIT, key, bytes);
}

std::array<double, ACTIONS>
SecondaryUser::GetCosts(uint32_t bytes) const
{
    std::array<double, ACTIONS> costs{};
    for (Action key : KEY_LENGTHS)
    {
        costs[key] = GetSendingNj(key, bytes) / m_battery->GetPacketNj();
    }
    return costs;
}

bool
SecondaryUser::CanEverSend(uint32_t bytes) const
{
    double beforeNj =
        m_sleepRate > 0 ? m_costs->GetNj(EnergyCosts::REQUEST) : m_sensingNj + m_reportNj;
    double energy = (m_battery->GetCapacityNj() - beforeNj) / m_battery->GetPacketNj();
    return m_agent && m_agent->Requests({energy, 1, GetCosts(bytes)});
}

bool
SecondaryUser::Retune()
{
    if (m_tuned != m_channel &&
        m_battery->Spend(Ledger::OTHER, m_costs->GetNj(EnergyCosts::HANDOFF)))
    {
        m_tuned = m_channel;
    }
    return m_tuned == m_channel;
}

std::optional<Report>
SecondaryUser::Sense(double snr, uint32_t pendingBytes)
{
    Situation& situation = m_now.situation;
    bool hasData = m_agent && pendingBytes > 0;
    if (m_agent)
    {
        situation.energy = GetLevel();
        situation.idle = m_now.priorIdle = m_belief.Get(m_channel, m_slot);
    }
    if (hasData && pendingBytes != m_costedBytes)
    {
        situation.costs = GetCosts(pendingBytes);
        m_costedBytes = pendingBytes;
    }
    if (hasData && m_agent->Sleeps(situation))
    {
        return std::nullopt;
    }

    Report report{NO_REPORT, m_reportBits, m_channel, false};
    if (m_sleepRate == 0 || m_behaviourRandom.Uniform() >= m_sleepRate)
    {
        if (!Retune() || m_battery->GetAvailableNj() < m_sensingNj + m_reportNj)
        {
            m_starvedTrace();
            return std::nullopt;
        }
        m_battery->Spend(Ledger::SENSING, m_sensingNj);
        report.value = m_falsifier.Apply(m_sensor.Sense(snr, m_sensingRandom),
                                         m_reportBits,
                                         m_behaviourRandom);
    }
    else if (hasData && !Retune())
    {
        return std::nullopt;
    }
    m_listening = true;

    bool alone = report.value == NO_REPORT;
    double frameNj = alone ? m_costs->GetNj(EnergyCosts::REQUEST) : m_reportNj;
    if (hasData)
    {
        situation.energy = (m_battery->GetAvailableNj() - frameNj) / m_battery->GetPacketNj();
        report.request = m_agent->Requests(situation);
    }
    if ((alone && !report.request) || !m_battery->Spend(Ledger::REPORTING, frameNj))
    {
        return std::nullopt;
    }
    m_now.requested = report.request;
    m_reportTrace(report);
    return report;
}

Action
SecondaryUser::Hear(const Decision& decision)
{
    if (!m_listening)
    {
        return SILENT;
    }
    m_channel = decision.nextChannel;
    m_now.heard = true;
    if (!m_agent)
    {
        return SILENT;
    }
    Situation& situation = m_now.situation;
    m_now.verdict = decision.verdict;
    situation.energy = GetLevel();
    situation.idle = decision.verdict.UpdateBelief(m_belief.Get(decision.channel, m_slot));
    m_belief.Set(decision.channel, m_slot, situation.idle);
    m_beliefTrace(situation.idle);
    if (decision.grant != m_address || !m_now.requested)
    {
        return SILENT;
    }

    m_now.granted = true;
    Action action = m_agent->Choose(situation);
    if (action != SILENT && GetSendingNj(action, m_costedBytes) <= m_battery->GetAvailableNj())
    {
        m_battery->Spend(Ledger::ENCRYPTION,
                         m_costs->GetNj(EnergyCosts::ENCRYPT, action, m_costedBytes));
        m_battery->Spend(Ledger::TRANSMISSION,
                         m_costs->GetNj(EnergyCosts::TRANSMIT, action, m_costedBytes));
        m_now.action = action;
        m_belief.Set(m_tuned, m_slot, DOUBT); // Eq. 26, until an ACK says otherwise
    }
    m_actionTrace(m_now.action);
    return m_now.action;
}

void
SecondaryUser::NoteAck()
{
    m_belief.Set(m_tuned, m_slot, 1 - DOUBT); // Eq. 27
    m_now.reward = SecurityLevel(m_now.action);
    m_rewardTrace(m_now.reward);
}

bool
SecondaryUser::PayForReceiving(Action key, uint32_t bytes, bool acknowledged)
{
    constexpr uint32_t ACK_BYTES = Frame::GetEncodedSize(Frame::ACK) - Frame::COMMON_BYTES;
    double decryptNj = m_costs->GetNj(EnergyCosts::ENCRYPT, key, bytes);
    double ackNj = acknowledged ? m_costs->GetNj(EnergyCosts::TRANSMIT, key, ACK_BYTES) : 0;
    return decryptNj + ackNj <= m_battery->GetAvailableNj() &&
           m_battery->Spend(Ledger::ENCRYPTION, decryptNj) &&
           m_battery->Spend(Ledger::TRANSMISSION, ackNj);
}

void
SecondaryUser::EndSlot()
{
    m_now.harvest = m_battery->Recharge();
    if (m_agent)
    {
        m_agent->Learn(m_now);
    }
    m_batteryTrace(GetLevel());
    m_listening = m_now.heard = m_now.requested = m_now.granted = false;
    m_now.action = SILENT;
    m_now.reward = 0;
    ++m_slot;
}
} // namespace ns3::crn
