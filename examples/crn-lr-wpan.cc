// SPDX-License-Identifier: GPL-2.0-only

// A stock IEEE 802.15.4 link as the primary user: its throughput alone, and beside our network.

#include "crn-coexistence.h"

#include "ns3/crn-flags.h"

#include "ns3/lr-wpan-helper.h"
#include "ns3/mac16-address.h"

using namespace ns3;

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        crn::Flags("crn-lr-wpan", "Shares 2405 MHz with an LR-WPAN link.").Parse(arguments);
        LrWpanHelper lrWpan; // outlives the runs: its destructor disposes of the channel
        auto install = [&lrWpan](NodeContainer nodes, Ptr<SpectrumChannel> channel) {
            lrWpan.SetChannel(channel);
            NetDeviceContainer devices = lrWpan.Install(nodes);
            devices.Get(0)->SetAddress(Mac16Address("00:01"));
            devices.Get(1)->SetAddress(Mac16Address("00:02"));
            lrWpan.AssignStreams(devices, 0);
            return devices;
        };
        return crn::CompareCoexistence({install, 2405e6, 80, MilliSeconds(7)});
    });
}
