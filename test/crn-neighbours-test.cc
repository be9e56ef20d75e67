// SPDX-License-Identifier: GPL-2.0-only

#include "crn-network-fixture.h"

#include "ns3/multi-model-spectrum-channel.h"
#include "ns3/non-communicating-net-device.h"
#include "ns3/single-model-spectrum-channel.h"
#include "ns3/tv-spectrum-transmitter-helper.h"
#include "ns3/waveform-generator-helper.h"
#include "ns3/waveform-generator.h"

#include <filesystem>

namespace ns3::crn::test
{
namespace
{
constexpr double NOISE_W = 1.380649e-23 * 290 * 1e6 * 5.011872336;

/// One SU on a channel without loss, with no primary user of its own.
struct SharedBand
{
    explicit SharedBand(NetworkHelper helper)
    {
        helper.SetChannel(channel);
        helper.Set("Snr",
                   StringValue("geometry"),
                   "AssumedSnr",
                   StringValue("-10"),
                   "PrimaryFloorDbm",
                   DoubleValue(-150));
        network = helper.Install(MakeNodeAt(0), MakeNodeAt(1), NodeContainer());
        network->AssignStreams(0);
    }

    /// A stock generator, 4 MHz wide, that puts this SNR into our 1 MHz once in each slot.
    Ptr<Node> AddGenerator(double snr, Time start, Time length, double centreHz = 601e6) const
    {
        auto psd = Create<SpectrumValue>(
            Create<SpectrumModel>(Bands{{centreHz - 2e6, centreHz, centreHz + 2e6}}));
        *psd = snr * NOISE_W / 1e6;
        WaveformGeneratorHelper helper;
        helper.SetChannel(channel);
        helper.SetTxPowerSpectralDensity(psd);
        helper.SetPhyAttribute("Period", TimeValue(MilliSeconds(100)));
        helper.SetPhyAttribute("DutyCycle", DoubleValue(length.GetSeconds() / 0.1));
        Ptr<Node> node = MakeNodeAt(2);
        auto phy = DynamicCast<NonCommunicatingNetDevice>(helper.Install(node).Get(0))->GetPhy();
        Simulator::Schedule(start, &WaveformGenerator::Start, DynamicCast<WaveformGenerator>(phy));
        return node;
    }

    Summary Run(int slots) const
    {
        Metrics metrics(network, 1);
        Simulator::Stop(MilliSeconds(100 * (slots + 1)));
        Simulator::Run();
        Simulator::Destroy();
        return metrics.Summarize();
    }

