// SPDX-License-Identifier: GPL-2.0-only

#include "crn-network-fixture.h"

#include "ns3/rng-seed-manager.h"

#include <tuple>

namespace ns3::crn::test
{
namespace
{
NetworkHelper
MakeHmm(const std::string& snr, uint32_t bits, uint32_t samples = 300)
{
    NetworkHelper helper = MakeHelper("hmm");
    helper.Set("Snr", StringValue(snr));
    helper.SetDetector("constant-modulus",
                       "ReportBits",
                       UintegerValue(bits),
                       "Samples",
                       UintegerValue(samples));
    return helper;
}

/// The mean error of four runs. Their 40,000 slots give it a standard error below 0.005.
double
MeanError(const NetworkHelper& helper, uint32_t sus = 10)
{
    double sum = 0;
    for (uint64_t run = 1; run <= 4; ++run)
    {
        RngSeedManager::SetRun(run);
        sum += RunSlots(helper, sus, 10000, 2000).GetPe();
    }
    return sum / 4;
}

void
BeatsTheBestRuleWithoutMemory(Case& t)
{
    t.AtMost(MeanError(MakeHmm("-10", 3)), 0.065, "3 bits at -10 dB");
    t.AtMost(MeanError(MakeHmm("-10", 1)), 0.156307, "1 bit against Chair-Varshney, -10 dB");
    t.AtMost(MeanError(MakeHmm("-12", 1)), 0.408297, "1 bit against Chair-Varshney, -12 dB");
    t.AtMost(MeanError(MakeHmm("-16", 3)), 0.7497, "3 bits against Chair-Varshney, -16 dB");
}

void
LearnsASlowChainFromWeakSignals(Case& t)
{
    // A forward filter on the true parameters has 0.36 here, and one without memory 0.63.
    NetworkHelper helper = MakeHmm("-12", 3, 100);
    helper.SetPrimaryActivity("ns3::crn::MarkovActivity",
                              "IdleToBusy",
                              DoubleValue(0.05),
                              "BusyToIdle",
                              DoubleValue(0.05));
    t.AtMost(MeanError(helper, 5), 0.42, "error");
}

void
SurvivesLiars(Case& t)
{
    // Discarding the three would leave 0.10.
    for (auto [kind, probability, bound] : {std::tuple{"invert", 1.0, 0.08},
                                            {"busy", 1.0, 0.12},
                                            {"idle", 1.0, 0.12},
                                            {"busy", 0.3, 0.1}})
    {
        NetworkHelper helper = MakeHmm("-10", 3);
        helper.Set("Liars",
                   UintegerValue(3),
                   "LiarKind",
                   StringValue(kind),
                   "LiarProbability",
                   DoubleValue(probability));
        t.AtMost(MeanError(helper), bound, Concat(kind, ' ', probability));
    }
}

void
LiarsReportWhatTheyAreTold(Case& t)
{
    NetworkHelper helper = MakeHelper("single");
    helper.Set("Liars", UintegerValue(1), "LiarProbability", DoubleValue(0.25));
    CheckSensing(t,
                 RunSlots(helper, 1, 40000),
                 {0.75 * 0.462776 + 0.25 * 0.537224, 0.75 * 0.1 + 0.25 * 0.9},
                 "a quarter inverted");
}

void
TrustsTheOnlySuThatHears(Case& t)
{
    t.AtMost(MeanError(MakeHmm("0,-30,-30,-30,-30,-30,-30,-30,-30,-30", 3)), 0.02, "error");
}

void
AllowsForTheChannelPolicy(Case& t)
{
    NetworkHelper helper = MakeHmm("-10", 1);
    helper.Set("Channels", UintegerValue(4));
    t.AtMost(MeanError(helper), 0.156307, "against k-of-n");
}

void
WaitsForARarePrimaryUser(Case& t)
{
    NetworkHelper helper = MakeHmm("0", 1);
    helper.SetPrimaryActivity("ns3::crn::MarkovActivity", "IdleToBusy", DoubleValue(0));
    t.Equal(RunSlots(helper, 10, 10000, 2000).GetPf(), 0, "Pf");
}

void
IsNoWorseThanAVoteWithLiarsAndWeakSignals(Case& t)
{
    for (const char* kind : {"idle", "invert"})
    {
        NetworkHelper helper = MakeHmm("-9,-20,-15,-16,-17", 3);
        helper.Set("Liars", UintegerValue(2), "LiarKind", StringValue(kind));
        helper.SetPrimaryActivity("ns3::crn::MarkovActivity",
                                  "IdleToBusy",
                                  DoubleValue(0.5),
                                  "BusyToIdle",
                                  DoubleValue(0.5));
        double error = MeanError(helper, 5);
        helper.SetFusionRule("k-of-n");
        t.AtMost(error, MeanError(helper, 5), kind);
    }
}

void
SurvivesTheLargestMinority(Case& t)
{
    // Inverted reports of several bits have an honest SU's distribution here.
    for (auto [sus, liars] : {std::pair{10U, 4U}, {20U, 9U}})
    {
        for (uint32_t bits : {1, 2, 3, 4})
        {
            NetworkHelper helper = MakeHmm("-10", bits);
            helper.Set("Liars", UintegerValue(liars));
            t.AtMost(MeanError(helper, sus),
                     0.156307,
                     Concat(liars, " liars at ", bits, " bits, against ten honest votes"));
        }
    }
}

void
IsNoWorseThanAVoteWithPartTimeLiars(Case& t)
{
    for (auto [snrs, kind, bits] : {std::tuple{"-10,-10,-11,-6,-5,-9,-10", "invert", 1},
                                    {"-19,-14,-19,-15,-9,-10,-8", "idle", 3}})
    {
        NetworkHelper helper = MakeHmm(snrs, bits);
        helper.Set("Liars",
                   UintegerValue(3),
                   "LiarKind",
                   StringValue(kind),
                   "LiarProbability",
                   DoubleValue(0.3));
        helper.SetPrimaryActivity("ns3::crn::MarkovActivity",
                                  "IdleToBusy",
                                  DoubleValue(0.4),
                                  "BusyToIdle",
                                  DoubleValue(0.4));
        double error = MeanError(helper, 7);
        helper.SetFusionRule("k-of-n");
        t.AtMost(error, MeanError(helper, 7), kind);
    }
}

void
OutgrowsWrongSnrs(Case& t)
{
    for (const char* assumed : {"-25", "-13", "-7", "10"})
    {
        NetworkHelper helper = MakeHmm("-10", 3);
        helper.Set("AssumedSnr", StringValue(assumed));
        t.AtMost(MeanError(helper), 0.065, Concat("told ", assumed, " dB"));
    }
}

void
AgentsTakeThePosteriorAsItIs(Case& t)
{
    Experiment experiment(MakeHmm("-12", 3), 10, Experiment::PACKET);
    const auto& parts = experiment.GetSystem()->GetParts();
    double posterior = -1;
    double believed = 0;
    double idle = 0;
    int differences = 0;
    Watch<const Reports&, const Decision&>(
        parts.fusionCenter,
        "Decision",
        [&](auto&, const Decision& decision) { posterior = decision.verdict.posteriorIdle; });
    Watch<double>(parts.sus[0], "Belief", [&](double belief) {
        differences += belief != posterior;
    });
    experiment.Run(3000);
    double slots = 0;
    Watch<const SlotRecord&>(experiment.GetSystem(), "Slot", [&](const SlotRecord& record) {
        bool likely = posterior > 0.6 && posterior < 0.95;
        slots += likely;
        believed += likely * posterior;
        idle += likely && !record.busy;
    });
    experiment.Run(20000);
    t.Equal(differences, 0, "beliefs that differ from the frame's");
    t.Proportion(idle / slots, believed / slots, slots, "the posterior is calibrated");
}

Suite g_suite("crn-hmm",
              {{"beats the best rule without memory", BeatsTheBestRuleWithoutMemory},
               {"learns a slow chain from weak signals", LearnsASlowChainFromWeakSignals},
               {"allows for the channel policy", AllowsForTheChannelPolicy},
               {"waits for a rare primary user", WaitsForARarePrimaryUser},
               {"liars among weak signals", IsNoWorseThanAVoteWithLiarsAndWeakSignals},
               {"survives the largest minority", SurvivesTheLargestMinority},
               {"part-time liars", IsNoWorseThanAVoteWithPartTimeLiars},
               {"outgrows wrong SNRs", OutgrowsWrongSnrs},
               {"survives liars", SurvivesLiars},
               {"liars report what they are told", LiarsReportWhatTheyAreTold},
               {"trusts the only SU that hears", TrustsTheOnlySuThatHears},
               {"agents take the posterior as it is", AgentsTakeThePosteriorAsItIs}});
} // namespace
} // namespace ns3::crn::test
