// SPDX-License-Identifier: GPL-2.0-only

#include "../examples/figures/crn-claim.h"
#include "../helper/sweep/crn-process-pool.h"
#include "../helper/sweep/crn-records.h"
#include "../helper/sweep/crn-replications.h"
#include "../helper/sweep/crn-sweep-axes.h"
#include "crn-test.h"

#include "ns3/crn-file.h"
#include "ns3/crn-plot.h"
#include "ns3/crn-random-stream.h"

#include <csignal>
#include <filesystem>
#include <iostream>
#include <unistd.h>

namespace ns3::crn::test
{
namespace
{
std::string
Expand(const std::string& text)
{
    std::string listed;
    for (const SweepAxis& axis : ParseSweepAxes(text))
    {
        listed += '[' + axis.name;
        for (const std::string& value : axis.values)
        {
            listed += '|' + value;
        }
    }
    return listed;
}

void
ReadsAxes(Case& check)
{
    check.Equal(Expand("snr=-16:4:-6;fusion=half,hmm"), "[snr|-16|-12|-8[fusion|half|hmm", "basic");
    check.Equal(Expand(" --a = 1 , 3 : -1 : 2 ; "), "[a|1|3|2", "as typed, and falling");
    check.Equal(Expand("a=-0.3:0.1:0.3"), "[a|-0.3|-0.2|-0.1|0|0.1|0.2|0.3", "no binary noise");
    check.Equal(Expand("a=1e5:1e5:2e5"), "[a|100000|200000", "whole numbers");
    check.Equal(Expand(R"(a=1\,2,x\;y,13\:00\:00,7:8)"), "[a|1,2|x;y|13:00:00|7:8", "escapes");
    for (auto [text, words] : {std::pair{"a", "must be NAME="},
                               {"a=1,,2", "empty value"},
                               {"a=1:0:2", "FIRST:STEP:LAST"},
                               {"a=1:-1:2", "FIRST:STEP:LAST"},
                               {"a=-16:-6:-14", "FIRST:STEP:LAST"},
                               {"a=1:10:2", "FIRST:STEP:LAST"},
                               {"a=1,1.0", "twice"},
                               {"a=1;a=2", "varied twice"},
                               {"a=1,b=2", "put ';'"},
                               {"a=1\\", "backslash"},
                               {"a=-1e308:1e-300:1e308", "at most 10000"},
                               {"a=1:1:101;b=1:1:100", "at most 10000"}})
    {
        check.Refuses([text = text] { ParseSweepAxes(text); }, words);
    }
}

void
RecordsReadBack(Case& check)
{
    const std::string alphabet = "\"\\\n ,='end row cell";
    RandomStream random = RandomStream::ForTraining(1, 0);
    for (int trial = 0; trial < 100; ++trial)
    {
        std::string value;
        while (random.Uniform() < 0.9)
        {
            value += alphabet[static_cast<size_t>(random.Uniform() * alphabet.size())];
        }
        const std::string text = ToRecords({Row(), Row().Set(value, value)});
        check.Equal(ParseRecords(text).value_or(std::vector<Row>()).at(1).GetText(value),
                    value,
                    "the same text");
        const auto cut = static_cast<size_t>(random.Uniform() * (text.size() - 1));
        check.True(!ParseRecords(text.substr(0, cut)), "a part is no record");
    }
}

void
IntervalsAreStudents(Case& check)
{
    // Tables give t = 2.7764 for 4 degrees of freedom, and 4.6041 at 99%.
    const Estimate estimate = Estimate::Of({1, 2, 3, 4, 5});
    check.Equal(estimate.mean, 3, "mean");
    check.Near(estimate.GetHalfWidth(), 2.7764 * std::sqrt(0.5), 1e-4, "95%");
    check.Near(estimate.GetHalfWidth(0.99), 4.6041 * std::sqrt(0.5), 1e-4, "99%");
    check.Equal(ToCsv({Estimate::Of({7}).ToRow("y")}),
                "y,y_ci95,y_low,y_high\n7,,,\n",
                "one value has no interval");
    check.True(std::isnan(Estimate::Of({1, NAN, 3}).mean), "an undefined value is not skipped");
}

void
SharesHaveExactIntervals(Case& check)
{
    // Tables give 0.0025 to 0.4450 for 1 in 10, and 0.0253 to 5.572 for a Poisson count of 1.
    const Interval share = Estimate{0.1, 0, 2, {{0.1, 10}}}.GetInterval();
    check.Near(share.low, 0.0025, 1e-4, "Clopper-Pearson, below");
    check.Near(share.high, 0.4450, 1e-4, "Clopper-Pearson, above");
    const Interval count = Estimate{0.5, 0, 2, {}, 1}.GetInterval();
    check.Near(2 * count.low, 0.0253, 1e-4, "Garwood, below");
    check.Near(2 * count.high, 5.572, 1e-3, "Garwood, above");

    const Row run = Row().Set("x", 1).Set("pf", 0).Set("idle_slots", 5);
    const Curve curve({run, run}, "x", "pf");
    check.Near(curve.ToRows()[0].GetNumber("pf_high"), 0.3085, 1e-4, "a figure's 0 in 10");
    check.Equal(Claim("", "", -1, 0.01).Along(curve).GetVerdict(), "undecided", "too few trials");
}

/// Each run has a rate of its own, up to `spread` times the mean away from it, as training gives.
void
IntervalsCoverRates(Case& check)
{
    constexpr int TRIALS = 400;
    constexpr int SLOTS = 200;
    RandomStream random = RandomStream::ForTraining(1, 0);
    for (auto [rate, spread] :
         {std::pair{1e-4, 0.0}, {2e-3, 0.0}, {0.01, 1.0}, {0.3, 0.0}, {0.3, 0.8}})
    {
        std::map<std::string, double> covered;
        for (int trial = 0; trial < TRIALS; ++trial)
        {
            Replications runs;
            for (int run = 0; run < 5; ++run)
            {
                const double own = rate * (1 + spread * (2 * random.Uniform() - 1));
                double alarms = 0;
                double misses = 0;
                for (int slot = 0; slot < SLOTS; ++slot)
                {
                    alarms += random.Uniform() < own;
                    misses += random.Uniform() < own;
                }
                Row row = Row().Set("busy_slots", SLOTS).Set("idle_slots", SLOTS);
                row.Set("pf", alarms / SLOTS).Set("pd", 1 - misses / SLOTS);
                runs.Add(row.Set("pe", (alarms + misses) / SLOTS).Set("handoffs", alarms));
            }
            for (auto [column, exact] :
                 {std::pair{"pd", 1 - rate}, {"pe", 2 * rate}, {"handoffs", rate * SLOTS}})
            {
                const auto [low, high] = runs.GetEstimate(column).GetInterval();
                covered[column] += low <= exact && exact <= high;
            }
            check.True(runs.GetEstimate("pd").GetInterval().high <= 1, "a share stays below 1");
        }
        for (const auto& [column, count] : covered)
        {
            // Four standard errors below 95%.
            check.True(count / TRIALS > 0.906, Concat(column, " at ", rate, ": ", count));
        }
    }
}

void
VerdictsFollowTheIntervals(Case& check)
{
    const Estimate above{1, 0.1, 10};
    const Estimate below{-1, 0.1, 10};
    const Estimate noisy{1, 1, 10};
    auto judge = [](const std::vector<Estimate>& points, double high = HUGE_VAL) {
        Claim claim("", "", 0, high);
        for (const Estimate& point : points)
        {
            claim.At("", point);
        }
        return claim.GetVerdict();
    };
    check.Equal(judge({above, above}), "holds", "all above");
    check.Equal(judge({above, noisy}), "holds where resolved", "one in the noise");
    check.Equal(judge({above, Estimate()}), "holds where resolved", "one undefined");
    check.Equal(judge({above, below}), "holds in part", "both");
    check.Equal(judge({below, noisy}), "fails", "one below");
    check.Equal(judge({above}, 0.5), "fails", "over the upper bound");
    check.Equal(judge({noisy}), "undecided", "noise");
    // 2.5 standard errors pass t = 2.26 for one point, but not 2.69 for two together.
    const Estimate narrow{0.25, 0.1, 10};
    check.Equal(judge({narrow}), "holds", "alone");
    check.Equal(judge({narrow, narrow}), "undecided", "widened");
}

void
CurvesPairTheirRuns(Case& check)
{
    std::vector<Row> rows;
    for (double x : {1, 2, 4})
    {
        for (double noise : {0, 50})
        {
            rows.push_back(Row().Set("x", x).Set("y", 10 * x + noise));
        }
    }
    const Curve curve(rows, "x", "y");
    check.Equal(ToCsv(curve.GetSteps().ToRows()),
                "x,y,y_ci95,y_low,y_high\n2 against 1,10,0,10,10\n4 against 2,20,0,20,20\n",
                "shared noise cancels");
    check.Equal(curve.Pool(2, 4).points.at(0).values.at(1), 80, "pooled by run");
}

void
PoolReportsEveryEnd(Case& check)
{
    std::vector<JobResult> results(4);
    const std::string large(300000, 'x');
    ProcessPool{2}.Run(
        "",
        results.size(),
        [&](size_t job) {
            std::cerr << large << "last words\n";
            if (job == 1)
            {
                Fail("thrown");
            }
            if (job == 2)
            {
                std::raise(SIGKILL);
            }
            if (job == 3)
            {
                _exit(0);
            }
            return std::vector{Row().Set("text", large)};
        },
        [&](size_t job, JobResult result) { results[job] = std::move(result); });
    check.True(results[0].rows.at(0).GetText("text") == large, "more than a pipe holds");
    check.Equal(results[1].error, "thrown", "an exception");
    check.True(results[2].error.find("signal 9") != std::string::npos, "a kill");
    check.True(results[2].error.find("last words") != std::string::npos, "what it printed");
    check.True(results[3].error.find("status 0") != std::string::npos, "an exit with no answer");
}

void
PlotsKeepTheirData(Case& check)
{
    const std::string folder = check.TempPath("plots");
    PrepareFolder(folder);
    const std::vector<Row> rows{Row().Set("slot", 1).Set("j", 0.5).Set("j_ci95", 0.75),
                                Row().Set("slot", 2).Set("j", NAN),
                                Row().Set("slot", 3).Set("j", 0)};
    Plot plot("Slot", "`x` '", "'; &#x <");
    plot.logY = true;
    plot.Add("=a", Plot::JOINED, rows, "slot", "j");
    const bool drawn = WritePlots({plot}, folder, "it's");
    check.Equal(ReadTextFile(folder + "/it's.csv", 1000),
                "series,slot,j,j_ci95\n'=a,1,0.5,0.75\n'=a,2,,\n'=a,3,0,\n",
                "the table");
    check.True(std::filesystem::exists(folder + "/it's.pdf") == drawn, "drawn as it says");
    check.Refuses([&] { plot.Add("", Plot::LINE, rows, "slot", "k"); }, "no column 'k'");
}

Suite g_suite("crn-study",
              {{"axes", ReadsAxes},
               {"records", RecordsReadBack},
               {"intervals", IntervalsAreStudents},
               {"shares", SharesHaveExactIntervals},
               {"coverage", IntervalsCoverRates},
               {"verdicts", VerdictsFollowTheIntervals},
               {"curves", CurvesPairTheirRuns},
               {"pool", PoolReportsEveryEnd},
               {"plots", PlotsKeepTheirData}});
} // namespace
} // namespace ns3::crn::test
