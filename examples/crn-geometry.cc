// SPDX-License-Identifier: GPL-2.0-only

// SNRs from positions: path loss, correlated shadowing and Rayleigh block fading.

#include "ns3/crn-block-fading-loss-model.h"
#include "ns3/crn-flags.h"
#include "ns3/crn-metrics.h"
#include "ns3/crn-network-helper.h"
#include "ns3/crn-number.h"
#include "ns3/crn-shadowing-loss-model.h"

#include "ns3/double.h"
#include "ns3/mobility-helper.h"
#include "ns3/uinteger.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        double distanceM = 3000;
        std::string fusion = "weighted";
        crn::Flags flags("crn-geometry", "Ten SUs on a 50 m ring, far from the primary user.");
        flags.Add("distanceM", "From the fusion center to the primary user", distanceM, 100, 1e5);
        flags.Add("fusion", "The fusion rule", fusion);
        flags.Parse(arguments);

        NodeContainer sus;
        sus.Create(10);
        auto fusionCenter = CreateObject<Node>();
        auto primaryUser = CreateObject<Node>();
        auto places = CreateObject<ListPositionAllocator>();
        places->Add(Vector(0, 0, 0));
        places->Add(Vector(distanceM, 0, 0));
        for (uint32_t i = 0; i < sus.GetN(); ++i)
        {
            double angle = 2 * M_PI * i / sus.GetN();
            places->Add(Vector(50 * std::cos(angle), 50 * std::sin(angle), 0));
        }
        MobilityHelper mobility;
        mobility.SetPositionAllocator(places);
        mobility.Install(NodeContainer(fusionCenter, primaryUser, sus));

        auto loss = CreateObjectWithAttributes<LogDistancePropagationLossModel>("Exponent",
                                                                                DoubleValue(3.5),
                                                                                "ReferenceLoss",
                                                                                DoubleValue(28));
        loss->SetNext(CreateObject<crn::CorrelatedShadowingLossModel>());
        loss->GetNext()->SetNext(CreateObject<crn::BlockFadingLossModel>());

        crn::NetworkHelper helper;
        helper.SetPropagationLoss(loss);
        helper.SetDetector("constant-modulus", "ReportBits", UintegerValue(3));
        helper.SetFusionRule(fusion);
        helper.SetAgent("adaptive");
        auto network = helper.Install(sus, fusionCenter, primaryUser);
        network->AssignStreams(0);
        network->StopAfter(10000);
        crn::Metrics metrics(network);
        Simulator::Run();

        std::cout << "Mean SNR (dB)";
        for (double snr : network->GetSystem()->GetParts().assumedSnrs)
        {
            std::cout << ' ' << std::round(10 * crn::LinearToDb(snr)) / 10;
        }
        std::cout << '\n' << metrics.Summarize();
        Simulator::Destroy();
        return 0;
    });
}
