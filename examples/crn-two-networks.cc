// SPDX-License-Identifier: GPL-2.0-only

// Two networks on one spectrum channel, in neighbouring bands. In the second, one SU starts late
// and another stops early.

#include "ns3/crn-flags.h"
#include "ns3/crn-metrics.h"
#include "ns3/crn-network-helper.h"

#include "ns3/double.h"
#include "ns3/multi-model-spectrum-channel.h"
#include "ns3/uinteger.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        crn::Flags("crn-two-networks", "Two networks share a spectrum channel.").Parse(arguments);
        crn::NetworkHelper helper;
        helper.SetChannel(CreateObject<MultiModelSpectrumChannel>());
        helper.SetFusionRule("chair-varshney");
        helper.SetAgent("adaptive");
        auto first = helper.Install(10);
        helper.Set("FrequencyHz",
                   DoubleValue(601e6),
                   "SlotMs",
                   DoubleValue(70),
                   "Transmitters",
                   UintegerValue(3));
        auto second = helper.Install(8);
        second->AssignStreams(first->AssignStreams(0));
        second->GetSecondaryUser(0)->SetStartTime(Minutes(3));
        second->GetSecondaryUser(1)->SetStopTime(Minutes(7));

        crn::Metrics firstMetrics(first);
        crn::Metrics secondMetrics(second);
        Simulator::Stop(Minutes(10));
        Simulator::Run();
        std::cout << "At 600 MHz:\n"
                  << firstMetrics.Summarize() << "\nAt 601 MHz:\n"
                  << secondMetrics.Summarize();
        Simulator::Destroy();
        return 0;
    });
}
