// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_COEXISTENCE_H
#define CRN_COEXISTENCE_H

// The study that crn-wifi and crn-lr-wpan share: a stock link is the primary user of its band.

#include "ns3/crn-metrics.h"
#include "ns3/crn-network-helper.h"

#include "ns3/double.h"
#include "ns3/mobility-helper.h"
#include "ns3/multi-model-spectrum-channel.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <cstdio>

namespace ns3::crn
{
/// A stock link between two nodes, whose first sends in bursts of 0.53 s, half of the time.
struct StockLink
{
    std::function<NetDeviceContainer(NodeContainer, Ptr<SpectrumChannel>)> install;
    double frequencyHz;
    uint32_t packetBytes;
    Time interval; ///< Within a burst
};

inline bool
CountBytes(uint64_t* bytes, Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&)
{
    *bytes += packet->GetSize();
    return true;
}

/// Prints one row, and returns the link's throughput in kb/s. @param fusion empty for no network
inline double
RunBeside(const StockLink& link, const char* label, const std::string& fusion)
{
    const Time duration = Seconds(10);
    NodeContainer ends;
    ends.Create(2);
    NodeContainer stations;
    stations.Create(4);
    auto places = CreateObject<ListPositionAllocator>();
    for (Vector place :
         {Vector(0, 0, 0), {20, 0, 0}, {20, 6, 0}, {20, 2, 0}, {24, 6, 0}, {16, 6, 0}})
    {
        places->Add(place);
    }
    MobilityHelper mobility;
    mobility.SetPositionAllocator(places);
    mobility.Install(NodeContainer(ends, stations));
    auto channel = CreateObject<MultiModelSpectrumChannel>();
    channel->AddPropagationLossModel(
        CreateObjectWithAttributes<FriisPropagationLossModel>("Frequency",
                                                              DoubleValue(link.frequencyHz)));

    channel->SetPropagationDelayModel(CreateObject<ConstantSpeedPropagationDelayModel>());

    NetDeviceContainer devices = link.install(ends, channel);
    uint64_t received = 0;
    devices.Get(1)->SetReceiveCallback(MakeBoundCallback(&CountBytes, &received));
    for (Time at = MilliSeconds(1); at < duration; at += link.interval)
    {
        if (at.GetMilliSeconds() / 530 % 2 == 0)
        {
            Simulator::ScheduleWithContext(ends.Get(0)->GetId(),
                                           at,
                                           &NetDevice::Send,
                                           devices.Get(0),
                                           Create<Packet>(link.packetBytes),
                                           devices.Get(1)->GetAddress(),
                                           uint16_t{0x88b5});
        }
    }

    std::optional<Metrics> metrics;
    if (!fusion.empty())
    {
        // The sensing window outlasts the gaps within a burst. Frames fill the rest of the slot.
        NetworkHelper helper;
        helper.SetChannel(channel);
        helper.Set("Snr",
                   StringValue("geometry"),
                   "AssumedSnr",
                   StringValue("0"),
                   "FrequencyHz",
                   DoubleValue(link.frequencyHz),
                   "TxPowerDbm",
                   DoubleValue(10));
        helper.Set("SlotMs",
                   DoubleValue(20),
                   "PayloadBytes",
                   UintegerValue(0),
                   "TransmissionNj",
                   DoubleValue(100),
                   "Aes256Nj",
                   DoubleValue(20));
        helper.SetDetector("constant-modulus", "Samples", UintegerValue(4000));
        helper.SetFusionRule(fusion);
        helper.SetAgent("aes256");
        auto network =
            helper.Install(NodeContainer(stations.Get(1), stations.Get(2), stations.Get(3)),
                           stations.Get(0),
                           NodeContainer());
        network->AddPrimaryNode(ends.Get(0));
        network->AddPrimaryNode(ends.Get(1));
        network->AssignStreams(1000);
        metrics.emplace(network);
    }
    Simulator::Stop(duration);
    Simulator::Run();

    double kbps = 8e-3 * received / duration.GetSeconds();
    std::printf("%-22s  %11.1f", label, kbps);
    if (metrics)
    {
        Summary summary = metrics->Summarize();
        std::printf("  %11.1f  %5.3f  %15.3f",
                    summary.ToRow().GetNumber("throughput_bps") / 1e3,
                    summary.GetPd(),
                    summary.GetPuInterference());
    }
    std::printf("\n");
    Simulator::Destroy();
    return kbps;
}

/// Returns 0 where sensing protects the link, and switching it off does not.
inline int
CompareCoexistence(const StockLink& link)
{
    std::printf("                        Link (kb/s)  Ours (kb/s)  Pd     Slots disturbed\n");
    double alone = RunBeside(link, "Alone", "");
    double sensing = RunBeside(link, "Beside us, sensing", "half");
    double deaf = RunBeside(link, "Beside us, not sensing", "none");
    return alone > 0 && sensing > 0.9 * alone && deaf < 0.7 * alone ? 0 : 1;
}
} // namespace ns3::crn

#endif // CRN_COEXISTENCE_H
