// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-net-device.h"

#include "ns3/node.h"
#include "ns3/pointer.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(CognitiveNetDevice);

TypeId
CognitiveNetDevice::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::CognitiveNetDevice")
                            .SetParent<NetDevice>()
                            .SetGroupName("Crn")
                            .AddAttribute("Mac",
                                          "The queue and link layer",
                                          TypeId::ATTR_GET,
                                          PointerValue(),
                                          MakePointerAccessor(&CognitiveNetDevice::GetMac),
                                          MakePointerChecker<Mac>())
                            .AddAttribute("Phy",
                                          "The radio",
                                          TypeId::ATTR_GET,
                                          PointerValue(),
                                          MakePointerAccessor(&CognitiveNetDevice::GetPhy),
                                          MakePointerChecker<SensingPhy>());
    return tid;
}

CognitiveNetDevice::CognitiveNetDevice(Ptr<Mac> mac, Ptr<Channel> channel)
    : m_mac(mac),
      m_channel(channel),
      m_network(mac->GetContext()->network),
      m_mtu(std::min(1500U, mac->GetContext()->timing->GetLayout().largestPayload))
{
    mac->SetUpper([this](Ptr<Packet> payload, const Frame& frame) { Deliver(payload, frame); });
}

void
CognitiveNetDevice::DoDispose()
{
    m_mac->Dispose();
    m_channel = nullptr;
    m_node = nullptr;
    m_receive.Nullify();
    m_promiscuousReceive.Nullify();
    NetDevice::DoDispose();
}

Mac48Address
CognitiveNetDevice::ToMac48(uint16_t address) const
{
    if (address == BROADCAST_ADDRESS)
    {
        return Mac48Address::GetBroadcast();
    }
    const uint8_t bytes[] = {2,
                             0,
                             uint8_t(m_network >> 8),
                             uint8_t(m_network),
                             uint8_t(address >> 8),
                             uint8_t(address)};
    Mac48Address mac48;
    mac48.CopyFrom(bytes);
    return mac48;
}

bool
CognitiveNetDevice::Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol)
{
    auto mac48 = Mac48Address::ConvertFrom(destination);
    if (mac48.IsGroup())
    {
        return m_mac->Enqueue(packet, BROADCAST_ADDRESS, protocol);
    }
    uint8_t bytes[6];
    mac48.CopyTo(bytes);
    uint16_t address = bytes[4] << 8 | bytes[5];
    bool crossesStar = (address == FC_ADDRESS) != (m_mac->GetAddress() == FC_ADDRESS);
    if (mac48 != ToMac48(address) || address > m_mac->GetContext()->sus || !crossesStar)
    {
        m_mac->Drop(packet, DropReason::NO_ROUTE);
        return false;
    }
    return m_mac->Enqueue(packet, address, protocol);
}

void
CognitiveNetDevice::Deliver(Ptr<Packet> payload, const Frame& frame)
{
    Address source = ToMac48(frame.source);
    if (!m_promiscuousReceive.IsNull())
    {
        auto type = frame.destination == BROADCAST_ADDRESS ? PACKET_BROADCAST : PACKET_HOST;
        m_promiscuousReceive(this,
                             payload,
                             frame.protocol,
                             source,
                             ToMac48(frame.destination),
                             type);
    }
    m_receive(this, payload, frame.protocol, source);
}

bool
CognitiveNetDevice::SendFrom(Ptr<Packet>, const Address&, const Address&, uint16_t)
{
    return false;
}

bool
CognitiveNetDevice::SetMtu(uint16_t mtu)
{
    bool fits = mtu <= m_mac->GetContext()->timing->GetLayout().largestPayload;
    m_mtu = fits ? mtu : m_mtu;
    return fits;
}

void
CognitiveNetDevice::SetAddress(Address address)
{
    NS_ABORT_MSG_IF(address != GetAddress(), "a CognitiveNetDevice's address cannot be changed");
}

Ptr<Mac>
CognitiveNetDevice::GetMac() const
{
    return m_mac;
}

Ptr<SensingPhy>
CognitiveNetDevice::GetPhy() const
{
    return m_mac->GetPhy();
}

bool
CognitiveNetDevice::SupportsSendFrom() const
{
    return false;
}

void
CognitiveNetDevice::SetReceiveCallback(ReceiveCallback callback)
{
    m_receive = callback;
}

void
CognitiveNetDevice::SetPromiscReceiveCallback(PromiscReceiveCallback callback)
{
    m_promiscuousReceive = callback;
}

void
CognitiveNetDevice::SetIfIndex(uint32_t index)
{
    m_ifIndex = index;
}

uint32_t
CognitiveNetDevice::GetIfIndex() const
{
    return m_ifIndex;
}

Ptr<Channel>
CognitiveNetDevice::GetChannel() const
{
    return m_channel;
}

Ptr<Node>
CognitiveNetDevice::GetNode() const
{
    return m_node;
}

void
CognitiveNetDevice::SetNode(Ptr<Node> node)
{
    m_node = node;
}

Address
CognitiveNetDevice::GetAddress() const
{
    return ToMac48(m_mac->GetAddress());
}

Address
CognitiveNetDevice::GetBroadcast() const
{
    return Mac48Address::GetBroadcast();
}

Address
CognitiveNetDevice::GetMulticast(Ipv4Address group) const
{
    return Mac48Address::GetMulticast(group);
}

Address
CognitiveNetDevice::GetMulticast(Ipv6Address group) const
{
    return Mac48Address::GetMulticast(group);
}

uint16_t
CognitiveNetDevice::GetMtu() const
{
    return std::min<uint32_t>(m_mtu, m_mac->GetContext()->timing->GetLayout().largestPayload);
}

bool
CognitiveNetDevice::IsLinkUp() const
{
    return true;
}

void
CognitiveNetDevice::AddLinkChangeCallback(Callback<void>)
{
}

bool
CognitiveNetDevice::IsBroadcast() const
{
    return true;
}

bool
CognitiveNetDevice::IsMulticast() const
{
    return true;
}

bool
CognitiveNetDevice::IsBridge() const
{
    return false;
}

bool
CognitiveNetDevice::IsPointToPoint() const
{
    return false;
}

bool
CognitiveNetDevice::NeedsArp() const
{
    return true;
}
} // namespace ns3::crn
