// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-frame-header.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(FrameHeader);

TypeId
FrameHeader::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::FrameHeader")
                            .SetParent<Header>()
                            .SetGroupName("Crn")
                            .AddConstructor<FrameHeader>();
    return tid;
}

FrameHeader::FrameHeader(const Frame& content)
    : frame(content)
{
}

TypeId
FrameHeader::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
FrameHeader::GetSerializedSize() const
{
    return Frame::GetEncodedSize(frame.type);
}

void
FrameHeader::Serialize(Buffer::Iterator start) const
{
    Frame::Bytes bytes;
    frame.Encode(bytes);
    start.Write(bytes.data(), GetSerializedSize());
}

uint32_t
FrameHeader::Deserialize(Buffer::Iterator start)
{
    // Packet::Print offers a header no more than its own bytes, so the length field gives the size.
    Frame::Bytes bytes{};
    uint32_t size = std::min<uint32_t>(start.GetRemainingSize(), bytes.size());
    start.Read(bytes.data(), size);
    bool valid = frame.Decode(bytes, Frame::COMMON_BYTES + (bytes[7] << 8 | bytes[8]));
    return valid && size >= GetSerializedSize() ? GetSerializedSize() : 0;
}

void
FrameHeader::Print(std::ostream& os) const
{
    std::string text;
    frame.Describe(text);
    os << text;
}

Ptr<Packet>
MakeFramePacket(const Frame& frame)
{
    auto packet = Create<Packet>();
    packet->AddHeader(FrameHeader(frame));
    return packet;
}

bool
ReadFrame(const Packet& packet, Frame& frame)
{
    Frame::Bytes bytes{};
    packet.CopyData(bytes.data(), bytes.size());
    return frame.Decode(bytes, packet.GetSize());
}
} // namespace ns3::crn
