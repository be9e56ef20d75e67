// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FUSION_CENTER_H
#define CRN_FUSION_CENTER_H

#include "ns3/crn-channel-policy.h"
#include "ns3/crn-power-supply.h"
#include "ns3/crn-scheduler.h"

#include "ns3/traced-callback.h"

namespace ns3::crn
{
/// \ingroup crn
/// What the fusion center does in a slot, for either engine: Receive, Decide, EndSlot.
class FusionCenter : public Object, public Configurable
{
  public:
    using DecisionCallback = void (*)(const Reports& reports, const Decision& decision);

    static TypeId GetTypeId();

    /// @param rules one for all channels, or one for each
    void Equip(std::vector<Ptr<FusionRule>> rules,
               Ptr<ChannelPolicy> policy,
               Ptr<Scheduler> scheduler,
               uint32_t channels);

    /// Grants slots that it declares busy too, for frames that keep a limit on interference.
    void GrantBusySlots();

    /// Takes it off the mains.
    void SetSupply(const PowerSupply& supply);

    /// Nothing on the mains.
    std::optional<PowerSupply>& GetSupply()
    {
        return m_supply;
    }

    /// False where it cannot pay to hear the reports and announce a decision in this slot.
    bool PayForDeciding();

    /// Called before the first slot. @param chains one for each channel
    void Configure(uint32_t sus, const std::vector<MarkovChain>& chains, uint64_t firstSlot);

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
            m_requests.addresses.push_back(source);
        }
    }

    /// @param hasData the fusion center asks for the channel itself
    const Decision& Decide(bool hasData);

    void NoteOutcome(DataOutcome outcome)
    {
        m_outcome = outcome;
    }

    DataOutcome GetOutcome() const
    {
        return m_outcome;
    }

    void EndSlot();

    /// Of this slot, once it is made.
    const std::optional<Decision>& GetDecision() const
    {
        return m_decision;
    }

    /// Of this slot so far.
    const Reports& GetReports() const
    {
        return m_reports;
    }

    uint32_t GetChannel() const
    {
        return m_reports.channel;
    }

    Ptr<FusionRule> GetRule(uint32_t channel = 0) const;
    const std::vector<Ptr<FusionRule>>& GetRules() const;
    Ptr<ChannelPolicy> GetPolicy() const;
    Ptr<Scheduler> GetScheduler() const;

    /// The attribute ChannelPolicy.
    const std::string& GetPolicyName() const;

    /// For the frames that the fusion center sends.
    Action GetKey() const
    {
        return m_key;
    }

    bool Ignores(const std::string& attribute) const override;

  private:
    bool IsAsking(uint16_t address) const;
    FusionRule& GetPresentRule() const;
    uint16_t Grant();
    void EndTurn();
    uint8_t ChooseChannel(const Verdict& verdict);

    uint32_t m_burst;
    std::string m_policyName;
    Action m_key;

    Ptr<FusionRule> m_rule; ///< The first, for Config paths
    std::vector<Ptr<FusionRule>> m_rules;
    bool m_grantsBusySlots = false;
    std::optional<PowerSupply> m_supply;
    Ptr<ChannelPolicy> m_policy;
    Ptr<Scheduler> m_scheduler;
    uint32_t m_channels = 1;

    Reports m_reports;
    Requests m_requests;
    uint16_t m_holder = NOBODY;
    uint32_t m_framesOfHolder = 0;
    std::optional<Decision> m_decision;
    DataOutcome m_outcome = DataOutcome::NOT_SENT;
    TracedCallback<const Reports&, const Decision&> m_decisionTrace;
};
} // namespace ns3::crn

#endif // CRN_FUSION_CENTER_H
