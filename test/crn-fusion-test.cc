// SPDX-License-Identifier: GPL-2.0-only

#include "../model/fusion/crn-score-fusion.h"
#include "crn-network-fixture.h"

#include "ns3/crn-file.h"

namespace ns3::crn::test
{
namespace
{
NetworkHelper
HelperFor(const Row& row, const std::string& fusion, uint32_t bits = 1)
{
    NetworkHelper helper = MakeHelper(fusion);
    helper.Set("Snr", StringValue(row.GetText("snr_db")));
    helper.SetDetector("constant-modulus",
                       "Samples",
                       StringValue(row.GetText("samples")),
                       "ReportBits",
                       UintegerValue(bits));
    return helper;
}

Ptr<FusionRule>
Configured(const NetworkHelper& helper, uint32_t sus)
{
    Ptr<System> system = helper.MakeSlotEngine(sus).GetSystem();
    system->Initialize();
    return system->GetParts().fusionCenter->GetRule();
}

double
Binomial(int n, int k, double p)
{
    return std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1)) *
           std::pow(p, k) * std::pow(1 - p, n - k);
}

double
AtLeast(int n, int k, double p)
{
    return k > n ? 0 : Binomial(n, k, p) + AtLeast(n, k + 1, p);
}

void
RulesMatchTheReference(Case& t)
{
    auto rows = ReadReference("sensing.csv");
    for (size_t i = 0; i < rows.size(); ++i)
    {
        auto sus = static_cast<uint32_t>(rows[i].GetNumber("sus"));
        for (auto [fusion, column] : {std::pair{"single", "pe_single"},
                                      {"or", "pe_or"},
                                      {"and", "pe_and"},
                                      {"half", "pe_half_voting"},
                                      {"k-of-n", "pe_chair_varshney"},
                                      {"chair-varshney", "pe_chair_varshney"}})
        {
            std::string what = Concat(fusion, ", row ", i);
            NetworkHelper helper = HelperFor(rows[i], fusion);
            t.Near(Configured(helper, sus)->GetTheory()->GetError(),
                   rows[i].GetNumber(column),
                   1e-6,
                   what);
            if (i % 16 == 6)
            {
                CheckError(t, RunPackets(helper, sus, 8000), rows[i].GetNumber(column), what);
            }
        }
    }
}

void
EqualGainMatchesTheReference(Case& t)
{
    auto rows = ReadReference("sensing.csv");
    for (size_t i : {0, 6, 15})
    {
        auto sus = static_cast<uint32_t>(rows[i].GetNumber("sus"));
        Experiment experiment(HelperFor(rows[i], "equal-gain", 8), sus, Experiment::PACKET);
        CheckError(t,
                   experiment.Run(10000, 1),
                   rows[i].GetNumber("pe_equal_gain"),
                   "simulated",
                   0.003);
        t.Near(experiment.GetSystem()->GetParts().fusionCenter->GetRule()->GetTheory()->GetError(),
               rows[i].GetNumber("pe_equal_gain"),
               0.003,
               "closed form");
    }
}

void
EqualGainHoldsForManySus(Case& t)
{
    // 200 SUs of 300 samples at -19 dB; SciPy's error for their 60,000 unquantised samples.
    NetworkHelper helper = MakeHelper("equal-gain");
    helper.Set("Snr", StringValue("-19"));
    helper.SetDetector("constant-modulus", "ReportBits", UintegerValue(8));
    t.Near(Configured(helper, 200)->GetTheory()->GetError(), 0.278589, 0.003, "closed form");
    CheckError(t, RunSlots(helper, 200, 4000), 0.278589, "simulated");
}

