// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_ENERGY_COSTS_H
#define CRN_ENERGY_COSTS_H

#include "ns3/crn-cost-model.h"

namespace ns3::crn
{
/// \ingroup crn
/// A fixed price for each activity. The defaults are the first paper's Table 3.
class EnergyCosts : public CostModel
{
  public:
    static TypeId GetTypeId();

    double GetNj(Activity activity, Action key, uint32_t bytes) const override;

    /// The price holds up to 0 dBm. The paper's grows by what is radiated beyond that, and any
    /// other price in the same proportion.
    double GetSendingNj(Action key, const Emission& emission) const override;

  private:
    double m_sensingNj;
    double m_reportNj;
    double m_requestNj;
    double m_handoffNj;
    double m_aes128Nj;
    double m_aes192Nj;
    double m_aes256Nj;
    double m_transmissionNj;
};
} // namespace ns3::crn

#endif // CRN_ENERGY_COSTS_H
