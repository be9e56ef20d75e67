// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SCHEDULER_H
#define CRN_SCHEDULER_H

#include "ns3/crn-frame.h"

#include <deque>

namespace ns3::crn
{
/// The nodes that asked for the channel in one slot.
struct Requests
{
    uint64_t slot = 0;
    std::vector<uint16_t> addresses; ///< In order of arrival
};

/**
 * \ingroup crn
 * Chooses whose turn it is. A turn lasts while its holder asks and sends, up to the fusion center's
 * Burst. A new one needs only Grant.
 */
class Scheduler : public Object, public Configurable
{
  public:
    static TypeId GetTypeId();

    /// Called before the first slot. Addresses run from the FC's 0 to `sus`.
    virtual void Configure(uint32_t sus);

    /// Called in every slot, busy or idle, before any Grant.
    virtual void NoteRequests(const Requests& requests);

    /// Called in an idle slot in which no turn goes on. Returns one of the addresses, or NOBODY.
    virtual uint16_t Grant(const Requests& requests) = 0;

    /// The turn that the last Grant gave is over.
    virtual void EndTurn(uint16_t holder);

    RandomStream& GetRandom()
    {
        return m_random;
    }

  private:
    RandomStream m_random = RandomStream::Deferred();
};

/// Gives turns in order of request. A node keeps its place if it is asking when its turn comes.
class FifoScheduler : public Scheduler
{
  public:
    static TypeId GetTypeId();

    void Configure(uint32_t sus) override;
    void NoteRequests(const Requests& requests) override;
    uint16_t Grant(const Requests& requests) override;
    void EndTurn(uint16_t holder) override;

  private:
    static constexpr uint64_t NOT_QUEUED = UINT64_MAX;

    std::deque<uint16_t> m_waiting; ///< The holder is first
    std::vector<uint64_t> m_requestedIn;
};
} // namespace ns3::crn

#endif // CRN_SCHEDULER_H
