// SPDX-License-Identifier: GPL-2.0-only

// What three lying SUs of ten, or an emulator of the primary user, do to each fusion rule.

#include "ns3/crn-experiment.h"
#include "ns3/crn-flags.h"

#include "ns3/double.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <cstdio>

using namespace ns3;

namespace
{
double
MeasureError(const std::string& fusion, const std::string& attack)
{
    crn::NetworkHelper helper;
    helper.SetDetector("constant-modulus", "ReportBits", UintegerValue(3));
    helper.SetFusionRule(fusion);
    helper.SetAgent("myopic");
    if (attack == "emulator") // in a fifth of the slots
    {
        helper.AddEmulator(CreateObject<Node>(),
                           "ns3::crn::MarkovActivity",
                           "IdleToBusy",
                           DoubleValue(0.2),
                           "BusyToIdle",
                           DoubleValue(0.8));
    }
    else if (attack != "none")
    {
        helper.Set("Liars", UintegerValue(3), "LiarKind", StringValue(attack));
    }
    auto engine = attack == "emulator" ? crn::Experiment::PACKET : crn::Experiment::SLOT;
    return crn::Experiment(helper, 10, engine).Run(20000, 2000).GetPe();
}
} // namespace

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        crn::Flags("crn-attackers", "Sensing error under attack, at -10 dB with 3-bit reports.")
            .Parse(arguments);
        std::printf("Error (Pf + 1 - Pd)  No attack  3 invert  3 say busy  3 say idle  Emulator\n");
        for (const char* fusion : {"half", "k-of-n", "equal-gain", "cbcss", "hmm"})
        {
            std::printf("%-19s  %9.3f  %8.3f  %10.3f  %10.3f  %8.3f\n",
                        fusion,
                        MeasureError(fusion, "none"),
                        MeasureError(fusion, "invert"),
                        MeasureError(fusion, "busy"),
                        MeasureError(fusion, "idle"),
                        MeasureError(fusion, "emulator"));
        }
        return 0;
    });
}
