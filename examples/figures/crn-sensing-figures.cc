// SPDX-License-Identifier: GPL-2.0-only

#include "../../model/fusion/crn-score-fusion.h"
#include "crn-figure.h"

#include "ns3/crn-error.h"
#include "ns3/crn-experiment.h"
#include "ns3/crn-network-options.h"

namespace ns3::crn
{
namespace
{
using Names = std::vector<std::string>;
using Data = std::shared_ptr<Dataset>;

constexpr double TEST_SLOTS = 10000;
constexpr int LOWEST_DB = -16;
constexpr int HIGHEST_DB = -6;
constexpr const char* SNR = "snr_db";
constexpr const char* CBCSS = "CBCSS";
constexpr const char* HALF = "Half voting";
constexpr const char* SINGLE = "One SU";
constexpr const char* CHAIR = "Chair-Varshney";
constexpr const char* HMM = "HMM (ours)";
constexpr const char* SOFT = "Equal gain, 4 bits";
constexpr const char* VOTES = "k of 10 votes";

Arguments
Sensing(const StudySize& size, int snrDb, Arguments flags)
{
    flags.insert(flags.end(),
                 {"--transmitters=0",
                  "--warmup=1", // batteries start empty, so nobody senses the first slot
                  Concat("--slots=", size.Scale(TEST_SLOTS)),
                  Concat("--snr=", snrDb)});
    return flags;
}

Data
OverSnr(const StudySize& size, const std::vector<std::pair<std::string, Arguments>>& series)
{
    auto data = std::make_shared<Dataset>();
    for (const auto& [label, flags] : series)
    {
        for (int snrDb = LOWEST_DB; snrDb <= HIGHEST_DB; ++snrDb)
        {
            data->AddRuns(size, label, Sensing(size, snrDb, flags));
        }
    }
    return data;
}

Plot
PlotOverSnr(const Data& data, const Names& series, const std::string& y)
{
    Plot plot("SNR (dB)",
              y == "pd"   ? "Probability of detection"
              : y == "pf" ? "Probability of false alarm"
                          : "Sensing error, Pf + 1 - Pd");
    plot.yLow = 0;
    plot.yHigh = y == "pd" ? 1 : NAN;
    for (const std::string& label : series)
    {
        data->Draw(plot, label, SNR, y);
    }
    return plot;
}

/// Figures 7 and 8.
std::vector<FigureRecipe>
CompareRules(const StudySize& size, const std::string& method, const std::string& note)
{
    const Data data = OverSnr(size,
                              {{CBCSS, {"--fusion=cbcss"}},
                               {HALF, {"--fusion=half"}},
                               {CHAIR, {"--fusion=chair-varshney"}},
                               {SINGLE, {"--fusion=single"}}});
    const Names all{CBCSS, HALF, CHAIR, SINGLE};
    auto get = [=](const char* series, const char* y) { return data->Get(series, SNR, y); };
    auto detection = [=] {
        const Curve pd = get(CBCSS, "pd");
        const Curve pf = get(CBCSS, "pf");
        return Figure{
            {PlotOverSnr(data, all, "pd"), PlotOverSnr(data, all, "pf")},
            {Claim("CBCSS detects more often than half voting and than one SU.",
                   "Its Pd less the other's",
                   0)
                 .Along(pd - get(HALF, "pd"), HALF)
                 .Along(pd - get(SINGLE, "pd"), SINGLE),
             Claim("Its Pd rises with the SNR.", "The rise per dB", 0).Along(pd.GetSteps()),
             Claim("Its Pf falls as the SNR rises.", "The fall over the whole range", 0.005)
                 .Along(pf.Pool(LOWEST_DB, LOWEST_DB) - pf.Pool(HIGHEST_DB, HIGHEST_DB)),
             Claim("Its Pf is a little above those of half voting and Chair-Varshney.",
                   "Its Pf less the other's",
                   0,
                   0.1)
                 .Along(pf - get(HALF, "pf"), HALF)
                 .Along(pf - get(CHAIR, "pf"), CHAIR)},
            method};
    };
    auto error = [=] {
        const Curve pe = get(CBCSS, "pe");
        return Figure{{PlotOverSnr(data, all, "pe")},
                      {Claim("CBCSS errs less than half voting and than one SU.",
                             "The other's error less its own",
                             0)
                           .Along(get(HALF, "pe") - pe, HALF)
                           .Along(get(SINGLE, "pe") - pe, SINGLE),
                       Claim("It almost reaches Chair-Varshney.",
                             "Its error less that rule's",
                             -HUGE_VAL,
                             0.03)
                           .Along(pe - get(CHAIR, "pe")),
                       Claim("Its error falls as the SNR rises.", "The change per dB", -HUGE_VAL, 0)
                           .Along(pe.GetSteps())},
                      method +
                          " Chair-Varshney is told the SNR; one CBCSS network serves all SNRs."};
    };
    return {
        {{1, 7}, "Detection and false alarms of four fusion rules", {2, note}, {data}, detection},
        {{1, 8}, "Sensing error of four fusion rules", {1, note}, {data}, error}};
}

/// Figures 9 and 10, or 11 and 12: CBCSS with three values of a flag.
std::vector<FigureRecipe>
CompareSizes(const StudySize& size, bool bySus, const std::string& method, const std::string& note)
{
    const std::string unit = bySus ? "SUs" : "samples";
    Names labels;
    std::vector<std::pair<std::string, Arguments>> series;
    for (int value : bySus ? std::vector{5, 10, 20} : std::vector{200, 300, 400})
    {
        labels.push_back(Concat(value, ' ', unit));
        series.push_back({labels.back(), {Concat(bySus ? "--sus=" : "--samples=", value)}});
    }
    const Data data = OverSnr(size, series);
    auto grow = [=](Claim claim, const char* y) {
        for (size_t i = 1; i < labels.size(); ++i)
        {
            claim.Along(data->Get(labels[i], SNR, y) - data->Get(labels[i - 1], SNR, y),
                        labels[i] + " against " + labels[i - 1]);
        }
        return claim;
    };
    auto detection = [=] {
        return Figure{{PlotOverSnr(data, labels, "pd"), PlotOverSnr(data, labels, "pf")},
                      {grow({"More " + unit + " detect more often.", "The change in Pd", 0}, "pd")},
                      method};
    };
    auto error = [=] {
        Figure figure{
            {PlotOverSnr(data, labels, "pe")},
            {grow({"More " + unit + " lower the error.", "The change in the error", -HUGE_VAL, 0},
                  "pe")},
            method};
        if (bySus)
        {
            figure.claims.push_back(Claim("With 20 SUs there is almost no error at -10 dB.",
                                          "The error",
                                          -HUGE_VAL,
                                          0.03)
                                        .Along(data->Get(labels.back(), SNR, "pe").Pool(-10, -10)));
        }
        return figure;
    };
    return {{{1, bySus ? 9 : 11},
             "Detection and false alarms of CBCSS, by number of " + unit,
             {2, note},
             {data},
             detection},
            {{1, bySus ? 10 : 12},
             "Sensing error of CBCSS, by number of " + unit,
             {1, note},
             {data},
             error}};
}

FigureRecipe
CompareOurs(const StudySize& size, const std::string& method, const std::string& note)
{
    const Data data = OverSnr(size,
                              {{CBCSS, {"--fusion=cbcss"}},
                               {HALF, {"--fusion=half"}},
                               {CHAIR, {"--fusion=chair-varshney"}},
                               {HMM, {"--fusion=hmm"}}});
    auto make = [=] {
        auto gain = [&](const char* other) {
            return data->Get(other, SNR, "pe") - data->Get(HMM, SNR, "pe");
        };
        const char* quantity = "That rule's error less its own";
        return Figure{
            {PlotOverSnr(data, {CBCSS, HALF, CHAIR, HMM}, "pe")},
            {Claim("HMM fusion, with no training set, errs less than CBCSS.", quantity, 0)
                 .Along(gain(CBCSS)),
             Claim("It errs less than Chair-Varshney, which is told the SNR.", quantity, 0)
                 .Along(gain(CHAIR))},
            method + " HMM fusion starts untrained, and the slots in which it learns are counted."};
    };
    return {"ours-sensing", "HMM fusion beside the first paper's rules", {1, note}, {data}, make};
}

/// The closed-form points of every threshold.
std::vector<Row>
ListRoc(const std::string& series, const Arguments& flags)
{
    Ptr<System> system = NetworkOptions(flags).MakeExperiment().GetSystem();
    system->Initialize();
    std::vector<Row> rows;
    for (auto point :
         DynamicCast<ScoreFusion>(system->GetParts().fusionCenter->GetRule())->GetRoc())
    {
        constexpr double FINEST = 0.003;
        if (rows.empty() ||
            std::hypot(rows.back().GetNumber("pf") - point.pf,
                       rows.back().GetNumber("pd_theory") - point.pd) > FINEST ||
            point.pd == 0)
        {
            rows.emplace_back()
                .Set("series", series + " theory")
                .Set("pf", point.pf)
                .Set("pd_theory", point.pd);
        }
    }
    return rows;
}

FigureRecipe
DrawRoc(const StudySize& size, const std::string& method, const std::string& note)
{
    const std::vector<int> snrsDb{-14, -11};
    std::vector<Data> panels;
    for (int snrDb : snrsDb)
    {
        Dataset& data = *panels.emplace_back(std::make_shared<Dataset>());
        auto add = [&](const char* series, const Arguments& flags) {
            data.AddRuns(size, series, Sensing(size, snrDb, flags));
        };
        auto addTheory = [&](const char* series, const Arguments& flags) {
            data.jobs.emplace_back(
                [series, all = Sensing(size, snrDb, flags)] { return ListRoc(series, all); });
        };
        for (double localPf : {0.02, 0.1, 0.2, 0.4, 0.6, 0.8})
        {
            add(SINGLE, {"--fusion=single", Concat("--localPf=", localPf)});
        }
        addTheory(SINGLE, {"--fusion=equal-gain", "--sus=1", "--reportBits=8"});
        for (int k = 1; k <= 5; ++k)
        {
            add(VOTES, {"--fusion=k-of-n", Concat("--k=", k)});
        }
        addTheory(VOTES, {"--fusion=chair-varshney"}); // at equal SNRs it counts votes
        add(SOFT, {"--fusion=equal-gain", "--reportBits=4"});
        addTheory(SOFT, {"--fusion=equal-gain", "--reportBits=4"});
        add(CBCSS, {"--fusion=cbcss"});
        add(HMM, {"--fusion=hmm"});
    }
    auto make = [=] {
        Figure figure{{},
                      {{"Simulation agrees with the closed forms.",
                        "Simulated Pd or Pf less theory",
                        -0.02,
                        0.02}},
                      method + " One SU varies its threshold, and voting its k from 1 to 5. The "
                               "bars are those of Pd."};
        for (size_t i = 0; i < panels.size(); ++i)
        {
            const Dataset& data = *panels[i];
            const std::string title = Concat("SNR ", snrsDb[i], " dB");
            Plot& plot = figure.panels.emplace_back("Probability of false alarm",
                                                    "Probability of detection",
                                                    title);
            for (std::string series : {CBCSS, VOTES, SOFT, HMM, SINGLE})
            {
                const char* x = series == VOTES ? "k" : "local_pf";
                std::vector<Row> points = data.Get(series, x, "pd").ToRows();
                const std::vector<Row> pf = data.Get(series, x, "pf").ToRows();
                for (size_t point = 0; point < points.size(); ++point)
                {
                    points[point].Append(pf[point]);
                }
                plot.Add(series, Plot::POINTS, points, "pf", "pd");
                if (auto line = Select(data.rows, "series", series + " theory"); !line.empty())
                {
                    plot.Add(series, Plot::LINE, line, "pf", "pd_theory");
                    for (std::string y : {"pd", "pf"})
                    {
                        figure.claims[0].Along(data.Get(series, x, y) -
                                                   data.Get(series, x, y + "_theory"),
                                               Concat(y, " of ", series, ", ", title));
                    }
                }
            }
        }
        return figure;
    };
    return {"roc", "Receiver operating characteristics", {2, note}, panels, make};
}
} // namespace

std::vector<FigureRecipe>
ListSensingFigures(const StudySize& size)
{
    const std::string method =
        Concat(size.runs,
               " runs of ",
               size.Scale(TEST_SLOTS),
               " slots at each point. Unless stated, 10 SUs take 300 samples each at a local Pf of "
               "0.1. Each run trains its own CBCSS network.");
    const std::string points = Concat("Points: ", size.runs, " runs, 95% intervals.");
    const std::string lines = points + " Solid lines: theory.";
    std::vector<FigureRecipe> recipes = CompareRules(size, method, lines);
    for (bool bySus : {true, false})
    {
        auto pair = CompareSizes(size, bySus, method, points);
        recipes.insert(recipes.end(), pair.begin(), pair.end());
    }
    recipes.push_back(DrawRoc(size, method, lines));
    recipes.push_back(CompareOurs(size, method, lines));
    return recipes;
}
} // namespace ns3::crn
