// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_ENERGY_COSTS_H
#define CRN_ENERGY_COSTS_H

#include "ns3/crn-key-length.h"

#include "ns3/object.h"

namespace ns3::crn
{
/// What each activity costs an SU. The defaults are the first paper's Table 3.
class EnergyCosts : public Object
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

    static TypeId GetTypeId();

    /// @param bytes of payload, for ENCRYPT and TRANSMIT
    double GetNj(Activity activity, Action key = SILENT, uint32_t bytes = 0) const;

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
