// SPDX-License-Identifier: GPL-2.0-only

// Cooperative spectrum sensing with energy harvesting, built from stock ns-3 parts only.
#include "ns3/core-module.h"
#include "ns3/energy-module.h"
#include "ns3/mobility-module.h"
#include "ns3/network-module.h"
#include "ns3/propagation-module.h"
#include "ns3/spectrum-module.h"

#include <cmath>
#include <cstdio>
#include <ctime>

using namespace ns3;

namespace
{
constexpr double SAMPLES = 300, SNR = 0.1, Q_INV_PF = 1.2815515655446004; // local Pf = 0.1
constexpr double PU_SWITCH = 0.2, UNIT_J = 25e-6, VOLTS = 3, BANDWIDTH = 1e6;
constexpr int CAPACITY = 160, SENSE_COST = 1, TX_COST = 48, HARVEST_MIN = 1, HARVEST_MEAN = 4;
constexpr uint16_t REPORT = 0x9001, DECISION = 0x9002, DATA = 0x9003, ACK = 0x9004;

// Report: the local decision. Decision: the global one and the SU whose turn it is.
struct ControlHeader : Header
{
    bool busy = false;
    uint16_t su = 0;

    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("ControlHeader").SetParent<Header>();
        return tid;
    }

    TypeId GetInstanceTypeId() const override
    {
        return GetTypeId();
    }

    uint32_t GetSerializedSize() const override
    {
        return 3;
    }

    void Print(std::ostream& os) const override
    {
        os << "busy=" << busy << " su=" << su;
    }

    void Serialize(Buffer::Iterator i) const override
    {
        i.WriteU8(busy);
        i.WriteHtonU16(su);
    }

    uint32_t Deserialize(Buffer::Iterator i) override
    {
        busy = i.ReadU8();
        su = i.ReadNtohU16();
        return 3;
    }
};

Ptr<Packet>
ControlPacket(bool busy, uint16_t su)
{
    ControlHeader h;
    h.busy = busy;
    h.su = su;
    auto p = Create<Packet>();
    p->AddHeader(h);
    return p;
}

Ptr<SpectrumValue>
Psd(Ptr<SpectrumModel> model, double watts)
{
    auto psd = Create<SpectrumValue>(model);
    *psd = watts / BANDWIDTH;
    return psd;
}

struct Band
{
    Ptr<SpectrumModel> model;
    Ptr<SpectrumChannel> channel;
    NetDeviceContainer devices; // the SUs, then the fusion centre

    Band(double hz, const NodeContainer& nodes)
    {
        model = Create<SpectrumModel>(Bands{{hz - BANDWIDTH / 2, hz, hz + BANDWIDTH / 2}});
        SpectrumChannelHelper channels;
        channels.SetChannel("ns3::SingleModelSpectrumChannel");
        channels.AddPropagationLoss("ns3::FriisPropagationLossModel", "Frequency", DoubleValue(hz));
        channels.SetPropagationDelay("ns3::ConstantSpeedPropagationDelayModel");
        channel = channels.Create();
        AdhocAlohaNoackIdealPhyHelper radios;
        radios.SetChannel(channel);
        radios.SetTxPowerSpectralDensity(Psd(model, 1e-3));
        radios.SetNoisePowerSpectralDensity(Psd(model, 4e-21 * BANDWIDTH));
        radios.SetPhyAttribute("Rate", DataRateValue(DataRate("1Mbps")));
        devices = radios.Install(nodes);
    }
};

class Scenario
{
  public:
    uint64_t slots[2] = {}, saidBusy[2] = {}, sent = 0, acked = 0; // arrays: [PU on]