    Ptr<SpectrumChannel> channel = CreateObject<MultiModelSpectrumChannel>();
    Ptr<Network> network;
};

void
PartialSignalsAddUp(Case& t)
{
    // A third of the 300 us window at 0.15 and half of it at 0.1 make 0.1, or -10 dB.
    SharedBand band(MakeHelper("single"));
    band.network->AddPrimaryNode(band.AddGenerator(0.15, MicroSeconds(200), MilliSeconds(1)));
    band.AddGenerator(0.1, MilliSeconds(99), MicroSeconds(1150));
    band.AddGenerator(100, Time(), MilliSeconds(100), 603e6);
    Summary summary = band.Run(10000);
    t.Equal(summary.GetBusySlots(), 10000, "the ground truth");
    t.Proportion(summary.GetPd(), 0.462776, 10000, "Pd, from sensing.csv");
}

void
OnlyNamedNodesArePrimary(Case& t)
{
    // It starts after sensing, and meets our data frame.
    for (bool primary : {true, false})
    {
        NetworkHelper helper = MakeQuietBand();
        SharedBand band(helper);
        Ptr<Node> node = band.AddGenerator(0.1, MicroSeconds(600), MilliSeconds(10));
        if (primary)
        {
            band.network->AddPrimaryNode(node);
        }
        Summary summary = band.Run(50);
        t.Equal(summary.GetBusySlots(), 0, "idle when sensed");
        t.Equal(summary.harmedSlots, primary ? 50 : 0, "harm");
        t.Equal(summary.acked[AES256], primary ? 0 : 50, "frames");
    }
}

void
TelevisionIsSensed(Case& t)
{
    SharedBand band(MakeHelper("single"));
    TvSpectrumTransmitterHelper tv;
    tv.SetChannel(band.channel);
    tv.SetAttribute("StartFrequency", DoubleValue(596e6));
    tv.SetAttribute("StartingTime", TimeValue(MilliSeconds(10050)));
    tv.SetAttribute("TransmitDuration", TimeValue(Seconds(20)));
    Ptr<Node> node = MakeNodeAt(2);
    tv.Install(node);
    band.network->AddPrimaryNode(node);
    Summary summary = band.Run(2000);
    t.Equal(summary.GetBusySlots(), 200, "20 s of slots");
    CheckSensing(t, summary, {1, 0.1}, "decisions");
}

void
AnEmulatorOnlyAddsPower(Case& t)
{
    NetworkHelper helper = MakeQuietBand();
    helper.SetFusionRule("single");
    helper.AddEmulator(CreateObject<Node>(),
                       "ns3::crn::MarkovActivity",
                       "IdleToBusy",
                       DoubleValue(0.3),
                       "BusyToIdle",
                       DoubleValue(0.7));
    t.Refuses([&] { helper.MakeSlotEngine(1); }, "an emulator");
    Summary summary = RunPackets(helper, 1, 20000);
    t.Proportion(summary.GetPf(), 0.3 * 0.462776 + 0.7 * 0.1, 20000, "false alarms");
    t.True(summary.activeSlots == 0 && summary.acked == summary.sent,
           "no primary user, and no loss");
}

void
NetworksDoNotDisturbEachOther(Case& t)
{
    auto run = [](bool first, bool second, bool comesAndGoes) {
        NetworkHelper helper = MakeHelper("k-of-n", "ac");
        helper.SetChannel(CreateObject<MultiModelSpectrumChannel>());
        helper.SetLoss(0, 0.1);
        std::array<std::optional<Metrics>, 2> metrics;
        if (first)
        {
            auto network = helper.Install(4);
            network->AssignStreams(0);
            metrics[0].emplace(network);
        }
        if (second)
        {
            helper.Set("FrequencyHz",
                       DoubleValue(601e6),
                       "SlotMs",
                       DoubleValue(70),
                       "Transmitters",
                       UintegerValue(3));
            auto network = helper.Install(5);
            network->AssignStreams(1000);
            metrics[1].emplace(network);
            if (comesAndGoes) // in mid-slot
            {
                network->GetSecondaryUser(0)->SetStartTime(MicroSeconds(35000350));
                network->GetSecondaryUser(1)->SetStopTime(MicroSeconds(105000400));
            }
        }
        Simulator::Stop(Seconds(140));
        Simulator::Run();
        Simulator::Destroy();
        return std::array{first ? metrics[0]->Summarize() : Summary(),
                          second ? metrics[1]->Summarize() : Summary()};
    };
    auto text = [](const Summary& summary) { return ToCsv({summary.ToRow()}); };
    auto together = run(true, true, false);
    t.Equal(text(together[0]), text(run(true, false, false)[0]), "the first, as if alone");
    t.Equal(text(together[1]), text(run(false, true, false)[1]), "the second, as if alone");

    auto [first, second] = run(true, true, true);
    t.Equal(text(first), text(together[0]), "the first, beside nodes that come and go");
    t.Equal(second.slots, 2000, "the second's slots");
    t.Equal(second.ledgers[0].spent[Ledger::SENSING],
            1499 * 25000,
            "the late SU senses from its first whole slot");
    t.Equal(second.ledgers[1].spent[Ledger::SENSING],
            1500 * 25000,
            "the early SU senses until it stops");
    t.True(second.ackedByTransmitter[0] > 0 &&
               second.ackedByTransmitter[2] > 0.8 * together[1].ackedByTransmitter[2],
           "turns go on");
}

void
AHelperCanBeUsedAgain(Case& t)
{
    NetworkHelper helper = MakeHelper("single");
    Ptr<Network> old = helper.Install(1);
    Simulator::Destroy();
    for (int networks = 0; networks < 2; ++networks)
    {
        helper.Install(1)->StopAfter(10);
        helper.EnablePcapAll(t.TempPath("run"));
    }
    t.Equal(old->GetReferenceCount(), 1, "the helper lets go of an ended network");
    Simulator::Run();
    Simulator::Destroy();
    for (const char* name : {"run-control.pcap", "run-2-control.pcap"})
    {
        t.Equal(std::filesystem::file_size(t.TempPath(name)),
                24 + 9 * (16 + 16) + 10 * (16 + 30),
                "nine reports and ten decisions");
    }
}

void
SingleModelChannelsTakeOneBand(Case& t)
{
    NetworkHelper helper = MakeHelper("single");
    helper.SetChannel(CreateObject<SingleModelSpectrumChannel>());
    t.True(helper.Install(1)->GetBand()->GetModel() == helper.Install(1)->GetBand()->GetModel(),
           "the same band shares its model");
    helper.Set("FrequencyHz", DoubleValue(601e6));
    t.Refuses([&] { helper.Install(1); }, "MultiModelSpectrumChannel");
}

Suite g_suite("crn-neighbours",
              {{"partial signals add up", PartialSignalsAddUp},
               {"only named nodes are primary", OnlyNamedNodesArePrimary},
               {"television is sensed", TelevisionIsSensed},
               {"an emulator only adds power", AnEmulatorOnlyAddsPower},
               {"networks do not disturb each other", NetworksDoNotDisturbEachOther},
               {"a helper can be used again", AHelperCanBeUsedAgain},
               {"single-model channels take one band", SingleModelChannelsTakeOneBand}});
} // namespace
} // namespace ns3::crn::test
