// SPDX-License-Identifier: GPL-2.0-only

// The first paper's network in an ns-3 script of one's own.

#include "ns3/crn-module.h"

#include "ns3/core-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        crn::Flags("crn-script", "Ten SUs for ten minutes; writes run-*.pcap.").Parse(arguments);

        NodeContainer secondaryUsers;
        secondaryUsers.Create(10);
        auto fusionCenter = CreateObject<Node>();
        auto primaryUser = CreateObject<Node>();
        auto eavesdropper = CreateObject<Node>();

        crn::NetworkHelper helper;
        helper.SetFusionRule("ns3::crn::CbcssFusion");
        helper.SetAgent("ns3::crn::TlacAgent", "Discount", DoubleValue(0.9));
        helper.SetHarvester("ns3::crn::TransformedPoissonHarvest", "Mean", DoubleValue(4));
        auto network = helper.Install(secondaryUsers, fusionCenter, primaryUser, eavesdropper);
        crn::NetworkHelper::AssignStreams(network, 0);
        helper.EnablePcapAll("run");
        crn::Metrics metrics(network);

        Simulator::Stop(Minutes(10));
        Simulator::Run();
        std::cout << metrics.Summarize();
        Simulator::Destroy();
        return 0;
    });
}