    Scenario(uint32_t count, uint32_t votesNeeded, bool uplink)
        : m_sus(count),
          m_votesNeeded(votesNeeded),
          m_slot(m_sensing + m_mini * (count + 5))
    {
        NodeContainer nodes(count + 1), pu(1);
        auto places = CreateObject<ListPositionAllocator>();
        for (uint32_t i = 0; i < count; ++i)
        {
            double angle = 2 * M_PI * i / count;
            places->Add(Vector(50 * std::cos(angle), 50 * std::sin(angle), 0));
        }
        places->Add(Vector(0, 0, 0));
        places->Add(Vector(200, 0, 0));
        MobilityHelper mobility;
        mobility.SetPositionAllocator(places);
        mobility.Install(NodeContainer(nodes, pu));

        Band control(868e6, nodes), data(600e6, nodes);
        Band reports = uplink ? Band(869e6, nodes) : control;
        m_fcControl = control.devices.Get(count);
        m_fcAddress = data.devices.Get(count)->GetAddress();
        m_fcReportAddress = reports.devices.Get(count)->GetAddress();
        reports.devices.Get(count)->SetReceiveCallback(MakeCallback(&Scenario::FcReceive, this));
        data.devices.Get(count)->SetReceiveCallback(MakeCallback(&Scenario::FcReceive, this));

        WaveformGeneratorHelper waves;
        waves.SetChannel(data.channel);
        waves.SetTxPowerSpectralDensity(Psd(data.model, 1));
        waves.SetPhyAttribute("Period", TimeValue(m_slot));
        waves.SetPhyAttribute("DutyCycle", DoubleValue(1));
        auto puDevice = DynamicCast<NonCommunicatingNetDevice>(waves.Install(pu).Get(0));
        m_pu = DynamicCast<WaveformGenerator>(puDevice->GetPhy());

        BasicEnergySourceHelper batteries;
        batteries.Set("BasicEnergySourceInitialEnergyJ", DoubleValue(CAPACITY * UNIT_J));
        batteries.Set("BasicEnergySupplyVoltageV", DoubleValue(VOLTS));
        for (uint32_t i = 0; i < count; ++i)
        {
            Su& su = m_sus[i];
            su.report = reports.devices.Get(i);
            su.data = data.devices.Get(i);
            control.devices.Get(i)->SetReceiveCallback(MakeCallback(&Scenario::SuReceive, this));
            su.data->SetReceiveCallback(MakeCallback(&Scenario::SuReceive, this));
            su.battery = batteries.Install(nodes.Get(i)).Get(0);
            su.load = CreateObject<SimpleDeviceEnergyModel>();
            su.load->SetEnergySource(su.battery);
            su.battery->AppendDeviceEnergyModel(su.load);
            if (uplink)
            {
                auto phy = DynamicCast<AlohaNoackNetDevice>(su.report)->GetPhy();
                reports.channel->RemoveRx(DynamicCast<SpectrumPhy>(phy));
            }
        }

        // ns-3 has no Poisson variable, so tabulate the transformed Poisson CDF.
        double mean = HARVEST_MEAN - HARVEST_MIN, pmf = std::exp(-mean), cdf = 0;
        for (int x = 0; x < 20; pmf *= mean / ++x)
        {
            m_harvest->CDF(HARVEST_MIN + x, cdf += pmf);
        }
        m_harvest->CDF(HARVEST_MIN + 20, 1);
    }

    void Run(uint64_t count)
    {
        Simulator::ScheduleNow(&Scenario::StartSlot, this, count);
        Simulator::Run();
    }

  private:
    struct Su
    {
        Ptr<NetDevice> report, data;
        Ptr<EnergySource> battery;
        Ptr<SimpleDeviceEnergyModel> load;
        int level = 0, harvest = 0;
    };

    void StartSlot(uint64_t left)
    {
        if (left == 0)
        {
            Simulator::Stop();
            return;
        }
        // Scheduled first so that Stop() below precedes the generator's next wave.
        Simulator::Schedule(m_slot, &Scenario::StartSlot, this, left - 1);
        m_slotEnd = Simulator::Now() + m_slot;
        m_puOn ^= m_uniform->GetValue() < PU_SWITCH;
        m_puOn ? m_pu->Start() : m_pu->Stop();
        m_votes = 0;

        double snr = m_puOn ? SNR : 0, threshold = SAMPLES + Q_INV_PF * std::sqrt(2 * SAMPLES);
        for (uint32_t i = 0; i < m_sus.size(); ++i)
        {
            Su& su = m_sus[i];
            double joules = su.battery->GetRemainingEnergy();
            su.level = std::lround(joules / UNIT_J);
            su.harvest = m_harvest->GetInteger();
            Spend(su, joules, SENSE_COST);
            double energy = m_normal->GetValue(SAMPLES * (1 + snr), 2 * SAMPLES * (1 + 2 * snr));
            Simulator::ScheduleWithContext(i,
                                           m_sensing + m_mini * i,
                                           &Scenario::Report,
                                           this,
                                           i,
                                           energy >= threshold);
        }
        Simulator::ScheduleWithContext(m_sus.size(),
                                       m_sensing + m_mini * m_sus.size(),
                                       &Scenario::Decide,
                                       this);
    }

