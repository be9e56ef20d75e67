// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TRANSMISSION_H
#define CRN_TRANSMISSION_H

#include "ns3/crn-cost-model.h"
#include "ns3/crn-frame.h"

#include "ns3/simple-ref-count.h"

namespace ns3::crn
{
/// How one data frame and its ACK go on the air.
struct Transmission
{
    Emission data;
    Emission ack;
    double power = 1; ///< The data frame's, as a share of full power
    double ackPower = 1;
    double bitRate = 0;
    double requiredSinr = 0; ///< Linear
    double linkSnr = 0;      ///< Linear, at full power
    bool fits = true; ///< False where no rate that the link can carry would fit it into the slot
    bool underlay = false; ///< It is meant to go beside an active primary user
};

/// Chooses power and rate from the state of the links, which it knows exactly.
class LinkControl : public SimpleRefCount<LinkControl>
{
  public:
    virtual ~LinkControl() = default;

    /// At full power and the fixed rate, whatever the links are.
    virtual Transmission GetUsual(uint32_t bytes) const = 0;

    /// False where Plan gives the usual power and rate in every slot.
    virtual bool Varies() const = 0;

    /// For this slot, at no more than `power`.
    virtual Transmission Plan(uint16_t sender,
                              uint16_t receiver,
                              const Decision& decision,
                              uint32_t bytes,
                              double power) = 0;
};
} // namespace ns3::crn

#endif // CRN_TRANSMISSION_H
