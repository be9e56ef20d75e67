// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SECONDARY_USER_H
#define CRN_SECONDARY_USER_H

#include "ns3/crn-agent.h"
#include "ns3/crn-battery.h"
#include "ns3/crn-belief.h"
#include "ns3/crn-energy-costs.h"
#include "ns3/crn-falsifier.h"
#include "ns3/crn-frame.h"
#include "ns3/crn-sensor.h"

#include "ns3/traced-callback.h"

namespace ns3::crn
{
/// What an SU does in a slot, for either engine: Sense, Hear, NoteAck, EndSlot.
class SecondaryUser : public Object
{
  public:
    using ValueCallback = void (*)(double value);
    using ReportCallback = void (*)(const Report& report);
    using ActionCallback = void (*)(Action action);
    using EventCallback = void (*)();

    struct Parts
    {
        uint16_t address = 1;
        Ptr<const Detector> detector;
        Ptr<Battery> battery;
        Ptr<const EnergyCosts> costs;
        Ptr<Agent> agent;                ///< Null for an SU that only senses
        std::vector<MarkovChain> chains; ///< As the agent assumes them
        uint64_t firstSlot = 0;
        double sleepRate = 0;
        Falsifier falsifier;
    };

    static TypeId GetTypeId();
    explicit SecondaryUser(const Parts& parts);

    /**
     * Sleeps, or senses, or only asks for the channel. Returns the frame to send, if any.
     * @param snr linear, of what arrived on GetChannel in the sensing window
     * @param pendingBytes of the next payload; 0 without one
     */
    std::optional<Report> Sense(double snr, uint32_t pendingBytes);

    /// Takes in the decision. Anything but SILENT is paid for, and must be sent.
    Action Hear(const Decision& decision);

    void NoteAck();

    /// Harvests and learns. Called in every slot, whether or not the SU took part.
    void EndSlot();

    /// Pays for decrypting a frame from the FC and for the ACK, if there is one; false if it
    /// cannot.
    bool PayForReceiving(Action key, uint32_t bytes, bool acknowledged);

    /// False where not even a full battery would let the agent ask to send this payload.
    bool CanEverSend(uint32_t bytes) const;

    /// Of sending a payload, in packets, by Action.
    std::array<double, ACTIONS> GetCosts(uint32_t bytes) const;

    /// Of sensing and reporting in a slot, averaged over the sleeping plan.
    double GetMeanSensingNj() const
    {
        return (1 - m_sleepRate) * (m_sensingNj + m_reportNj);
    }

    /// Of the frame that it last asked to send.
    uint32_t GetPayloadBytes() const
    {
        return m_costedBytes;
    }

    /// Of this slot so far.
    const Experience& GetExperience() const
    {
        return m_now;
    }

    uint16_t GetAddress() const
    {
        return m_address;
    }

    uint32_t GetChannel() const
    {
        return m_channel;
    }

    const Ptr<Battery>& GetBattery() const
    {
        return m_battery;
    }

    const Ptr<Agent>& GetAgent() const
    {
        return m_agent;
    }

    RandomStream& GetSensingRandom()
    {
        return m_sensingRandom;
    }

    /// For sleeping and lying.
    RandomStream& GetBehaviourRandom()
    {
        return m_behaviourRandom;
    }

  private:
    bool Retune();
    double GetSendingNj(Action key, uint32_t bytes) const;

    double GetLevel() const
    {
        return m_battery->GetAvailableNj() / m_battery->GetPacketNj();
    }

    uint16_t m_address;
    uint8_t m_reportBits;
    Sensor m_sensor;
    Ptr<Battery> m_battery;
    Ptr<const EnergyCosts> m_costs;
    Ptr<Agent> m_agent;
    Belief m_belief;
    double m_sleepRate;
    Falsifier m_falsifier;
    double m_sensingNj;
    double m_reportNj;
    RandomStream m_sensingRandom;
    RandomStream m_behaviourRandom;

    uint64_t m_slot;
    uint8_t m_channel = 0; ///< As the FC last named it
    uint8_t m_tuned = 0;
    uint32_t m_costedBytes = 0; ///< The payload that m_now's costs are for
    bool m_listening = false;
    Experience m_now;

    TracedCallback<const Report&> m_reportTrace;
    TracedCallback<double> m_beliefTrace;
    TracedCallback<Action> m_actionTrace;
    TracedCallback<double> m_rewardTrace;
    TracedCallback<double> m_batteryTrace;
    TracedCallback<> m_starvedTrace;
};
} // namespace ns3::crn

#endif // CRN_SECONDARY_USER_H