    // BasicEnergySource only integrates current and has no capacity: choose the net current
    // that leaves min(level + harvest - cost, capacity) at the end of the slot.
    void Spend(Su& su, double joules, int cost)
    {
        double target = std::min(su.level + su.harvest - cost, CAPACITY) * UNIT_J;
        su.load->SetCurrentA((joules - target) / VOLTS /
                             (m_slotEnd - Simulator::Now()).GetSeconds());
    }

    void Report(uint32_t i, bool busy)
    {
        m_sus[i].report->Send(ControlPacket(busy, i), m_fcReportAddress, REPORT);
    }

    void Decide()
    {
        bool busy = m_votes >= m_votesNeeded;
        ++slots[m_puOn];
        saidBusy[m_puOn] += busy;
        m_fcControl->Send(ControlPacket(busy, m_turn), m_fcControl->GetBroadcast(), DECISION);
        m_turn = (m_turn + !busy) % m_sus.size();
    }

    bool FcReceive(Ptr<NetDevice> device, Ptr<const Packet> p, uint16_t type, const Address& from)
    {
        if (type == REPORT)
        {
            ControlHeader h;
            p->PeekHeader(h);
            m_votes += h.busy;
        }
        else if (type == DATA)
        {
            Simulator::Schedule(m_turnaround,
                                &NetDevice::Send,
                                device,
                                Create<Packet>(),
                                from,
                                ACK);
        }
        return true;
    }

    bool SuReceive(Ptr<NetDevice> device, Ptr<const Packet> p, uint16_t type, const Address&)
    {
        acked += type == ACK;
        if (type == DECISION)
        {
            ControlHeader h;
            p->PeekHeader(h);
            Su& su = m_sus[h.su];
            if (!h.busy && h.su == device->GetNode()->GetId() && su.level >= SENSE_COST + TX_COST)
            {
                Spend(su, su.battery->GetRemainingEnergy(), SENSE_COST + TX_COST);
                su.data->Send(Create<Packet>(16), m_fcAddress, DATA);
                ++sent;
            }
        }
        return true;
    }

    const Time m_sensing = MicroSeconds(300), m_mini = MicroSeconds(200);
    const Time m_turnaround = MicroSeconds(10);
    std::vector<Su> m_sus; // index = node id
    uint32_t m_votesNeeded, m_votes = 0, m_turn = 0;
    Time m_slot, m_slotEnd;
    bool m_puOn = false;
    Ptr<WaveformGenerator> m_pu;
    Ptr<NetDevice> m_fcControl;
    Address m_fcAddress, m_fcReportAddress;
    Ptr<UniformRandomVariable> m_uniform = CreateObject<UniformRandomVariable>();
    Ptr<NormalRandomVariable> m_normal = CreateObject<NormalRandomVariable>();
    Ptr<EmpiricalRandomVariable> m_harvest = CreateObject<EmpiricalRandomVariable>();
};
} // namespace

int
main(int argc, char* argv[])
{
    uint32_t sus = 10, k = 0;
    uint64_t slots = 10000;
    bool uplink = false;
    CommandLine cmd;
    cmd.AddValue("sus", "Number of secondary users", sus);
    cmd.AddValue("slots", "Number of slots", slots);
    cmd.AddValue("k", "Votes needed to declare busy (0: ceil(0.26 K), the least Pf + Pm)", k);
    cmd.AddValue("uplink", "Send reports on a third channel that only the FC hears", uplink);
    cmd.Parse(argc, argv);
    NS_ABORT_MSG_IF(sus < 1 || sus > 65535 || k > sus, "need 1 <= sus <= 65535 and k <= sus");
    k = k ? k : (26 * sus + 99) / 100;

    Scenario s(sus, k, uplink);
    std::clock_t start = std::clock();
    s.Run(slots);
    double cpu = double(std::clock() - start) / CLOCKS_PER_SEC;
    std::printf("sus=%u k=%u slots=%lu pd=%.5f pf=%.5f sent=%lu acked=%lu events=%lu cpu_s=%.3f "
                "slots_per_s=%.2f\n",
                sus,
                k,
                slots,
                double(s.saidBusy[1]) / s.slots[1],
                double(s.saidBusy[0]) / s.slots[0],
                s.sent,
                s.acked,
                Simulator::GetEventCount(),
                cpu,
                slots / cpu);
    Simulator::Destroy();
}
