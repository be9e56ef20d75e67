// SPDX-License-Identifier: GPL-2.0-only

#include "crn-network-fixture.h"

namespace ns3::crn::test
{
namespace
{
double
FramesSent(const Summary& summary)
{
    return summary.ToRow().GetNumber("frames_sent");
}

NetworkHelper
MakeQuick(const std::string& fusion, const std::string& agent)
{
    NetworkHelper helper = MakeHelper(fusion, agent);
    if (fusion == "cbcss")
    {
        helper.SetFusionRule(fusion, "ExamplesPerSnr", UintegerValue(500));
    }
    if (agent == "tlac")
    {
        helper.SetAgent(agent, "SourceSlots", UintegerValue(2000));
    }
    return helper;
}

void
ExtremeSnrs(Case& t)
{
    for (const char* fusion :
         {"cbcss", "hmm", "k-of-n", "chair-varshney", "equal-gain", "weighted"})
    {
        NetworkHelper helper = MakeQuick(fusion, "optimal");
        helper.SetDetector("constant-modulus", "ReportBits", UintegerValue(3));
        helper.Set("Snr", StringValue("60"));
        Summary loud = RunPackets(helper, 5, 2000, 500);
        t.Equal(loud.GetPd(), 1, Concat(fusion, " at 60 dB"));
        t.True(loud.harmedSlots == 0 && FramesSent(loud) > 50,
               Concat(fusion, " sends, harmlessly"));
        helper.Set("Snr", StringValue("-60"));
        CheckError(t, RunPackets(helper, 5, 4000, 500), 1, Concat(fusion, " at -60 dB"));
    }
}

void
ExtremeSampleCounts(Case& t)
{
    // One real sample of amplitude 2 passes the threshold of 1.6449 on either side.
    NetworkHelper helper = MakeHelper("single");
    auto tail = [](double score) { return 0.5 * std::erfc(score / M_SQRT2); };
    helper.Set("Snr", StringValue(FormatNumber(LinearToDb(4))));
    helper.SetDetector("constant-modulus",
                       "Samples",
                       UintegerValue(1),
                       "ReportBits",
                       UintegerValue(8));
    CheckSensing(t,
                 RunPackets(helper, 1, 20000),
                 {tail(1.644854 - 2) + tail(1.644854 + 2), 0.1},
                 "one sample");

    helper.Set("Snr", StringValue("-27"));
    helper.SetDetector("constant-modulus", "Samples", UintegerValue(1000000));
    t.Refuses([&] { RunSlots(helper, 1, 1); },
              "sensing (ns3::crn::Detector::Samples=1000000) takes 1000 ms");
    helper.Set("SlotMs", DoubleValue(1100));
    double snr = DbToLinear(-27);
    CheckSensing(t,
                 RunPackets(helper, 1, 20000),
                 {tail((1.281552 - snr * std::sqrt(5e5)) / std::sqrt(1 + 2 * snr)), 0.1},
                 "a million samples");
}

void
APrimaryUserThatNeverSwitches(Case& t)
{
    for (const std::string& agent : ListSchemes(Agent::GetTypeId()))
    {
        for (bool busy : {false, true})
        {
            NetworkHelper helper = MakeQuick(busy ? "half" : "hmm", agent);
            helper.SetPrimaryActivity("ns3::crn::MarkovActivity",
                                      "IdleToBusy",
                                      DoubleValue(busy),
                                      "BusyToIdle",
                                      DoubleValue(!busy));
            Summary summary = RunPackets(helper, 5, 2000);
            t.True(std::isnan(busy ? summary.GetPf() : summary.GetPd()),
                   agent + ": undefined, not 0");
            t.Equal(summary.ToRow().GetNumber("frames_acked"),
                    busy ? 0 : FramesSent(summary),
                    agent + ": acknowledged");
            t.True(busy || FramesSent(summary) > 100, agent + ": uses the idle channel");
        }
    }
}

void
NothingHappensWithoutEnergy(Case& t)
{
    for (const std::string& agent : ListSchemes(Agent::GetTypeId()))
    {
        NetworkHelper helper = MakeQuick("k-of-n", agent);
        SetHarvest(helper, 0, 0);
        Summary summary = RunPackets(helper, 3, 300);
        t.True(summary.blindSlots == 300 && summary.declaredIdleSlots == 0 &&
                   std::isnan(summary.GetPe()),
               agent + ": silence is busy, and no trial");
        t.Equal(FramesSent(summary), 0, agent + ": frames");
    }
}

void
TotalLoss(Case& t)
{
    for (const char* fusion :
         {"cbcss", "hmm", "single", "or", "and", "half", "k-of-n", "chair-varshney", "equal-gain"})
    {
        NetworkHelper helper = MakeQuick(fusion, "adaptive");
        helper.SetDetector("constant-modulus", "ReportBits", UintegerValue(2));
        helper.SetLoss(1, 0);
        Summary summary = RunPackets(helper, 3, 300);
        t.True(summary.declaredIdleSlots == 0 && FramesSent(summary) == 0,
               Concat(fusion, " without a control channel"));
    }
    NetworkHelper helper = MakeQuietBand();
    helper.SetLoss(0, 1);
    Experiment experiment(helper, 1, Experiment::PACKET);
    int givenUp = 0;
    Watch<Ptr<const Packet>, DropReason>(
        experiment.GetNetwork()->GetDevice(1)->GetMac(),
        "MacTxDrop",
        [&](auto, DropReason reason) { givenUp += reason == DropReason::RETRY_LIMIT; });
    Summary summary = experiment.Run(80, 1);
    t.True(FramesSent(summary) == 80 && summary.GetRewardPerSlot() == 0, "no frame arrives");
    t.Equal(givenUp, 10, "each is tried eight times");
}

void
CountersWrap(Case& t)
{
    NetworkHelper helper = MakeQuietBand();
    helper.Set("FirstSlot", UintegerValue((1ULL << 32) - 5));
    Experiment experiment(helper, 1, Experiment::PACKET);
    int delivered = 0;
    Frame last;
    Watch<Ptr<const Packet>>(experiment.GetNetwork()->GetDevice(FC_ADDRESS)->GetMac(),
                             "MacRx",
                             [&](auto) { ++delivered; });
    Watch<Ptr<const Packet>>(experiment.GetNetwork()->GetBand(), "Frame", [&](auto packet) {
        ReadFrame(*packet, last);
    });
    t.Equal(experiment.Run(20, 1).acked[AES256], 20, "acknowledged");
    t.Equal(delivered, 20, "delivered");
    t.True(last.slot == 15 && last.sequence == 14, "both counters wrapped");
}

Suite g_suite("crn-extremes",
              {{"SNRs of 60 and -60 dB", ExtremeSnrs},
               {"one sample and a million", ExtremeSampleCounts},
               {"a primary user that never switches", APrimaryUserThatNeverSwitches},
               {"nothing happens without energy", NothingHappensWithoutEnergy},
               {"total loss", TotalLoss},
               {"counters wrap", CountersWrap}});
} // namespace
} // namespace ns3::crn::test