void
ChairVarshneyIsBestForUnequalSnrs(Case& t)
{
    // Local Pd at -16, -12, -10, -8 and -6 dB, from sensing.csv.
    const std::vector<double> pds{0.166299, 0.303197, 0.462776, 0.706248, 0.931015};
    double leastError = 0;
    for (int pattern = 0; pattern < 32; ++pattern)
    {
        double idle = 1;
        double busy = 1;
        for (int su = 0; su < 5; ++su)
        {
            idle *= pattern >> su & 1 ? 0.1 : 0.9;
            busy *= pattern >> su & 1 ? pds[su] : 1 - pds[su];
        }
        leastError += std::min(idle, busy);
    }
    NetworkHelper helper = MakeHelper("chair-varshney");
    helper.Set("Snr", StringValue("-16,-12,-10,-8,-6"));
    auto rule = DynamicCast<ScoreFusion>(Configured(helper, 5));
    t.Near(rule->GetTheory()->GetError(), leastError, 1e-5, "closed form");
    CheckError(t, RunPackets(helper, 5, 20000), leastError, "simulated");
    t.Equal(rule->GetRoc().size(), 33, "a point of the ROC for each pattern, and the origin");

    helper.SetDetector("constant-modulus", "ReportBits", UintegerValue(4));
    std::vector<double> errors;
    for (const char* soft : {"weighted", "equal-gain"})
    {
        helper.SetFusionRule(soft);
        errors.push_back(Configured(helper, 5)->GetTheory()->GetError());
        CheckError(t, RunSlots(helper, 5, 40000), errors.back(), soft);
    }
    t.True(errors[0] < errors[1] && errors[0] < leastError, "weights help");
}

void
LostReportsAreLeftOut(Case& t)
{
    constexpr double ARRIVES = 0.6;
    constexpr double LOCAL_PD = 0.462776;
    for (std::string fusion : {"half", "and", "k-of-n", "chair-varshney"})
    {
        OperatingPoint expected{0, 0};
        for (int n = 0; n <= 10; ++n)
        {
            double one = std::log(LOCAL_PD / 0.1);
            double zero = std::log(0.9 / (1 - LOCAL_PD));
            int k = fusion == "half"  ? std::ceil(n / 2.0)
                    : fusion == "and" ? n
                                      : std::ceil(n * zero / (one + zero));
            expected.pd += Binomial(10, n, ARRIVES) * (n ? AtLeast(n, k, LOCAL_PD) : 1);
            expected.pf += Binomial(10, n, ARRIVES) * (n ? AtLeast(n, k, 0.1) : 1);
        }
        NetworkHelper helper = MakeHelper(fusion);
        helper.SetLoss(1 - ARRIVES, 0);
        CheckSensing(t, RunPackets(helper, 10, 20000), expected, fusion);
    }
}

/// Checks that verdicts of each strength come true as often as they say, and returns the error.
double
CheckEvidence(Case& t, const NetworkHelper& helper, uint32_t sus, const std::string& what)
{
    Experiment experiment(helper, sus, Experiment::PACKET);

    struct Tally
    {
        double slots = 0;
        double promised = 0;
        double declared = 0;
    };

    std::map<std::pair<bool, bool>, Tally> tallies;
    Watch<const SlotRecord&>(experiment.GetSystem(), "Slot", [&](const SlotRecord& record) {
        const Verdict& verdict = record.decision->verdict;
        Tally& tally = tallies[{record.busy, 2 * record.reports < sus}];
        ++tally.slots;
        tally.promised += record.busy ? verdict.pd : verdict.pf;
        tally.declared += verdict.busy;
    });
    double error = experiment.Run(sus > 10 ? 4000 : 20000, 1).GetPe();
    for (const auto& [kind, tally] : tallies)
    {
        t.Proportion(tally.declared / tally.slots, tally.promised / tally.slots, tally.slots, what);
    }
    return error;
}

void
VerdictsHoldForTheReportsThatArrived(Case& t)
{
    for (auto [sus, lowest, step] :
         {std::tuple{10, -10.0, 0.0}, {6, -16.0, 2.5}, {60, -18.0, 0.1}, {200, -17.0, 0.0}})
    {
        std::string snrs = FormatNumber(lowest);
        for (int su = 1; su < sus; ++su)
        {
            snrs += ',' + FormatNumber(lowest + su * step);
        }
        std::map<std::string, double> errors;
        for (const char* fusion : {"k-of-n", "chair-varshney", "equal-gain", "weighted", "half"})
        {
            NetworkHelper helper = MakeHelper(fusion);
            helper.Set("Snr", StringValue(snrs), "SlotMs", DoubleValue(1000));
            helper.SetDetector("constant-modulus", "ReportBits", UintegerValue(3));
            helper.SetLoss(0.5, 0);
            errors[fusion] = CheckEvidence(t, helper, sus, Concat(fusion, " of ", sus));
        }
        t.AtMost(errors["k-of-n"], errors["chair-varshney"] + (step ? 0.12 : 0.001), "k follows");
    }
    NetworkHelper helper = MakeHelper("cbcss");
    helper.SetLoss(0.5, 0);
    CheckEvidence(t, helper, 10, "cbcss");
}

