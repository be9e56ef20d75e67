// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-network.h"

#include "ns3/crn-error.h"
#include "ns3/crn-link-budget.h"
#include "ns3/crn-solar-energy-source-helper.h"

#include "ns3/double.h"
#include "ns3/non-communicating-net-device.h"
#include "ns3/single-model-spectrum-channel.h"

#include <numeric>

namespace ns3::crn
{
namespace
{
// Places within System::RADIO_STREAMS.
constexpr int64_t KEY_STREAM = 0;
constexpr int64_t CONTROL_ERROR_STREAMS = 2;
constexpr int64_t DATA_ERROR_STREAMS = 4;
constexpr int64_t EMULATOR_STREAMS = 8;
constexpr size_t MAX_EMULATORS = System::RADIO_STREAMS - EMULATOR_STREAMS;

Ptr<ErrorModel>
ChooseErrors(Ptr<ErrorModel> given, double loss)
{
    if (loss == 0)
    {
        return given;
    }
    auto errors = CreateObject<RateErrorModel>();
    errors->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
    errors->SetRate(loss);
    return errors;
}

void
AssignErrorStreams(Ptr<ErrorModel> errors, int64_t first)
{
    if (auto rate = DynamicCast<RateErrorModel>(errors))
    {
        rate->AssignStreams(first);
    }
    else if (auto burst = DynamicCast<BurstErrorModel>(errors))
    {
        burst->AssignStreams(first);
    }
}

void
CheckSite(const Network::Site& site, const Settings& settings)
{
    if (!site.fusionCenter || site.emulators.size() > MAX_EMULATORS)
    {
        Fail("a network needs a node for its fusion center, and takes at most ",
             MAX_EMULATORS,
             " emulators");
    }
    if (site.primaryUsers.GetN() != 0 && site.primaryUsers.GetN() != settings.channels)
    {
        Fail("give one primary user for each of the ",
             settings.channels,
             " Channels, or none; not ",
             site.primaryUsers.GetN());
    }
    if (site.channel && site.loss)
    {
        Fail("a channel given to SetChannel brings its own loss model: leave out "
             "SetPropagationLoss");
    }
    NodeContainer nodes(site.secondaryUsers, site.fusionCenter, site.primaryUsers);
    if (site.eavesdropper)
    {
        nodes.Add(site.eavesdropper);
    }
    for (const auto& emulator : site.emulators)
    {
        nodes.Add(emulator.node);
    }
    std::set<uint32_t> seen;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        // A spectrum channel passes nothing between the radios of one node.
        if (!seen.insert((*node)->GetId()).second)
        {
            Fail("node ",
                 (*node)->GetId(),
                 " has two roles in one network; each needs its own node");
        }
    }
}
} // namespace

NS_OBJECT_ENSURE_REGISTERED(Network);

TypeId
Network::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::Network").SetParent<Object>().SetGroupName("Crn");
    return tid;
}

Network::Network(const Recipe& recipe, Site site)
    : m_site(std::move(site)),
      m_system(recipe.MakeSystem(m_site.secondaryUsers.GetN())),
      m_link(Create<Link>())
{
    const System::Parts& parts = m_system->GetParts();
    const Settings& settings = *parts.settings;
    const Time slot = parts.timing->GetLayout().slot;
    CheckSite(m_site, settings);
    m_site.controlErrors = ChooseErrors(m_site.controlErrors, m_site.controlLoss);
    m_site.dataErrors = ChooseErrors(m_site.dataErrors, m_site.dataLoss);

    m_link->network = static_cast<uint16_t>(m_site.fusionCenter->GetId());
    m_link->sus = parts.sus.size();
    m_link->timing = parts.timing;
    m_link->slot = settings.firstSlot;
    InstallBand(recipe);
    m_clock = CreateObject<SlotClock>(m_link);
    m_clock->SetListener(SlotClock::END, 0, this);
    m_control = CreateObject<ControlChannel>(parts.timing,
                                             m_link->network,
                                             m_link->sus,
                                             m_site.controlErrors);

    m_fusionCenter =
        CreateObject<FusionCenterApplication>(InstallStation(recipe, m_site.fusionCenter),
                                              parts.fusionCenter);
    m_site.fusionCenter->AddApplication(m_fusionCenter);
    for (uint32_t i = 0; i < m_link->sus; ++i)
    {
        Ptr<Node> node = m_site.secondaryUsers.Get(i);
        m_sources.push_back(recipe.Make<SolarEnergySource>());
        m_sources[i]->SetBattery(parts.sus[i]->GetBattery(), slot, false);
        AttachEnergySource(node, m_sources[i]);
        auto station = InstallStation(recipe, node);
        station.mac->Saturate(settings.saturated && parts.sus[i]->GetAgent() ? parts.payloadBytes
                                                                             : 0);
        m_secondaryUsers.push_back(
            CreateObject<SecondaryUserApplication>(station, parts.sus[i], m_sources[i]));
        node->AddApplication(m_secondaryUsers[i]);
    }

    for (uint32_t channel = 0; channel < m_site.primaryUsers.GetN(); ++channel)
    {
        InstallCarrier(m_site.primaryUsers.Get(channel), parts.primaries[channel], channel, true);
    }
    for (const Emulator& emulator : m_site.emulators)
    {
        m_emulations.push_back(emulator.activity.Create<PrimaryActivity>());
        m_emulations.back()->Configure(slot.GetSeconds());
        InstallCarrier(emulator.node,
                       m_emulations.back(),
                       (m_emulations.size() - 1) % settings.channels,
                       false);
    }
    if (m_site.eavesdropper)
    {
        m_eavesdropper =
            CreateObject<EavesdropperApplication>(m_link, InstallBarePhy(m_site.eavesdropper));
        m_eavesdropper->TraceConnectWithoutContext("Overheard",
                                                   MakeCallback(&Network::NoteOverheard, this));
        m_site.eavesdropper->AddApplication(m_eavesdropper);
    }

    // The applications' own events for this moment come first, so that they have all joined.
    Simulator::ScheduleWithContext(
        m_site.fusionCenter->GetId(),
        Time(),
        +[](Ptr<Network> network) {
            network->Initialize();
            network->m_clock->Start();
        },
        Ptr<Network>(this));
    Simulator::ScheduleDestroy(&Network::Dispose, Ptr<Network>(this));
}

