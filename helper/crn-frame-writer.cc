// SPDX-License-Identifier: GPL-2.0-only

#include "crn-frame-writer.h"

#include "ns3/crn-number.h"

#include <sstream>

namespace ns3::crn
{
namespace
{
/// ns-3's PcapFile takes five stream writes a frame, more than the simulation of a report.
class PcapWriter : public TraceWriter
{
  public:
    explicit PcapWriter(const std::string& path)
        : TraceWriter(path)
    {
        constexpr uint32_t NANOSECOND_MAGIC = 0xa1b23c4d;
        constexpr uint32_t SNAP_LENGTH = 65535;
        constexpr uint32_t LINKTYPE_USER0 = 147;
        Append(NANOSECOND_MAGIC);
        Append(std::array<uint16_t, 2>{2, 4});
        Append(std::array<uint32_t, 4>{0, 0, SNAP_LENGTH, LINKTYPE_USER0});
    }

    void Write(Ptr<const Packet> packet)
    {
        constexpr int64_t NS_PER_S = 1000000000;
        int64_t now = Simulator::Now().GetNanoSeconds();
        uint32_t size = packet->GetSize();
        Append(std::array{static_cast<uint32_t>(now / NS_PER_S),
                          static_cast<uint32_t>(now % NS_PER_S),
                          size,
                          size});
        m_pending.resize(m_pending.size() + size);
        packet->CopyData(reinterpret_cast<uint8_t*>(&m_pending[m_pending.size() - size]), size);
        FlushIfLarge();
    }

  private:
    template <typename T>
    void Append(const T& fields)
    {
        m_pending.append(reinterpret_cast<const char*>(&fields), sizeof(fields));
    }
};

class AsciiWriter : public TraceWriter
{
  public:
    using TraceWriter::TraceWriter;

    void Write(Ptr<const Packet> packet)
    {
        if (Frame frame; ReadFrame(*packet, frame))
        {
            m_pending += FormatNumber(Simulator::Now().GetNanoSeconds() / 1e9);
            m_pending += ' ';
            frame.Describe(m_pending);
            m_pending += '\n';
            FlushIfLarge();
        }
    }
};

template <typename Writer>
Ptr<TraceWriter>
Connect(Ptr<Object> channel, const std::string& path)
{
    auto writer = Create<Writer>(path);
    channel->TraceConnectWithoutContext("Frame", MakeCallback(&Writer::Write, writer));
    return writer;
}
} // namespace

std::vector<Ptr<TraceWriter>>
WriteFrames(const Network& network, const std::string& prefix, bool pcap)
{
    auto connect = pcap ? Connect<PcapWriter> : Connect<AsciiWriter>;
    const char* ending = pcap ? ".pcap" : ".tr";
    return {connect(network.GetControlChannel(), prefix + "control" + ending),
            connect(network.GetBand(), prefix + "licensed" + ending)};
}
} // namespace ns3::crn
