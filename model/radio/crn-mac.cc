// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-mac.h"

#include "../base/crn-compat.h"

#include "ns3/crn-frame-header.h"

#include "ns3/log.h"
#include "ns3/uinteger.h"

#include <charconv>
#include <cmath>

namespace ns3::crn
{
namespace
{
/// Readable text, so that a leak of plaintext shows in a capture.
Ptr<Packet>
MakeSaturatedPayload(uint32_t bytes, uint32_t sequence)
{
    char text[16] = {'s', 'e', 'c', 'r', 'e', 't'};
    std::to_chars(text + 6, std::end(text), sequence);
    auto payload =
        Create<Packet>(reinterpret_cast<uint8_t*>(text), std::min<uint32_t>(bytes, sizeof(text)));
    if (bytes > sizeof(text))
    {
        payload->AddAtEnd(Create<Packet>(bytes - sizeof(text)));
    }
    return payload;
}
} // namespace

NS_LOG_COMPONENT_DEFINE("CrnMac");
NS_OBJECT_ENSURE_REGISTERED(Mac);

TypeId
Mac::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::Mac")
                            .SetParent<Object>()
                            .SetGroupName("Crn")
                            .AddAttribute("QueueLimit",
                                          "Frames that may wait",
                                          UintegerValue(100),
                                          MakeUintegerAccessor(&Mac::m_queueLimit),
                                          MakeUintegerChecker<uint32_t>(1, 1000000))
                            .AddAttribute("RetryLimit",
                                          "Retransmissions before a frame is dropped",
                                          UintegerValue(7),
                                          MakeUintegerAccessor(&Mac::m_retryLimit),
                                          MakeUintegerChecker<uint32_t>(0, 1000000))
                            .AddTraceSource("MacTx",
                                            "A payload was queued",
                                            MakeTraceSourceAccessor(&Mac::m_txTrace),
                                            "ns3::Packet::TracedCallback")
                            .AddTraceSource("MacRx",
                                            "A payload was decrypted and delivered",
                                            MakeTraceSourceAccessor(&Mac::m_rxTrace),
                                            "ns3::Packet::TracedCallback")
                            .AddTraceSource("MacTxDrop",
                                            "A payload was refused or given up",
                                            MakeTraceSourceAccessor(&Mac::m_txDropTrace),
                                            "ns3::crn::SensingPhy::DropCallback")
                            .AddTraceSource("MacRxDrop",
                                            "An intact frame was not delivered",
                                            MakeTraceSourceAccessor(&Mac::m_rxDropTrace),
                                            "ns3::crn::SensingPhy::DropCallback");
    return tid;
}

Mac::Mac(Ptr<NetworkContext> context, Ptr<SensingPhy> phy, uint16_t address)
    : m_context(context),
      m_phy(phy),
      m_address(address),
      m_nextSequence(static_cast<uint32_t>(context->slot)),
      m_lastDelivered(address == FC_ADDRESS ? context->sus + 1 : 1)
{
    phy->Listen(
        [address](uint16_t destination) {
            return destination == address || destination == BROADCAST_ADDRESS;
        },
        [this](const Signal& signal, bool intact) { Receive(signal, intact); });
}

void
Mac::DoDispose()
{
    m_phy->Dispose();
    m_queue.clear();
    Object::DoDispose();
}

void
Mac::SetUser(MacUser* user)
{
    m_user = user;
}

void
Mac::SetUpper(Upper upper)
{
    m_upper = std::move(upper);
}

void
Mac::Saturate(uint32_t bytes)
{
    m_saturatedBytes = bytes;
    if (!m_queue.empty() && m_queue.front().protocol == SATURATED_PROTOCOL)
    {
        m_queue.front().bytes = bytes;
    }
    TopUp();
}

void
Mac::TopUp()
{
    if (m_queue.empty() && m_saturatedBytes > 0)
    {
        auto payload = MakeSaturatedPayload(m_saturatedBytes, m_nextSequence);
        m_queue.push_back(
            {payload, m_saturatedBytes, FC_ADDRESS, SATURATED_PROTOCOL, m_nextSequence++});
        m_txTrace(payload);
    }
}

void
Mac::Drop(Ptr<const Packet> payload, DropReason reason)
{
    NS_LOG_INFO("address " << m_address << " drops a payload: " << reason);
    m_txDropTrace(payload, reason);
}

bool
Mac::Enqueue(Ptr<Packet> payload, uint16_t destination, uint16_t protocol)
{
    uint32_t bytes = payload->GetSize();
    std::optional<DropReason> refusal;
    if (bytes == 0 || bytes > m_context->timing->GetLayout().largestPayload)
    {
        refusal = DropReason::BAD_LENGTH;
    }
    else
    {
        refusal = m_queue.size() < m_queueLimit ? m_user->Refuse(bytes) : DropReason::QUEUE_FULL;
    }
    if (refusal)
    {
        Drop(payload, *refusal);
        return false;
    }
    m_queue.push_back({payload->Copy(), bytes, destination, protocol, m_nextSequence++});
    m_txTrace(payload);
    return true;
}