void
Network::InstallBand(const Recipe& recipe)
{
    const Settings& settings = *m_system->GetParts().settings;
    m_band = recipe.Make<LicensedBand>();
    Ptr<SpectrumChannel> channel = m_site.channel;
    if (!channel)
    {
        channel = CreateObject<SingleModelSpectrumChannel>();
    }
    if (!m_site.channel && settings.UsesGeometry())
    {
        if (!m_site.loss)
        {
            m_site.loss = CreateObjectWithAttributes<FriisPropagationLossModel>(
                "Frequency",
                DoubleValue(m_band->frequencyHz));
        }
        channel->AddPropagationLossModel(m_site.loss);
        channel->SetPropagationDelayModel(CreateObject<ConstantSpeedPropagationDelayModel>());
    }
    m_band->Configure(channel, settings.channels, !m_site.channel && !settings.UsesGeometry());
}

Ptr<SensingPhy>
Network::MakePhy(std::optional<uint32_t> su)
{
    // The nodes that do not sense meet the primary user at the SUs' mean SNR.
    const auto& snrs = m_system->GetParts().nominalSnrs;
    std::optional<double> snr;
    if (!snrs.empty())
    {
        snr = su ? snrs[*su] : std::accumulate(snrs.begin(), snrs.end(), 0.0) / snrs.size();
    }
    return m_phys.emplace_back(CreateObject<SensingPhy>(m_band, snr, m_clock->GetLayout().slot));
}

Ptr<SensingPhy>
Network::InstallBarePhy(Ptr<Node> node)
{
    auto phy = MakePhy(std::nullopt);
    auto device = CreateObject<NonCommunicatingNetDevice>();
    device->SetPhy(phy);
    device->SetChannel(m_band->GetChannel());
    phy->SetDevice(device);
    node->AddDevice(device);
    return phy;
}

StationApplication::Parts
Network::InstallStation(const Recipe& recipe, Ptr<Node> node)
{
    auto address = static_cast<uint16_t>(m_devices.size());
    auto phy = MakePhy(address == FC_ADDRESS ? std::nullopt : std::optional<uint32_t>(address - 1));
    phy->SetErrorModel(m_site.dataErrors);
    auto mac = recipe.Make<Mac>(m_link, phy, address);
    m_devices.push_back(CreateObject<CognitiveNetDevice>(mac, m_band->GetChannel()));
    phy->SetDevice(m_devices.back());
    node->AddDevice(m_devices.back());
    return {m_clock, m_control, mac};
}

void
Network::InstallCarrier(Ptr<Node> node,
                        Ptr<PrimaryActivity> activity,
                        uint32_t channel,
                        bool genuine)
{
    auto place = static_cast<uint32_t>(m_carriers.size());
    m_carriers.push_back(
        CreateObject<PrimaryUserApplication>(PrimaryUserApplication::Parts{activity,
                                                                           InstallBarePhy(node),
                                                                           m_clock,
                                                                           place,
                                                                           channel,
                                                                           genuine}));
    node->AddApplication(m_carriers.back());
}

