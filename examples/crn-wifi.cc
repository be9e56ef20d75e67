// SPDX-License-Identifier: GPL-2.0-only

// A stock Wi-Fi link as the primary user: its throughput alone, and beside our network.

#include "crn-coexistence.h"

#include "ns3/crn-flags.h"

#include "ns3/spectrum-wifi-helper.h"
#include "ns3/wifi-mac-helper.h"

using namespace ns3;

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        crn::Flags("crn-wifi", "Shares 5180 MHz with an 802.11a link.").Parse(arguments);
        auto install = [](NodeContainer nodes, Ptr<SpectrumChannel> channel) {
            SpectrumWifiPhyHelper phy;
            phy.SetChannel(channel);
            WifiMacHelper mac;
            mac.SetType("ns3::AdhocWifiMac");
            WifiHelper wifi;
            wifi.SetStandard(WIFI_STANDARD_80211a);
            wifi.SetRemoteStationManager("ns3::ConstantRateWifiManager",
                                         "DataMode",
                                         StringValue("OfdmRate6Mbps"));
            NetDeviceContainer devices = wifi.Install(phy, mac, nodes);
            wifi.AssignStreams(devices, 0);
            return devices;
        };
        return crn::CompareCoexistence({install, 5180e6, 1000, MilliSeconds(2)});
    });
}
