// SPDX-License-Identifier: GPL-2.0-only

// Three ways to share a channel under Rayleigh fading: what each carries, and how often it breaks
// the primary receiver's limit on interference.

#include "ns3/crn-experiment.h"
#include "ns3/crn-file.h"
#include "ns3/crn-flags.h"
#include "ns3/crn-plot.h"

#include "ns3/double.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <cstdio>
#include <iostream>

using namespace ns3;
using namespace ns3::crn;

namespace
{
Row
Measure(const std::string& sharing, double limitDb)
{
    NetworkHelper helper;
    helper.Set("Sharing", StringValue(sharing), "InrLimitDb", DoubleValue(limitDb));
    helper.Set("LinkSnr", StringValue("15"), "PrimaryInrDb", DoubleValue(10));
    helper.Set("LinkFading", StringValue("rayleigh"), "PayloadBytes", UintegerValue(10000));
    // The primary signal gives a Pd of 0.93 at a Pf of 0.1, and adds to the noise of our frames.
    helper.Set("Snr", StringValue("-6"));
    helper.SetFusionRule(sharing == "underlay" ? "none" : "single");
    if (sharing == "interweave")
    {
        // Only a low SINR destroys a frame, as in the other two, so that they compare fairly.
        helper.Set("Collision", StringValue("sinr"));
    }
    helper.SetAgent("aes256");
    helper.SetCostModel("unlimited");
    Row row = Experiment(helper, 1, Experiment::SLOT).Run(50000).ToRow();
    row.Set("throughput_kbps", row.GetNumber("throughput_bps") / 1e3);
    return row.Set("inr_limit_db", limitDb);
}

int
Run(const Arguments& arguments)
{
    std::string out = "results/sharing";
    Flags flags("crn-sharing", "Plots interweave, underlay and hybrid against the limit.");
    flags.Add("out", "Folder for the plot and its data", out);
    flags.Parse(arguments);
    PrepareFolder(out, "--out");

    const std::string limit = "Limit on interference over noise (dB)";
    Plot throughput(limit, "Throughput (kb/s)");
    Plot harm(limit, "Share of active slots over the limit");
    std::printf("Sharing     Limit (dB)  Throughput (kb/s)   Harm\n");
    for (const char* sharing : {"interweave", "underlay", "hybrid"})
    {
        std::vector<Row> rows;
        for (int limitDb = -15; limitDb <= 20; limitDb += 5)
        {
            const Row& row = rows.emplace_back(Measure(sharing, limitDb));
            std::printf("%-10s  %10d  %17.1f  %5.3f\n",
                        sharing,
                        limitDb,
                        row.GetNumber("throughput_kbps"),
                        row.GetNumber("pu_interference"));
        }
        throughput.Add(sharing, Plot::JOINED, rows, "inr_limit_db", "throughput_kbps");
        harm.Add(sharing, Plot::JOINED, rows, "inr_limit_db", "pu_interference");
    }
    bool drawn = WritePlots({throughput, harm}, out, "sharing", {2, "50,000 slots a point"});
    std::cout << (drawn ? "Wrote " + out + "/sharing.svg, .pdf and .csv" : NO_GNUPLOT) << '\n';
    return 0;
}
} // namespace

int
main(int argc, char* argv[])
{
    return Main(argc, argv, Run);
}
