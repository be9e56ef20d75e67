// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_COST_MODEL_H
#define CRN_COST_MODEL_H

#include "ns3/crn-configurable.h"
#include "ns3/crn-key-length.h"

#include "ns3/traced-callback.h"

namespace ns3::crn
{
/// How long a node's activities last, in seconds, and its full power.
struct RadioTimes
{
    double slot = 0;
    double sensing = 0;
    double controlFrame = 0; ///< An SU's report, or the FC's decision
    double listening = 0;    ///< For the decision; the FC's, for the reports
    double handoff = 0;
    double controlWatts = 0;
};

/// One frame on the licensed channel.
struct Emission
{
    uint32_t bytes = 0; ///< Of payload
    double seconds = 0;
    double watts = 0; ///< Radiated
};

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
        TRANSMIT,
        LISTEN, ///< In each slot in which it takes part
        SLEEP   ///< In every slot
    };

    using ChangedCallback = void (*)();

    static TypeId GetTypeId();

    /// `key` and `bytes` describe the payload, for ENCRYPT and TRANSMIT.
    virtual double GetNj(Activity activity, Action key, uint32_t bytes) const = 0;

    /// Of sending a frame. By default the cost of TRANSMIT, whatever its power and rate.
    virtual double GetSendingNj(Action key, const Emission& emission) const;

    /// Of receiving for this long. By default, nothing.
    virtual double GetReceivingNj(double seconds) const;

    void SetTimes(const RadioTimes& times);

    const RadioTimes& GetTimes() const
    {
        return m_times;
    }

  protected:
    void Refresh() override;

  private:
    RadioTimes m_times;
    TracedCallback<> m_changedTrace;
};

/// Everything is free, for studies without energy.
class NoCosts : public CostModel
{
  public:
    static TypeId GetTypeId();
    double GetNj(Activity activity, Action key, uint32_t bytes) const override;
};
} // namespace ns3::crn

#endif // CRN_COST_MODEL_H