int64_t
Network::AssignStreams(int64_t first)
{
    m_keyRandom.SetStream(first + KEY_STREAM);
    AssignErrorStreams(m_site.controlErrors, first + CONTROL_ERROR_STREAMS);
    AssignErrorStreams(m_site.dataErrors, first + DATA_ERROR_STREAMS);
    for (size_t i = 0; i < m_emulations.size(); ++i)
    {
        m_emulations[i]->GetRandom().SetStream(first + EMULATOR_STREAMS + i);
    }
    int64_t used = m_system->AssignStreams(first);
    return used + (m_site.loss ? m_site.loss->AssignStreams(first + used) : 0);
}

void
Network::DoInitialize()
{
    const Settings& settings = *m_system->GetParts().settings;
    // Only now, so that mobility can be installed before or after the network.
    for (size_t i = 0; i < m_phys.size() && !m_band->IsLossless(); ++i)
    {
        Ptr<Node> node = m_phys[i]->GetDevice()->GetNode();
        m_phys[i]->SetMobility(node->GetObject<MobilityModel>());
        if (!m_phys[i]->GetMobility() &&
            (settings.UsesGeometry() || m_band->GetChannel()->GetPropagationLossModel()))
        {
            Fail("node ",
                 node->GetId(),
                 " has no MobilityModel, which geometry and loss models need");
        }
    }
    if (settings.UsesGeometry() && settings.assumedSnr.empty() && m_site.primaryUsers.GetN() > 0)
    {
        m_system->EstimateSnrs(
            MeanSnrs(*m_band, m_site.primaryUsers.Get(0), m_site.secondaryUsers));
    }
    m_system->Initialize();
    m_link->cipher = FrameCipher(m_link->sus, m_keyRandom);
    if (m_eavesdropper)
    {
        m_eavesdropper->SetKeys(m_link->cipher.KeysUpTo(settings.eveBreaksBits));
    }
}

void
Network::DoDispose()
{
    m_ended = true;
    m_clock->Dispose();
    m_control->Dispose();
    m_band->Dispose();
}

void
Network::NoteOverheard(Action key, Ptr<const Packet> plaintext)
{
    m_record.overheard = key;
    m_record.decrypted = static_cast<bool>(plaintext);
}

void
Network::OnSlotPhase()
{
    const FusionCenter& fusionCenter = *m_system->GetParts().fusionCenter;
    if (const auto& decision = fusionCenter.GetDecision(); decision && decision->grant != NOBODY)
    {
        m_devices[decision->grant]->GetMac()->EndTurn();
    }
    const Time& start = m_clock->GetSlotStart();
    const auto& layout = m_clock->GetLayout();
    auto truth = m_band->CloseSlot(fusionCenter.GetChannel(),
                                   start,
                                   start + layout.sensingStart,
                                   start + layout.sensingEnd);
    m_record.busy = truth.busy;
    m_record.active = truth.active;
    m_record.harmed = truth.harmed;

    for (const auto& source : m_sources)
    {
        source->Settle();
    }
    m_system->CloseSlot(m_record);
    for (const auto& source : m_sources)
    {
        source->EndPeriod();
    }
    m_record = {};
}

void
Network::AddPrimaryNode(Ptr<Node> node)
{
    m_band->AddPrimaryNode(node->GetId());
}

void
Network::StopAfter(uint64_t slots)
{
    m_clock->StopAfter(slots);
}

bool
Network::HasEnded() const
{
    return m_ended;
}

Ptr<System>
Network::GetSystem() const
{
    return m_system;
}

Ptr<LicensedBand>
Network::GetBand() const
{
    return m_band;
}

Ptr<ControlChannel>
Network::GetControlChannel() const
{
    return m_control;
}

Ptr<SecondaryUserApplication>
Network::GetSecondaryUser(uint32_t index) const
{
    return m_secondaryUsers.at(index);
}

Ptr<SolarEnergySource>
Network::GetEnergySource(uint32_t index) const
{
    return m_sources.at(index);
}

Ptr<FusionCenterApplication>
Network::GetFusionCenter() const
{
    return m_fusionCenter;
}

Ptr<PrimaryUserApplication>
Network::GetPrimaryUser(uint32_t channel) const
{
    return m_carriers.at(channel);
}

Ptr<EavesdropperApplication>
Network::GetEavesdropper() const
{
    return m_eavesdropper;
}

Ptr<CognitiveNetDevice>
Network::GetDevice(uint32_t address) const
{
    return m_devices.at(address);
}

NetDeviceContainer
Network::GetDevices() const
{
    NetDeviceContainer devices;
    for (const auto& device : m_devices)
    {
        devices.Add(device);
    }
    return devices;
}
} // namespace ns3::crn
