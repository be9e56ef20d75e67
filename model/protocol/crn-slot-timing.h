// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SLOT_TIMING_H
#define CRN_SLOT_TIMING_H

#include "ns3/crn-frame.h"

#include "ns3/data-rate.h"
#include "ns3/nstime.h"
#include "ns3/object.h"

namespace ns3::crn
{
/// \ingroup crn
/// Where each phase falls in a slot: | retune | sense | reports | decision | data | ACK |
class SlotTiming : public Object, public Configurable
{
  public:
    static TypeId GetTypeId();

    /// Lays out the slot. Fails where the phases leave no room for a data frame.
    void Configure(uint32_t sus, uint32_t samples, uint32_t channels);

    Time GetSensingTime(uint32_t samples) const;
    Time GetControlAirtime(Frame::Type type) const;
    Time GetLicensedAirtime(uint32_t bytes) const;

    /// In bits a second, on the licensed channel.
    double GetBitRate() const
    {
        return m_dataRate.GetBitRate();
    }

    /// Keeps room for a frame and its ACK to travel this far each, or MaxRangeM if that is more.
    void ReservePropagation(double metres);

    /// The air time that a data frame and its ACK can share, between nodes this far apart.
    double GetExchangeSeconds(double metres) const;

    bool Ignores(const std::string& attribute) const override;

    /// Fails unless a data frame of this payload fits.
    void CheckPayloadFits(uint32_t bytes) const;

    /// Offsets from the start of the slot, and lengths.
    struct Layout
    {
        Time slot;
        Time sensingStart;
        Time sensingEnd; ///< Of the SUs that take the most samples
        Time miniSlot;
        Time deadline;
        Time dataStart;
        Time controlDelay;
        Time turnaround;
        uint32_t largestPayload = 0; ///< In bytes
    };

    const Layout& GetLayout() const
    {
        return m_layout;
    }

  private:
    double m_slotMs;
    double m_sampleRateHz;
    DataRate m_controlRate;
    DataRate m_dataRate;
    Time m_controlDelay;
    Time m_turnaround;
    Time m_handoff;
    double m_maxRangeM;
    double m_reservedM = 0;
    double m_ackSeconds = 0;
    double m_freeSeconds = 0; ///< For a data frame and its travel
    bool m_retunes = false;
    Layout m_layout;
};
} // namespace ns3::crn

#endif // CRN_SLOT_TIMING_H
