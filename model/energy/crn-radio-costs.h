// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_RADIO_COSTS_H
#define CRN_RADIO_COSTS_H

#include "ns3/crn-cost-model.h"

namespace ns3::crn
{
/// Power times time. The defaults are the CC2420's at 3 V (Texas Instruments, SWRS041).
class RadioCosts : public CostModel
{
  public:
    static TypeId GetTypeId();

    double GetNj(Activity activity, Action key, uint32_t bytes) const override;
    double GetSendingNj(Action key, const Emission& emission) const override;
    double GetReceivingNj(double seconds) const override;

  private:
    double m_circuitW;
    double m_efficiency;
    double m_receiveW;
    double m_senseW;
    double m_sleepW;
    double m_aesBlockNj;
};
} // namespace ns3::crn

#endif // CRN_RADIO_COSTS_H
