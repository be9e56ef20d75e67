// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-network.h"

#include "crn-link-budget.h"

#include "ns3/crn-error.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/non-communicating-net-device.h"
#include "ns3/single-model-spectrum-channel.h"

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
CheckDeployment(const Network::Deployment& deployment, const Settings& settings)
{
    if (!deployment.fusionCenter || deployment.emulators.size() > MAX_EMULATORS)
    {
        Fail("a network needs a node for its fusion center, and takes at most ",
             MAX_EMULATORS,
             " emulators");
    }
    if (deployment.primaryUsers.GetN() != 0 && deployment.primaryUsers.GetN() != settings.channels)
    {
        Fail("give one primary user for each of the ",
             settings.channels,
             " Channels, or none; not ",
             deployment.primaryUsers.GetN());
    }
    if (deployment.channel && deployment.loss)
    {
        Fail("a channel given to SetChannel brings its own loss model: leave out "
             "SetPropagationLoss");
    }
    NodeContainer nodes(deployment.secondaryUsers,
                        deployment.fusionCenter,
                        deployment.primaryUsers);
    if (deployment.eavesdropper)
    {
        nodes.Add(deployment.eavesdropper);
    }
    for (const auto& emulator : deployment.emulators)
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

NS_LOG_COMPONENT_DEFINE("CrnNetwork");
NS_OBJECT_ENSURE_REGISTERED(Network);

TypeId
Network::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::Network").SetParent<Object>().SetGroupName("Crn");
    return tid;
}

Network::Network(const NetworkSpecification& specification,
                 Ptr<System> system,
                 Deployment deployment)
    : m_deployment(std::move(deployment)),
      m_start(Simulator::Now()),
      m_system(system),
      m_context(Create<NetworkContext>())
{
    const System::Parts& parts = m_system->GetParts();
    const Settings& settings = *parts.settings;
    const Time slot = parts.timing->GetLayout().slot;
    CheckDeployment(m_deployment, settings);
    m_deployment.controlErrors = ChooseErrors(m_deployment.controlErrors, m_deployment.controlLoss);
    m_deployment.dataErrors = ChooseErrors(m_deployment.dataErrors, m_deployment.dataLoss);

    m_context->network = static_cast<uint16_t>(m_deployment.fusionCenter->GetId());
    m_context->sus = parts.sus.size();
    m_context->timing = parts.timing;
    m_context->slot = settings.firstSlot;
    InstallBand();
    m_clock = CreateObject<SlotClock>(m_context);
    m_clock->SetListener(SlotClock::END, 0, this);
    m_control = CreateObject<ControlChannel>(parts.timing,
                                             m_context->network,
                                             m_context->sus,
                                             m_deployment.controlErrors);

    m_fusionCenter = CreateObject<FusionCenterApplication>(
        InstallStation(specification.GetAttributes(), m_deployment.fusionCenter),
        parts.fusionCenter);
    m_deployment.fusionCenter->AddApplication(m_fusionCenter);
    for (uint32_t i = 0; i < m_context->sus; ++i)
    {
        Ptr<Node> node = m_deployment.secondaryUsers.Get(i);
        const AttributeValues attributes = specification.GetAttributes(i);
        m_sources.push_back(attributes.Make<SolarEnergySource>());
        m_sources[i]->SetBattery(parts.sus[i]->GetBattery(), slot, false);
        AttachEnergySource(node, m_sources[i]);
        auto station = InstallStation(attributes, node);
        station.mac->Saturate(settings.saturated && parts.sus[i]->GetAgent() ? parts.payloadBytes
                                                                             : 0);
        m_secondaryUsers.push_back(
            CreateObject<SecondaryUserApplication>(station, parts.sus[i], m_sources[i]));
        node->AddApplication(m_secondaryUsers[i]);
    }

    if (m_deployment.primaryUsers.GetN() == 0)
    {
        m_system->ExpectForeignPrimaries();
    }
    for (uint32_t channel = 0; channel < m_deployment.primaryUsers.GetN(); ++channel)
    {
        InstallCarrier(m_deployment.primaryUsers.Get(channel),
                       parts.primaries[channel],
                       channel,
                       true);
    }
    for (const Emulator& emulator : m_deployment.emulators)
    {
        auto activity = emulator.activity.Make<PrimaryActivity>();
        activity->Configure(slot.GetSeconds());
        activity->LockAttributes();
        InstallCarrier(emulator.node,
                       activity,
                       (m_carriers.size() - m_deployment.primaryUsers.GetN()) % settings.channels,
                       false);
    }
    if (m_deployment.eavesdropper)
    {
        m_eavesdropper =
            CreateObject<EavesdropperApplication>(m_context,
                                                  InstallBarePhy(m_deployment.eavesdropper));
        m_eavesdropper->TraceConnectWithoutContext("Overheard",
                                                   MakeCallback(&Network::NoteOverheard, this));
        m_deployment.eavesdropper->AddApplication(m_eavesdropper);
    }

    // The applications' own events for this moment come first, so that they have all joined.
    Simulator::ScheduleWithContext(
        m_deployment.fusionCenter->GetId(),
        Time(),
        +[](Ptr<Network> network) {
            network->Initialize();
            network->m_clock->Start();
        },
        Ptr<Network>(this));
    Simulator::ScheduleDestroy(&Network::Dispose, Ptr<Network>(this));
}

