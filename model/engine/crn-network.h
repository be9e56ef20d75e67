// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_NETWORK_H
#define CRN_NETWORK_H

#include "ns3/crn-eavesdropper-application.h"
#include "ns3/crn-engine.h"
#include "ns3/crn-fusion-center-application.h"
#include "ns3/crn-net-device.h"
#include "ns3/crn-network-specification.h"
#include "ns3/crn-primary-user-application.h"
#include "ns3/crn-secondary-user-application.h"

#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/simulator.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * One network on the packet engine, as NetworkHelper installs it. Its first slot starts at once,
 * and Simulator::Run advances it. So do an Engine's calls, which run the whole simulation that far.
 */
class Network : public Object, public Engine, private SlotListener
{
  public:
    struct Emulator
    {
        Ptr<Node> node;
        Scheme activity;
    };

    /// The nodes, and what lies between them.
    struct Deployment
    {
        NodeContainer secondaryUsers;
        Ptr<Node> fusionCenter;
        NodeContainer primaryUsers;
        Ptr<Node> eavesdropper;
        std::vector<Emulator> emulators;
        Ptr<SpectrumChannel> channel;   ///< Null for one of the network's own
        Ptr<PropagationLossModel> loss; ///< For its own channel under geometry; null for Friis
        Ptr<ErrorModel> controlErrors;
        Ptr<ErrorModel> dataErrors;
        double controlLoss = 0; ///< Above 0, the network makes an error model of its own
        double dataLoss = 0;
    };

    static TypeId GetTypeId();
    /// @param system as the specification made it
    Network(const NetworkSpecification& specification, Ptr<System> system, Deployment deployment);

    /// Counts this node's transmissions in the band, of any technology, as a primary user's.
    void AddPrimaryNode(Ptr<Node> node);

    /// Ends the network after this many slots, so that Simulator::Run can return by itself.
    void StopAfter(uint64_t slots);

    int64_t AssignStreams(int64_t first);

    /// True after Simulator::Destroy.
    bool HasEnded() const;

    /// The System's objects, and those that only the packet engine has.
    std::vector<Ptr<Object>> ListObjects() const;

    Ptr<System> GetSystem() const override;
    Ptr<LicensedBand> GetBand() const;
    Ptr<ControlChannel> GetControlChannel() const;
    Ptr<SecondaryUserApplication> GetSecondaryUser(uint32_t index) const;
    Ptr<SolarEnergySource> GetEnergySource(uint32_t index) const;
    Ptr<FusionCenterApplication> GetFusionCenter() const;
    Ptr<PrimaryUserApplication> GetPrimaryUser(uint32_t channel) const;
    Ptr<EavesdropperApplication> GetEavesdropper() const;

    /// By short address: the FC's is 0, and SU i's is i + 1.
    Ptr<CognitiveNetDevice> GetDevice(uint32_t address) const;

    /// In the same order, to give to an address helper.
    NetDeviceContainer GetDevices() const;

  private:
    void DoInitialize() override;
    void DoDispose() override;
    void DoBegin() override;
    void DoObserve() override;
    void DoAct() override;
    void DoRun(uint64_t slots) override;
    void RunUntil(const Time& time);
    void OnSlotPhase() override;
    void NoteOverheard(Action key, Ptr<const Packet> plaintext);

    void InstallBand();
    Ptr<SensingPhy> MakePhy(std::optional<uint32_t> su);
    Ptr<SensingPhy> InstallBarePhy(Ptr<Node> node);
    StationApplication::Attachment InstallStation(const AttributeValues& attributes,
                                                  Ptr<Node> node);
    void InstallCarrier(Ptr<Node> node,
                        Ptr<PrimaryActivity> activity,
                        uint32_t channel,
                        bool genuine);

    Deployment m_deployment;
    Time m_start;
    Time m_steppedSlotStart;
    Ptr<System> m_system;
    Ptr<NetworkContext> m_context;
    Ptr<SlotClock> m_clock;
    Ptr<LicensedBand> m_band;
    Ptr<GroundTruth> m_truth;
    Ptr<ControlChannel> m_control;
    RandomStream m_keyRandom;

    std::vector<Ptr<CognitiveNetDevice>> m_devices;
    std::vector<Ptr<SecondaryUserApplication>> m_secondaryUsers;
    std::vector<Ptr<SolarEnergySource>> m_sources;
    Ptr<FusionCenterApplication> m_fusionCenter;
    std::vector<Ptr<PrimaryUserApplication>> m_carriers; ///< The primary users, then the emulators
    Ptr<EavesdropperApplication> m_eavesdropper;
    std::vector<Ptr<SensingPhy>> m_phys;
    SlotRecord m_record;
    bool m_ended = false;
};
} // namespace ns3::crn

#endif // CRN_NETWORK_H
