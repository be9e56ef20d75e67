// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SLOT_ENGINE_H
#define CRN_SLOT_ENGINE_H

#include "ns3/crn-system.h"

namespace ns3::crn
{
/// Drives a System directly, over ideal links: the packet engine's counts, without its packets.
class SlotEngine
{
  public:
    explicit SlotEngine(Ptr<System> system);

    /// Initializes the system if need be, and runs this many more slots.
    void Run(uint64_t slots);

    Ptr<System> GetSystem() const;

  private:
    Ptr<System> m_system;
};

/// The loop of SlotEngine::Run, on a system whose parts are configured already.
void RunSlots(System& system, uint64_t slots);
} // namespace ns3::crn

#endif // CRN_SLOT_ENGINE_H
