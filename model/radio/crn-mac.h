// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_MAC_H
#define CRN_MAC_H

#include "ns3/crn-network-context.h"

#include <deque>

namespace ns3::crn
{
/// The application that gives a Mac its turns.
class MacUser
{
  public:
    virtual ~MacUser() = default;

    /// Why this payload must not be queued, if so.
    virtual std::optional<DropReason> Refuse(uint32_t bytes) const = 0;

    /// Why this data frame cannot be taken in now, if so.
    virtual std::optional<DropReason> Admit(const Frame& frame,
                                            const Transmission& transmission) = 0;

    virtual void NoteDataOutcome(DataOutcome outcome) = 0;
    virtual void NoteAck() = 0;
};

/// \ingroup crn
/// One node's queue, encryption, ACKs, retransmission and duplicate filter: stop and wait.
class Mac : public Object
{
  public:
    using Upper = std::function<void(Ptr<Packet> payload, const Frame& frame)>;

    /// The EtherType of saturated traffic: IEEE 802's first for local experiments.
    static constexpr uint16_t SATURATED_PROTOCOL = 0x88b5;

    static TypeId GetTypeId();
    Mac(Ptr<NetworkContext> context, Ptr<SensingPhy> phy, uint16_t address);

    void SetUser(MacUser* user);
    void SetUpper(Upper upper);

    /// Makes up a payload of this size for the FC whenever the queue is empty.
    void Saturate(uint32_t bytes);

    bool Enqueue(Ptr<Packet> payload, uint16_t destination, uint16_t protocol);
    void Drop(Ptr<const Packet> payload, DropReason reason);

    /// The size of the next payload; 0 without one.
    uint32_t GetPendingBytes() const
    {
        return m_queue.empty() ? 0 : m_queue.front().bytes;
    }

    /// Where the next payload goes.
    uint16_t GetPendingDestination() const
    {
        return m_queue.front().destination;
    }

    /// Sends the next payload now. A made-up one takes the length that `transmission` names.
    void Transmit(Action key, uint32_t channel, const Transmission& transmission);

    /// Ends a slot in which Transmit was called.
    void EndTurn();

    Ptr<SensingPhy> GetPhy() const;
    Ptr<NetworkContext> GetContext() const;
    uint16_t GetAddress() const;

  private:
    struct Queued
    {
        Ptr<const Packet> payload;
        uint32_t bytes;
        uint16_t destination;
        uint16_t protocol;
        uint32_t sequence;
    };

    void DoDispose() override;
    Frame StartFrame(Frame::Type type, uint16_t destination, uint32_t sequence) const;
    void Radiate(Ptr<const Packet> packet,
                 uint16_t destination,
                 uint32_t channel,
                 const Transmission& transmission,
                 Ptr<const Packet> carried);
    void Receive(const Signal& signal, bool intact);
    void ReceiveData(const Frame& frame, const Signal& signal);
    void FinishHead();
    void TopUp();

    uint32_t m_queueLimit;
    uint32_t m_retryLimit;

    Ptr<NetworkContext> m_context;
    Ptr<SensingPhy> m_phy;
    uint16_t m_address;
    MacUser* m_user = nullptr;
    Upper m_upper;

    uint32_t m_saturatedBytes = 0;
    std::deque<Queued> m_queue;
    uint32_t m_nextSequence;
    uint32_t m_attempts = 0;
    bool m_awaitingAck = false;
    std::vector<std::optional<uint32_t>> m_lastDelivered; ///< Sequence numbers, by source

    TracedCallback<Ptr<const Packet>> m_txTrace;
    TracedCallback<Ptr<const Packet>> m_rxTrace;
    TracedCallback<Ptr<const Packet>, DropReason> m_txDropTrace;
    TracedCallback<Ptr<const Packet>, DropReason> m_rxDropTrace;
};
} // namespace ns3::crn

#endif // CRN_MAC_H
