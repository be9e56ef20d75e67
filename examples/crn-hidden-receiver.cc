// SPDX-License-Identifier: GPL-2.0-only

// The hidden-node problem: a building hides the tower from an SU, but not the SU from the tower's
// receiver. Neighbours that see the tower warn it.

#include "ns3/crn-flags.h"
#include "ns3/crn-metrics.h"
#include "ns3/crn-network-helper.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/double.h"

#include <cstdio>

using namespace ns3;

namespace
{
Ptr<Node>
MakeNodeAt(double x, double y)
{
    auto node = CreateObject<Node>();
    node->AggregateObject(CreateObject<ConstantPositionMobilityModel>());
    node->GetObject<MobilityModel>()->SetPosition(Vector(x, y, 0));
    return node;
}

/// The results of the hidden SU, which is the only one with data.
crn::Row
RunWithNeighbours(uint32_t neighbours)
{
    auto tower = MakeNodeAt(2000, 0);
    auto hidden = MakeNodeAt(0, 0);
    NodeContainer sus(hidden);
    for (uint32_t i = 1; i <= neighbours; ++i)
    {
        sus.Add(MakeNodeAt(0, 30.0 * i));
    }

    // The tower arrives 10 dB over the noise, and 15 dB under it behind the building.
    auto building = CreateObject<MatrixPropagationLossModel>();
    building->SetDefaultLoss(0);
    building->SetLoss(tower->GetObject<MobilityModel>(), hidden->GetObject<MobilityModel>(), 25);
    auto loss = CreateObject<LogDistancePropagationLossModel>();
    loss->SetReference(1, 28);
    loss->SetNext(building);

    crn::NetworkHelper helper;
    helper.SetPropagationLoss(loss);
    helper.SetDetector("constant-modulus", "LocalPf", DoubleValue(0.01));
    helper.SetFusionRule("or");
    helper.SetAgent("aes256");
    helper.SetCostModel("unlimited");
    auto network = helper.Install(sus, MakeNodeAt(-30, 30), tower);
    network->AddPrimaryReceiver(tower, MakeNodeAt(0, -100));
    network->AssignStreams(0);
    crn::Metrics metrics(network);
    network->Run(4000);
    Simulator::Destroy();
    return metrics.Summarize().ToRow(0);
}

void
Print(const char* sensing, const crn::Row& su)
{
    std::printf("%-11s  %6.3f  %8.3f  %8.3f  %5.3f  %16.0f\n",
                sensing,
                su.GetNumber("place_pd"),
                su.GetNumber("place_fused_pd"),
                su.GetNumber("place_fused_pf"),
                su.GetNumber("pu_interference"),
                su.GetNumber("throughput_bps"));
}
} // namespace

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        crn::Flags("crn-hidden-receiver",
                   "Harm to a primary receiver, without and with cooperation.")
            .Parse(arguments);
        const crn::Row alone = RunWithNeighbours(0);
        const crn::Row together = RunWithNeighbours(3);
        std::printf("Sensing      Own Pd  Fused Pd  Fused Pf   Harm  Throughput (b/s)\n");
        Print("alone", alone);
        Print("cooperating", together);
        const bool protects =
            5 * together.GetNumber("pu_interference") < alone.GetNumber("pu_interference");
        std::puts(protects ? "Cooperation protects the receiver"
                           : "FAILED: cooperation did not cut the harm fivefold");
        return protects ? 0 : 1;
    });
}
