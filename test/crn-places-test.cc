// SPDX-License-Identifier: GPL-2.0-only

#include "crn-network-fixture.h"

#include "ns3/crn-block-fading-loss-model.h"

#include "ns3/friis-spectrum-propagation-loss.h"
#include "ns3/multi-model-spectrum-channel.h"
#include "ns3/tv-spectrum-transmitter-helper.h"

namespace ns3::crn::test
{
namespace
{
/// Free space at 600 MHz, against the noise of 7 dB over thermal.
double
FreeSpaceSnrDb(double dbm, double metres, double bandwidthHz = 1e6)
{
    return dbm - 20 * std::log10(4 * M_PI * metres * 600e6 / 299792458) -
           (LinearToDb(1.380649e-23 * 290 * bandwidthHz) + 37);
}

NetworkHelper
MakePlaced(const std::string& fusion)
{
    NetworkHelper helper = MakeHelper(fusion, "aes256");
    helper.SetCostModel("unlimited");
    helper.Set("Snr", StringValue("geometry"));
    return helper;
}

Summary
Run(Ptr<Network> network, uint64_t slots)
{
    network->AssignStreams(0);
    Metrics metrics(network);
    network->Run(slots);
    Simulator::Destroy();
    return metrics.Summarize();
}

void
SensingFollowsTheBudgetAtAnyDistance(Case& t)
{
    for (double hz : {1e6, 6e6})
    {
        for (double metres : {10.0, 300.0, 3e3, 15e3, 91e3, 3e5})
        {
            // One complex sample: Pd = Pf^(1 / (1 + SNR)). The tower gives 10 dB at 20 km.
            const double dbm = 10 - FreeSpaceSnrDb(0, 2e4, hz);
            NetworkHelper helper = MakePlaced("single");
            helper.SetDetector("complex-gaussian", "Samples", UintegerValue(1));
            helper.Set("BandwidthHz",
                       DoubleValue(hz),
                       "SampleRateHz",
                       DoubleValue(hz),
                       "PrimaryPowerDbm",
                       DoubleValue(dbm));
            CheckSensing(
                t,
                Run(helper.Install(MakeNodeAt(0), MakeNodeAt(0, 5), MakeNodeAt(metres)), 3000),
                {std::pow(0.1, 1 / (1 + DbToLinear(FreeSpaceSnrDb(dbm, metres, hz)))), 0.1},
                Concat(metres, " m at ", hz, " Hz"));
        }
    }
}

void
FullFramesArriveAsFarAsTheBudgetAllows(Case& t)
{
    for (double hz : {1e6, 6e6})
    {
        for (double metres : {10.0, 5e3, 3e4, 3e5})
        {
            for (double marginDb : {0.1, -0.1})
            {
                NetworkHelper helper = MakePlaced("none");
                helper.Set("PayloadBytes",
                           UintegerValue(0),
                           "BandwidthHz",
                           DoubleValue(hz),
                           "TxPowerDbm",
                           DoubleValue(5 + marginDb - FreeSpaceSnrDb(0, metres, hz)));
                const Summary summary =
                    Run(helper.Install(MakeNodeAt(metres), MakeNodeAt(0), NodeContainer()), 5);
                const double bytes = 12384 - 2 * metres / 299792458 * 1e6 / 8;
                t.Near(summary.ackedBytes / 5.0, marginDb > 0 ? bytes : 0, 1, Concat(metres, " m"));
            }
        }
    }
}

void
FullFramesFollowAnSuThatMovesAway(Case& t)
{
    NetworkHelper helper = MakePlaced("none");
    helper.Set("PayloadBytes", UintegerValue(0), "TxPowerDbm", DoubleValue(40));
    auto su = MakeNodeAt(100);
    auto network = helper.Install(su, MakeNodeAt(0), NodeContainer());
    network->Run(2);
    su->GetObject<MobilityModel>()->SetPosition({3e4, 0, 0});
    t.Near(Run(network, 5).ackedBytes / 5.0, 12384 - 25, 1, "less 200 us");
}

void
ATowerThatNobodyHearsChangesNoDecision(Case& t)
{
    auto idleSlots = [](bool second) {
        NodeContainer towers(MakeNodeAt(3e4));
        towers.Add(second ? NodeContainer(MakeNodeAt(1e8)) : NodeContainer());
        return Run(MakePlaced("chair-varshney")
                       .Install({MakeNodeAt(0), MakeNodeAt(5), MakeNodeAt(9)},
                                MakeNodeAt(0, 5),
                                towers),
                   1000)
            .declaredIdleSlots;
    };
    t.Equal(idleSlots(true), idleSlots(false), "slots declared idle");
}

void
ALostAckIsCounted(Case& t)
{
    NetworkHelper helper = MakePlaced("none");
    helper.Set("Sharing", StringValue("underlay"));
    // The FC stands beside the primary user, so it may only whisper.
    helper.Set("PrimaryPowerDbm", DoubleValue(-100), "InrLimitDb", DoubleValue(10));
    t.Equal(Run(helper.Install(MakeNodeAt(100), MakeNodeAt(0), MakeNodeAt(-1)), 10).lostAcks,
            10,
            "ACKs");
}

void
EachChannelHasItsOwnSnrs(Case& t)
{
    for (auto [first, second] : {std::pair{3000.0, 8000.0}, {8000.0, 3000.0}})
    {
        NetworkHelper helper = MakePlaced("chair-varshney");
        helper.Set("Channels",
                   UintegerValue(2),
                   "ChannelPolicy",
                   StringValue("round-robin"),
                   "PrimaryPowerDbm",
                   DoubleValue(-10 - FreeSpaceSnrDb(0, 8000)));
        NodeContainer sus;
        while (sus.GetN() < 10)
        {
            sus.Add(MakeNodeAt(0, 1 + sus.GetN()));
        }
        // At -10 dB, 3 votes of 10 as in sensing.csv; at -1.5 dB, no errors.
        CheckSensing(
            t,
            Run(helper.Install(sus, MakeNodeAt(0), {MakeNodeAt(first), MakeNodeAt(second)}), 8000),
            {(1 + 0.913884) / 2, 0.070191 / 2},
            Concat("first at ", first));
    }
}

void
HarmAndCollisionsFollowThePower(Case& t)
{
    auto run = [](double towerM, std::optional<double> receiverM) {
        NetworkHelper helper = MakePlaced("none");
        helper.Set("PrimaryPowerDbm", DoubleValue(0));
        auto tower = MakeNodeAt(towerM);
        auto network = helper.Install(MakeNodeAt(0), MakeNodeAt(-10), tower);
        if (receiverM)
        {
            network->AddPrimaryReceiver(tower, MakeNodeAt(*receiverM));
        }
        return Run(network, 200);
    };
    const Summary far = run(1e6, std::nullopt);
    t.Equal(far.harmedSlots, 0, "1,000 km away");
    t.Near(LinearToDb(far.worstInr), FreeSpaceSnrDb(0, 1e6), 1e-6, "41 dB under the noise");
    t.Equal(far.GetAcked(), 200, "and no frame is lost");
    const Summary near = run(1e3, std::nullopt);
    t.Equal(near.harmedSlots, near.activeSlots, "1 km away");
    t.Equal(near.GetAcked(), 200 - near.activeSlots, "its frames collide");
    const Summary hidden = run(1e6, 500);
    t.Equal(hidden.harmedSlots, hidden.activeSlots, "a receiver nearby");
    t.Equal(hidden.places[0].fused[1][0], hidden.activeSlots, "the place is busy");
    t.Equal(run(1e3, 1e6).harmedSlots, 0, "a receiver far away");
}

void
TelevisionLeavesItsNeighbourIdle(Case& t)
{
    for (auto [hz, busy] : {std::pair{600e6, 50}, {606e6, 0}, {594e6, 0}})
    {
        auto channel = CreateObject<MultiModelSpectrumChannel>();
        channel->AddPropagationLossModel(CreateObject<FriisPropagationLossModel>());
        auto tower = MakeNodeAt(5e4);
        TvSpectrumTransmitterHelper tv;
        tv.SetChannel(channel);
        tv.SetAttribute("StartFrequency", DoubleValue(597e6));
        tv.SetAttribute("TransmitDuration", TimeValue(Seconds(100)));
        tv.Install(tower);
        NetworkHelper helper = MakeHelper("hmm");
        helper.SetChannel(channel);
        helper.Set("FrequencyHz", DoubleValue(hz), "BandwidthHz", DoubleValue(6e6));
        auto network = helper.Install(MakeNodeAt(0), MakeNodeAt(10), NodeContainer());
        network->AddPrimaryNode(tower);
        t.Equal(Run(network, 50).activeSlots, busy, Concat(hz, " Hz"));
    }
}

void
ControlFramesHaveARange(Case& t)
{
    NetworkHelper helper = MakePlaced("or");
    const Summary summary =
        Run(helper.Install({MakeNodeAt(10), MakeNodeAt(1e6)}, MakeNodeAt(0), MakeNodeAt(1e4)), 100);
    t.Equal(summary.reports, 100, "only the near SU's");
}

void
AChannelsLossDecidesUnlessSnrIsSet(Case& t)
{
    auto pd = [](bool bySpectrum, bool nominal) {
        auto channel = CreateObject<MultiModelSpectrumChannel>();
        bySpectrum ? channel->AddSpectrumPropagationLossModel(
                         CreateObject<FriisSpectrumPropagationLossModel>())
                   : channel->AddPropagationLossModel(
                         CreateObjectWithAttributes<FriisPropagationLossModel>("Frequency",
                                                                               DoubleValue(600e6)));
        NetworkHelper helper = MakeHelper("single");
        helper.SetChannel(channel);
        helper.Set("PrimaryPowerDbm", DoubleValue(-8 - FreeSpaceSnrDb(0, 5000)));
        if (nominal)
        {
            helper.Set("Snr", StringValue("-10"));
        }
        return Run(helper.Install(MakeNodeAt(0), MakeNodeAt(0, 5), MakeNodeAt(5000)), 6000).GetPd();
    };
    t.Proportion(pd(false, false), 0.706248, 2800, "-8 dB, from sensing.csv");
    t.Proportion(pd(true, false), 0.706248, 2800, "the same from a spectrum loss model");
    t.Proportion(pd(false, true), 0.462776, 2800, "-10 dB");
}

void
NeighboursInterfere(Case& t)
{
    for (auto [metres, frames] : {std::pair{5.0, 0}, {1e5, 20}})
    {
        NetworkHelper helper = MakePlaced("none");
        helper.SetPropagationLoss(CreateObject<FriisPropagationLossModel>());
        auto first = helper.Install(MakeNodeAt(0), MakeNodeAt(10), NodeContainer());
        helper.Install(MakeNodeAt(0, metres), MakeNodeAt(10, metres), NodeContainer());
        helper.SetPropagationLoss(CreateObject<FriisPropagationLossModel>());
        t.Refuses([&] { helper.Install(1); }, "give both the same loss model");
        t.Equal(Run(first, 20).GetAcked(), frames, Concat(metres, " m apart"));
    }
}

void
ANodeCannotHearWhileItSends(Case& t)
{
    // It is one network's FC and the other's SU, whose frame goes a long way at the same moment.
    for (auto [hz, frames] : {std::pair{600e6, 0}, {700e6, 20}})
    {
        NetworkHelper helper = MakePlaced("none");
        auto both = MakeNodeAt(0);
        auto first = helper.Install(MakeNodeAt(10), both, NodeContainer());
        helper.Set("FrequencyHz", DoubleValue(hz));
        helper.Install(both, MakeNodeAt(-2000), NodeContainer());
        t.Equal(Run(first, 20).GetAcked(), frames, Concat(hz, " Hz"));
    }
    NetworkHelper nominal = MakeHelper("none");
    auto both = CreateObject<Node>();
    nominal.Install(CreateObject<Node>(), both, NodeContainer());
    t.Refuses([&] { nominal.Install(both, CreateObject<Node>(), NodeContainer()); },
              "give both the same channel");
}

void
OneTowerStaysOne(Case& t)
{
    NetworkHelper helper = MakePlaced("single");
    helper.Set("Transmitters",
               UintegerValue(0),
               "PrimaryPowerDbm",
               DoubleValue(-8 - FreeSpaceSnrDb(0, 2e5)));
    auto tower = MakeNodeAt(2e5);
    auto first = helper.Install(MakeNodeAt(0), MakeNodeAt(0, 5), tower);
    auto second = helper.Install(MakeNodeAt(0, 50), MakeNodeAt(0, 55), tower);
    second->AssignStreams(1000);
    Metrics metrics(second);
    const Summary summary = Run(first, 6000);
    t.Equal(metrics.Summarize().activeSlots, summary.activeSlots, "the same slots");
    CheckSensing(t, summary, {0.706248, 0.1}, "the first");
    CheckSensing(t, metrics.Summarize(), {0.706248, 0.1}, "the second");
}

void
TowersOnOneChannelAreSeenApart(Case& t)
{
    // Each SU hears, and could harm, only the tower on its side.
    auto loss = CreateObjectWithAttributes<RangePropagationLossModel>("MaxRange", DoubleValue(150));
    for (const char* fusion : {"or", "chair-varshney"})
    {
        NetworkHelper helper = MakePlaced(fusion);
        helper.SetPropagationLoss(loss);
        helper.SetDetector("constant-modulus", "LocalPf", DoubleValue(1e-6));
        const Summary summary = Run(helper.Install({MakeNodeAt(-100), MakeNodeAt(100)},
                                                   MakeNodeAt(0),
                                                   {MakeNodeAt(-200), MakeNodeAt(200)}),
                                    4000);
        t.Proportion(summary.GetBusySlots() / 4000.0, 0.75, 1000, "either is on");
        t.Equal(summary.GetPe(), 0, fusion);
        const Row su = summary.ToRow(0);
        t.Equal(su.GetNumber("place_pd") - su.GetNumber("place_pf"),
                1,
                "the SU is right about its own place");
        t.Proportion(su.GetNumber("place_fused_pf"),
                     0.5,
                     500,
                     "where the far tower costs it slots");
    }
}

void
UnderlayKeepsTheLimitUnderFading(Case& t)
{
    auto loss =
        CreateObjectWithAttributes<FriisPropagationLossModel>("Frequency", DoubleValue(600e6));
    loss->SetNext(CreateObject<NakagamiPropagationLossModel>()); // draws afresh at each call
    loss->GetNext()->SetNext(CreateObject<BlockFadingLossModel>());
    NetworkHelper helper = MakePlaced("none");
    helper.SetPropagationLoss(loss);
    helper.Set("Sharing", StringValue("underlay"), "InrLimitDb", DoubleValue(-6));
    auto tower = MakeNodeAt(1e6);
    auto network = helper.Install(MakeNodeAt(0), MakeNodeAt(20), tower);
    network->AddPrimaryReceiver(tower, MakeNodeAt(400));
    network->AddPrimaryReceiver(tower, MakeNodeAt(-500));
    const Summary summary = Run(network, 3000);
    t.Near(LinearToDb(summary.worstInr), -6, 1e-6, "frames and ACKs");
    t.AtLeast(summary.GetAcked(), 300, "frames");
}

Suite g_suite(
    "crn-places",
    {{"sensing follows the budget at any distance", SensingFollowsTheBudgetAtAnyDistance, LONG},
     {"full frames arrive as far as the budget allows", FullFramesArriveAsFarAsTheBudgetAllows},
     {"full frames follow an SU that moves away", FullFramesFollowAnSuThatMovesAway},
     {"a tower that nobody hears changes no decision", ATowerThatNobodyHearsChangesNoDecision},
     {"a lost ACK is counted", ALostAckIsCounted},
     {"each channel has its own SNRs", EachChannelHasItsOwnSnrs, LONG},
     {"harm and collisions follow the power", HarmAndCollisionsFollowThePower},
     {"television leaves its neighbour idle", TelevisionLeavesItsNeighbourIdle},
     {"control frames have a range", ControlFramesHaveARange},
     {"a channel's loss decides unless Snr is set", AChannelsLossDecidesUnlessSnrIsSet},
     {"neighbours interfere", NeighboursInterfere},
     {"a node cannot hear while it sends", ANodeCannotHearWhileItSends},
     {"one tower stays one", OneTowerStaysOne},
     {"towers on one channel are seen apart", TowersOnOneChannelAreSeenApart},
     {"underlay keeps the limit under fading", UnderlayKeepsTheLimitUnderFading}});
} // namespace
} // namespace ns3::crn::test
