// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_COST_MODEL_H
#define CRN_COST_MODEL_H

#include "ns3/crn-configurable.h"
#include "ns3/crn-key-length.h"

#include "ns3/traced-callback.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * What each activity costs one SU. The SU asks before the first slot, and again when a Live
 * attribute has changed.
 */
class CostModel : public Object, public Configurable
{
  public:
    enum Activity
    {
        SENSE,
        REPORT,
        REQUEST, ///< Travelling alone; on a report it is free
        HANDOFF,
        ENCRYPT, ///< Or decrypt
        TRANSMIT
    };

    using ChangedCallback = void (*)();

    static TypeId GetTypeId();

    /// `key` and `bytes` describe the payload, for ENCRYPT and TRANSMIT.
    virtual double GetNj(Activity activity, Action key, uint32_t bytes) const = 0;

  protected:
    void Refresh() override;

  private:
    TracedCallback<> m_changedTrace;
};
} // namespace ns3::crn

#endif // CRN_COST_MODEL_H
