// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_GRANT_QUEUE_H
#define CRN_GRANT_QUEUE_H

#include "ns3/crn-frame.h"

#include <deque>

namespace ns3::crn
{
/// Grants the channel in order of request. A holder keeps it while it sends, up to a burst.
class GrantQueue
{
  public:
    GrantQueue() = default;
    GrantQueue(uint32_t addresses, uint32_t burst);

    /// A request holds for its slot. Repeating it keeps the node's place.
    void Request(uint16_t address, uint64_t slot)
    {
        if (m_requestedIn[address] == NOT_QUEUED)
        {
            m_waiting.push_back(address);
        }
        m_requestedIn[address] = slot;
    }

    /// The node that may send in this idle slot, or NOBODY.
    uint16_t Grant(uint64_t slot);

    /// Ends a slot in which Grant named a node.
    void Settle(bool used);

  private:
    static constexpr uint64_t NOT_QUEUED = UINT64_MAX;

    void PassOn();

    uint32_t m_burst = 1;
    uint32_t m_framesOfHolder = 0;
    std::deque<uint16_t> m_waiting; ///< The holder is first
    std::vector<uint64_t> m_requestedIn;
};
} // namespace ns3::crn

#endif // CRN_GRANT_QUEUE_H
