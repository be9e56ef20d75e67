// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FUSION_CENTER_H
#define CRN_FUSION_CENTER_H

#include "ns3/crn-channel-policy.h"
#include "ns3/crn-grant-queue.h"

#include "ns3/traced-callback.h"

namespace ns3::crn
{
/// What the fusion center does in a slot, for either engine: Receive, Decide, EndSlot.
class FusionCenter : public Object
{
  public:
    using DecisionCallback = void (*)(const Reports& reports, const Decision& decision);

    static TypeId GetTypeId();

    /// @param chains one for each channel
    void Configure(Ptr<FusionRule> rule,
                   uint32_t sus,
                   const std::vector<MarkovChain>& chains,
                   uint64_t firstSlot);

    void Receive(uint16_t source, const Report& report)
    {
        // An SU that missed a handoff has sensed another channel.
        if (report.channel != m_reports.channel)
        {
            return;
        }
        m_reports.values[source - 1] = report.value;
        m_reports.count += report.value != NO_REPORT;
        if (report.request)
        {
            m_grants.Request(source, m_reports.slot);
        }
    }

    /// @param hasData the fusion center asks for the channel itself
    const Decision& Decide(bool hasData);

    void NoteOutcome(DataOutcome outcome)
    {
        m_outcome = outcome;
    }

    void EndSlot();

    /// Of this slot, once it is made.
    const std::optional<Decision>& GetDecision() const
    {
        return m_decision;
    }

    uint32_t GetChannel() const
    {
        return m_reports.channel;
    }

    const Ptr<FusionRule>& GetRule() const
    {
        return m_rule;
    }

    /// For the frames that the fusion center sends.
    Action GetKey() const
    {
        return m_key;
    }

    RandomStream& GetRandom()
    {
        return m_random;
    }

  private:
    uint32_t m_burst;
    ChannelPolicy::Kind m_policyKind;
    Action m_key;

    Ptr<FusionRule> m_rule;
    GrantQueue m_grants;
    ChannelPolicy m_policy;
    RandomStream m_random;

    Reports m_reports;
    std::optional<Decision> m_decision;
    DataOutcome m_outcome = DataOutcome::NOT_SENT;
    TracedCallback<const Reports&, const Decision&> m_decisionTrace;
};
} // namespace ns3::crn

#endif // CRN_FUSION_CENTER_H
