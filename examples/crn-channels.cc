// SPDX-License-Identifier: GPL-2.0-only

// Four licensed channels: how often each policy lands on an idle one, and what that earns.

#include "ns3/crn-experiment.h"
#include "ns3/crn-flags.h"

#include "ns3/double.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <cstdio>

using namespace ns3;

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        crn::Flags("crn-channels", "Compares the channel policies on four channels.")
            .Parse(arguments);
        std::printf("Policy          Idle share  Handoffs  Reward per slot\n");
        for (const char* policy : {"fixed", "random", "round-robin", "highest-belief"})
        {
            crn::NetworkHelper helper;
            helper.Set("Channels",
                       UintegerValue(4),
                       "ChannelPolicy",
                       StringValue(policy),
                       "Transmitters",
                       UintegerValue(10));
            helper.SetFusionRule("k-of-n");
            helper.SetAgent("aes256");
            helper.SetHarvester("ns3::crn::TransformedPoissonHarvest", "Mean", DoubleValue(10));
            crn::Row row = crn::Experiment(helper, 10, crn::Experiment::PACKET).Run(20000).ToRow();
            std::printf("%-14s  %10.3f  %8.0f  %15.3f\n",
                        policy,
                        row.GetNumber("idle_share"),
                        row.GetNumber("handoffs"),
                        row.GetNumber("reward_per_slot"));
        }
        return 0;
    });
}
