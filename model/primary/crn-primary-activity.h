// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PRIMARY_ACTIVITY_H
#define CRN_PRIMARY_ACTIVITY_H

#include "ns3/crn-configurable.h"
#include "ns3/crn-markov-chain.h"
#include "ns3/crn-random-stream.h"
#include "ns3/crn-shared-work.h"

#include "ns3/object.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * Whether one primary user transmits, slot by slot.
 */
class PrimaryActivity : public Object, public Configurable
{
  public:
    static TypeId GetTypeId();

    /// Before Configure: lets it share what it reads or works out with the network's other objects.
    void ShareWork(SharedWork shared)
    {
        m_shared = std::move(shared);
    }

    /// Called once, before the first slot. Checks the attributes, and locks them.
    virtual void Configure(double slotSeconds);

    /// A line for the printed result, or nothing.
    virtual std::string Describe() const;

    /// True if the primary user is active in the next slot.
    virtual bool Next() = 0;

    /// The per-slot chain that agents assume unless their own attributes say otherwise. By
    /// default its rates are NaN, and the network learns them.
    virtual MarkovChain GetChain() const;

    /// Fails if the process cannot supply this many slots.
    virtual void CheckLasts(uint64_t slots) const;

    RandomStream& GetRandom()
    {
        return m_random;
    }

  protected:
    const SharedWork& GetSharedWork() const
    {
        return m_shared;
    }

  private:
    RandomStream m_random;
    SharedWork m_shared;
};

/**
 * \ingroup crn
 * The first paper's two-state chain, started in its stationary distribution.
 */
class MarkovActivity : public PrimaryActivity
{
  public:
    static TypeId GetTypeId();

    bool Next() override;
    MarkovChain GetChain() const override;

  private:
    double m_idleToBusy;
    double m_busyToIdle;
    std::optional<bool> m_busy;
};
} // namespace ns3::crn

#endif // CRN_PRIMARY_ACTIVITY_H