void
AGivenKStays(Case& t)
{
    NetworkHelper helper = MakeHelper("k-of-n");
    helper.SetFusionRule("k-of-n", "K", UintegerValue(3));
    Verdict verdict = Configured(helper, 4)->Fuse({0, 0, {1, 1, NO_REPORT, NO_REPORT}, 2});
    t.True(!verdict.busy && verdict.pd == 0 && verdict.pf == 0, "two votes are not three");
}

void
SoftRulesRefuseToVote(Case& t)
{
    for (const char* fusion : {"equal-gain", "weighted"})
    {
        t.Refuses([&] { Configured(MakeHelper(fusion), 3); }, "ReportBits=1");
    }
}

void
HardRulesIgnoreExtraBits(Case& t)
{
    NetworkHelper helper = MakeHelper("k-of-n");
    Summary oneBit = RunSlots(helper, 10, 3000);
    for (uint32_t bits = 2; bits <= 8; ++bits)
    {
        helper.SetDetector("constant-modulus", "ReportBits", UintegerValue(bits));
        t.True(RunSlots(helper, 10, 3000).decisions == oneBit.decisions, Concat(bits, " bits"));
    }
}

void
OtherDetectorsMatchTheirEquations(Case& t)
{
    NetworkHelper helper = MakeHelper("single");
    helper.SetDetector("gaussian-approximation");
    double score = (1.2815515655 * std::sqrt(600.0) - 30) / std::sqrt(720.0);
    t.Near(Configured(helper, 1)->GetTheory()->pd, 0.5 * std::erfc(score / M_SQRT2), 1e-9, "Eq. 7");
    // One complex sample is exponential: Pd = Pf^(1 / (1 + SNR)).
    helper.SetDetector("complex-gaussian", "Samples", UintegerValue(1));
    helper.Set("Snr", StringValue("10"));
    CheckSensing(t, RunPackets(helper, 1, 20000), {std::pow(0.1, 1 / 11.0), 0.1}, "one sample");
}

void
CbcssReachesTheBlindLimit(Case& t)
{
    std::string path = t.TempPath("cbcss.model");
    Configured(MakeHelper("cbcss"), 10)->ToModel().Save(path);
    NetworkHelper loaded = MakeHelper("cbcss");
    loaded.SetFusionRule("cbcss", "ModelFile", StringValue(path));
    t.True(RunPackets(loaded, 10, 3000).decisions ==
               RunPackets(MakeHelper("cbcss"), 10, 3000).decisions,
           "a loaded model decides as the trained one");

    double excess = 0;
    auto rows = ReadReference("sensing.csv");
    for (size_t i = 0; i < 11; ++i)
    {
        loaded.Set("Snr", StringValue(rows[i].GetText("snr_db")));
        excess += (RunSlots(loaded, 10, 20000).GetPe() - rows[i].GetNumber("pe_blind_limit")) / 11;
    }
    t.Near(excess, 0, 0.015, "mean error over the limit");

    t.Refuses([&] { Configured(loaded, 9); }, "trained for sus = 10");
    WriteFile(path, ReadTextFile(path, 1 << 20).substr(0, 200));
    t.Refuses([&] { Configured(loaded, 10); }, "truncated");
}

Suite g_suite("crn-fusion",
              {{"hard rules match the reference", RulesMatchTheReference, LONG},
               {"equal gain matches the reference", EqualGainMatchesTheReference},
               {"equal gain holds for many SUs", EqualGainHoldsForManySus},
               {"Chair-Varshney is best for unequal SNRs", ChairVarshneyIsBestForUnequalSnrs},
               {"lost reports are left out", LostReportsAreLeftOut, LONG},
               {"verdicts hold for what arrived", VerdictsHoldForTheReportsThatArrived, LONG},
               {"a given k stays", AGivenKStays},
               {"soft rules refuse to vote", SoftRulesRefuseToVote},
               {"hard rules ignore extra bits", HardRulesIgnoreExtraBits},
               {"other detectors match their equations", OtherDetectorsMatchTheirEquations},
               {"CBCSS reaches the blind limit, and is saved", CbcssReachesTheBlindLimit, LONG}});
} // namespace
} // namespace ns3::crn::test