Frame
Mac::StartFrame(Frame::Type type, uint16_t destination, uint32_t sequence) const
{
    Frame frame;
    frame.type = type;
    frame.network = m_context->network;
    frame.source = m_address;
    frame.destination = destination;
    frame.slot = static_cast<uint32_t>(m_context->slot);
    frame.sequence = sequence;
    return frame;
}

void
Mac::Radiate(Ptr<const Packet> packet,
             uint16_t destination,
             uint32_t channel,
             const Transmission& transmission,
             Ptr<const Packet> carried)
{
    auto signal = Create<Signal>();
    signal->duration = NanoSeconds(
        static_cast<int64_t>(std::ceil(8e9 * packet->GetSize() / transmission.bitRate)));
    signal->sender = m_address;
    signal->power = carried ? transmission.power : transmission.ackPower;
    signal->transmission = transmission;
    signal->channel = channel;
    signal->packet = packet;
    // An SU's broadcast is for the FC alone.
    signal->destination = m_address == FC_ADDRESS ? destination : FC_ADDRESS;
    signal->carried = carried;
    m_phy->Transmit(signal);
}

void
Mac::Transmit(Action key, uint32_t channel, const Transmission& transmission)
{
    NS_ASSERT(!m_queue.empty() && !m_awaitingAck);
    Queued& head = m_queue.front();
    if (m_saturatedBytes > 0 && head.protocol == SATURATED_PROTOCOL &&
        head.payload->GetSize() != transmission.data.bytes)
    {
        head.payload = MakeSaturatedPayload(transmission.data.bytes, head.sequence);
    }
    Frame frame = StartFrame(Frame::DATA, head.destination, head.sequence);
    frame.key = key;
    frame.protocol = head.protocol;
    frame.payloadBytes = transmission.data.bytes;
    Radiate(m_context->Seal(frame, *head.payload),
            head.destination,
            channel,
            transmission,
            head.payload);
    m_awaitingAck = true;
    if (m_address == FC_ADDRESS && head.destination == BROADCAST_ADDRESS)
    {
        FinishHead();
    }
}

void
Mac::EndTurn()
{
    if (m_awaitingAck && m_attempts++ >= m_retryLimit)
    {
        auto payload = m_queue.front().payload;
        FinishHead();
        Drop(payload, DropReason::RETRY_LIMIT);
    }
    m_awaitingAck = false;
}

void
Mac::FinishHead()
{
    m_queue.pop_front();
    m_attempts = 0;
    m_awaitingAck = false;
    TopUp();
}

void
Mac::Receive(const Signal& signal, bool intact)
{
    Frame frame;
    if (!intact || !ReadFrame(*signal.packet, frame))
    {
        m_user->NoteDataOutcome(DataOutcome::UNCONFIRMED);
    }
    else if (frame.type == Frame::DATA)
    {
        ReceiveData(frame, signal);
    }
    else if (frame.type == Frame::ACK && m_awaitingAck &&
             frame.sequence == m_queue.front().sequence)
    {
        FinishHead();
        m_user->NoteAck();
    }
}

void
Mac::ReceiveData(const Frame& frame, const Signal& signal)
{
    if (auto refusal = m_user->Admit(frame, signal.transmission))
    {
        m_rxDropTrace(signal.packet, *refusal);
        return;
    }
    Ptr<Packet> payload = m_context->Open(frame, signal, m_context->cipher);
    m_user->NoteDataOutcome(payload ? DataOutcome::RECEIVED : DataOutcome::UNCONFIRMED);
    if (!payload)
    {
        m_rxDropTrace(signal.packet, DropReason::NOT_AUTHENTIC);
        return;
    }
    if (frame.source != FC_ADDRESS || frame.destination != BROADCAST_ADDRESS)
    {
        Ptr<const Packet> ack =
            MakeFramePacket(StartFrame(Frame::ACK, frame.source, frame.sequence));
        Simulator::Schedule(m_context->timing->GetLayout().turnaround,
                            &Mac::Radiate,
                            this,
                            ack,
                            frame.source,
                            signal.channel,
                            signal.transmission,
                            Ptr<const Packet>());
    }
    if (std::exchange(m_lastDelivered.at(frame.source), frame.sequence) == frame.sequence)
    {
        m_rxDropTrace(signal.packet, DropReason::DUPLICATE);
        return;
    }
    m_rxTrace(payload);
    m_upper(payload, frame);
}

Ptr<SensingPhy>
Mac::GetPhy() const
{
    return m_phy;
}

Ptr<NetworkContext>
Mac::GetContext() const
{
    return m_context;
}

uint16_t
Mac::GetAddress() const
{
    return m_address;
}
} // namespace ns3::crn
