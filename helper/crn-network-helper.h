// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_NETWORK_HELPER_H
#define CRN_NETWORK_HELPER_H

#include "ns3/crn-network.h"
#include "ns3/crn-schemes.h"
#include "ns3/crn-slot-engine.h"

namespace ns3::crn
{
/**
 * Builds networks for either engine. By default they are the first paper's. A scheme's `type` is a
 * short name or a TypeId, and `attributes` are its names and values in turn.
 */
class NetworkHelper
{
  public:
    /// See Recipe::Set.
    template <typename... More>
    void Set(const std::string& name, const AttributeValue& value, More&&... more)
    {
        m_recipe.Set(name, value);
        if constexpr (sizeof...(more) > 0)
        {
            Set(std::forward<More>(more)...);
        }
    }

    template <typename... Attributes>
    void SetDetector(const std::string& type, Attributes&&... attributes)
    {
        m_recipe.detector = Choose<Detector>(type, attributes...);
    }

    template <typename... Attributes>
    void SetFusionRule(const std::string& type, Attributes&&... attributes)
    {
        m_recipe.fusionRule = Choose<FusionRule>(type, attributes...);
    }

    template <typename... Attributes>
    void SetAgent(const std::string& type, Attributes&&... attributes)
    {
        m_recipe.agent = Choose<Agent>(type, attributes...);
    }

    template <typename... Attributes>
    void SetHarvester(const std::string& type, Attributes&&... attributes)
    {
        m_recipe.harvest = Choose<Harvest>(type, attributes...);
    }

    /// For every channel.
    template <typename... Attributes>
    void SetPrimaryActivity(const std::string& type, Attributes&&... attributes)
    {
        m_recipe.activity = Choose<PrimaryActivity>(type, attributes...);
    }

    /// For one channel.
    template <typename... Attributes>
    void SetChannelActivity(uint32_t channel, const std::string& type, Attributes&&... attributes)
    {
        m_recipe.activityByChannel[channel] = Choose<PrimaryActivity>(type, attributes...);
    }

    /// A node that sends a primary user's signal without being one. They take the channels in turn.
    template <typename... Attributes>
    void AddEmulator(Ptr<Node> node, const std::string& type, Attributes&&... attributes)
    {
        m_site.emulators.push_back({node, Choose<PrimaryActivity>(type, attributes...)});
    }

    /// Sets the plan with the problem's detector, SNRs, fusion rule and costs of sensing.
    void SetSleepPlan(const SleepProblem& problem, const SleepPlan& plan);

    /// Shares the caller's channel. Set Snr to "geometry" to let its loss decide the SNRs.
    void SetChannel(Ptr<SpectrumChannel> channel);

    /// Gives the network's own channel this loss, and sets Snr to "geometry".
    void SetPropagationLoss(Ptr<PropagationLossModel> loss);

    /// Networks that are given the same model share its draws; SetLoss gives each its own.
    void SetControlErrorModel(Ptr<ErrorModel> errors);
    void SetDataErrorModel(Ptr<ErrorModel> errors);

    /// Loses this share of the receptions on each channel.
    void SetLoss(double control, double data);

    /**
     * Installs a network on the packet engine.
     * @param primaryUsers one for each channel, or none where other transmitters are the primaries
     * @param eavesdropper may be null
     */
    Ptr<Network> Install(const NodeContainer& secondaryUsers,
                         Ptr<Node> fusionCenter,
                         const NodeContainer& primaryUsers,
                         Ptr<Node> eavesdropper = nullptr);

    /// The same on new nodes, with an eavesdropper.
    Ptr<Network> Install(uint32_t sus);

    /// Refuses, by name, the settings that need a radio.
    SlotEngine MakeSlotEngine(uint32_t sus) const;

    /// Both engines take the same streams for the same purposes. Returns the number used.
    static int64_t AssignStreams(Ptr<Network> network, int64_t first);
    static int64_t AssignStreams(const SlotEngine& engine, int64_t first);

    /**
     * Writes PREFIX-control and PREFIX-licensed files of the networks installed so far, with the
     * network's number after the prefix from the second on. Simulator::Destroy closes them.
     */
    void EnablePcapAll(const std::string& prefix);
    void EnableAsciiAll(const std::string& prefix);

  private:
    template <typename Base, typename... Attributes>
    static ObjectFactory Choose(const std::string& type, const Attributes&... attributes)
    {
        ObjectFactory factory = FindScheme(type, Base::GetTypeId());
        factory.Set(attributes...);
        return factory;
    }

    struct Installed
    {
        Ptr<Network> network;
        std::set<std::pair<std::string, bool>> traces; ///< By prefix, and pcap or text
    };

    void EnableFrameTraces(const std::string& prefix, bool pcap);

    Recipe m_recipe;
    Network::Site m_site;
    std::vector<Installed> m_networks; ///< Of the present simulation
};
} // namespace ns3::crn

#endif // CRN_NETWORK_HELPER_H
