// SPDX-License-Identifier: GPL-2.0-only

// Several measured days, through the nights: the network goes dark, and comes back by itself.

#include "ns3/crn-error.h"
#include "ns3/crn-experiment.h"
#include "ns3/crn-file.h"
#include "ns3/crn-measurement-flags.h"
#include "ns3/crn-plot.h"

#include "ns3/config.h"
#include "ns3/double.h"

#include <cstdio>
#include <iostream>

using namespace ns3;
using namespace ns3::crn;

namespace
{
void
AddLevel(double* sum, double packets)
{
    *sum += packets;
}

/// A row for each quarter of an hour.
std::vector<Row>
RunDays(const std::string& agent, uint32_t days)
{
    NetworkHelper helper;
    helper.SetHarvester("ns3::crn::MeasuredHarvest");
    helper.SetFusionRule("k-of-n");
    helper.SetAgent(agent);
    Experiment experiment(helper, 10, Experiment::SLOT);
    const System::Parts& parts = experiment.GetSystem()->GetParts();
    const double slotSeconds = parts.timing->GetLayout().slot.GetSeconds();
    const auto slots = static_cast<uint64_t>(std::ceil(900 / slotSeconds));
    experiment.CheckLasts(slots * 96 * days);

    double levels = 0;
    parts.sus[0]->TraceConnectWithoutContext("Battery", MakeBoundCallback(&AddLevel, &levels));
    std::vector<Row> rows(96 * size_t{days});
    for (size_t i = 0; i < rows.size(); ++i)
    {
        rows[i].Set("time_h", (i + 0.5) * slots * slotSeconds / 3600);
        rows[i].Set("reward_per_slot", experiment.Run(slots).GetRewardPerSlot());
        rows[i].Set("battery_packets", std::exchange(levels, 0) / slots);
    }
    return rows;
}

int
Run(const Arguments& arguments)
{
    uint32_t days = 3;
    std::string out = "results/solar-days";
    Config::SetDefault("ns3::crn::MeasuredHarvest::PanelCm2", DoubleValue(0.3));
    Flags flags("crn-solar-days", "Runs three agents on measured sunshine, and plots them.");
    flags.Add("days", "Days to run", days, 1, 366);
    flags.Add("out", "Folder for the plot and its data", out);
    AddSolarFlags(flags);
    flags.Parse(arguments);
    if (!HasSolarFile())
    {
        Fail("give a file of irradiance: --solarFile=FILE");
    }
    PrepareFolder(out, "--out");

    Plot battery("Time (h)", "Battery of SU 1 (energy packets)");
    Plot reward("Time (h)", "Reward per slot");
    for (const char* agent : {"myopic", "tlac", "adaptive"})
    {
        std::vector<Row> rows = flags.NamingFlags([&] { return RunDays(agent, days); });
        battery.Add(agent, Plot::LINE, rows, "time_h", "battery_packets");
        reward.Add(agent, Plot::LINE, rows, "time_h", "reward_per_slot");
        double sum = 0;
        double darkHours = 0;
        for (const Row& row : rows)
        {
            sum += row.GetNumber("reward_per_slot");
            darkHours += 0.25 * (row.GetNumber("reward_per_slot") == 0);
        }
        std::printf("%-8s  reward per slot %.4f, dark for %.2f h\n",
                    agent,
                    sum / rows.size(),
                    darkHours);
    }
    bool drawn = WritePlots({battery, reward}, out, "days");
    std::cout << (drawn ? "Wrote " + out + "/days.svg, .pdf and .csv" : NO_GNUPLOT) << '\n';
    return 0;
}
} // namespace

int
main(int argc, char* argv[])
{
    return Main(argc, argv, Run);
}