void
Network::InstallBand()
{
    const Settings& settings = *m_system->GetParts().settings;
    m_band = m_system->GetParts().band;
    Ptr<SpectrumChannel> channel = m_deployment.channel;
    if (!channel)
    {
        channel = CreateObject<SingleModelSpectrumChannel>();
    }
    if (!m_deployment.channel && settings.UsesGeometry())
    {
        if (!m_deployment.loss)
        {
            m_deployment.loss = CreateObjectWithAttributes<FriisPropagationLossModel>(
                "Frequency",
                DoubleValue(m_band->frequencyHz));
        }
        channel->AddPropagationLossModel(m_deployment.loss);
        channel->SetPropagationDelayModel(CreateObject<ConstantSpeedPropagationDelayModel>());
    }
    m_band->Attach(channel, settings.channels, !m_deployment.channel && !settings.UsesGeometry());
    m_truth = Create<GroundTruth>(m_band);
}

Ptr<SensingPhy>
Network::MakePhy(std::optional<uint32_t> su)
{
    const auto& snrs = m_system->GetParts().nominalSnrs;
    std::optional<double> snr;
    if (!snrs.empty())
    {
        snr = su ? snrs[*su] : m_system->GetMeanSnr();
    }
    return m_phys.emplace_back(
        CreateObject<SensingPhy>(m_band, m_truth, snr, m_clock->GetLayout().slot));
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

StationApplication::Attachment
Network::InstallStation(const AttributeValues& attributes, Ptr<Node> node)
{
    auto address = static_cast<uint16_t>(m_devices.size());
    auto phy = MakePhy(address == FC_ADDRESS ? std::nullopt : std::optional<uint32_t>(address - 1));
    phy->SetErrorModel(m_deployment.dataErrors);
    auto mac = CreateObject<Mac>(m_context, phy, address);
    attributes.ApplyTo(*mac);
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
        CreateObject<PrimaryUserApplication>(PrimaryUserApplication::Carrier{activity,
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
    AssignErrorStreams(m_deployment.controlErrors, first + CONTROL_ERROR_STREAMS);
    AssignErrorStreams(m_deployment.dataErrors, first + DATA_ERROR_STREAMS);
    for (size_t i = 0; i < m_deployment.emulators.size(); ++i)
    {
        m_carriers[m_deployment.primaryUsers.GetN() + i]->GetActivity()->GetRandom().SetStream(
            first + EMULATOR_STREAMS + i);
    }
    int64_t used = m_system->AssignStreams(first);
    return used + (m_deployment.loss ? m_deployment.loss->AssignStreams(first + used) : 0);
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
    if (settings.UsesGeometry() && settings.assumedSnr.empty() &&
        m_deployment.primaryUsers.GetN() > 0)
    {
        m_system->EstimateSnrs(
            MeanSnrs(*m_band, m_deployment.primaryUsers.Get(0), m_deployment.secondaryUsers));
    }
    m_system->Initialize();
    m_context->cipher = FrameCipher(m_context->sus, m_keyRandom);
    if (m_eavesdropper)
    {
        m_eavesdropper->SetKeys(m_context->cipher.KeysUpTo(settings.eveBreaksBits));
    }
    NS_LOG_INFO("network " << m_context->network << " starts with " << m_context->sus << " SUs");
    Object::DoInitialize();
}

void
Network::DoDispose()
{
    m_ended = true;
    m_clock->Dispose();
    m_control->Dispose();
    m_truth->Detach();
    m_band->Dispose();
    Object::DoDispose();
}

// Events of one moment run in the order in which they were scheduled, so this stops ahead of the
// network's own.
void
Network::RunUntil(const Time& time)
{
    if (m_ended || time < Simulator::Now())
    {
        Fail("the simulation has ended, or was run past this step");
    }
    Initialize();                 // here, so that an Error does not pass through the event loop
    if (time == Simulator::Now()) // another network's step has come this far
    {
        return;
    }
    EventId stop =
        Simulator::Schedule(time - Simulator::Now(), static_cast<void (*)()>(&Simulator::Stop));
    Simulator::Run();
    stop.Cancel();
    if (Simulator::Now() < time)
    {
        Fail("Simulator::Stop ended the run at ",
             Simulator::Now().GetSeconds(),
             " s, before the slots that were asked for");
    }
}

void
Network::DoBegin()
{
    m_steppedSlotStart =
        m_start + m_clock->GetLayout().slot * static_cast<int64_t>(m_system->GetSlotsDone());
    RunUntil(m_steppedSlotStart + m_clock->GetLayout().sensingEnd);
    for (const auto& su : m_secondaryUsers)
    {
        su->Begin();
    }
}

void
Network::DoObserve()
{
    RunUntil(m_steppedSlotStart + m_clock->GetLayout().dataStart);
}

void
Network::DoAct()
{
    RunUntil(m_steppedSlotStart + m_clock->GetLayout().slot);
}

void
Network::DoRun(uint64_t slots)
{
    RunUntil(Simulator::Now() + m_clock->GetLayout().slot * static_cast<int64_t>(slots));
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
    auto truth = m_truth->CloseSlot(fusionCenter.GetChannel(),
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
    m_truth->AddPrimaryNode(node->GetId());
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

std::vector<Ptr<Object>>
Network::ListObjects() const
{
    auto objects = m_system->ListObjects();
    objects.insert(objects.end(), m_sources.begin(), m_sources.end());
    for (const auto& device : m_devices)
    {
        objects.emplace_back(device->GetMac());
    }
    return objects;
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
    if (channel >= m_deployment.primaryUsers.GetN())
    {
        Fail("the network has no primary user of its own on channel ", channel);
    }
    return m_carriers[channel];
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
