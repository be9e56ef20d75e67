// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_BLOCK_FADING_LOSS_MODEL_H
#define CRN_BLOCK_FADING_LOSS_MODEL_H

#include "ns3/crn-configurable.h"
#include "ns3/crn-fading.h"

#include "ns3/nstime.h"
#include "ns3/propagation-loss-model.h"

#include <map>

namespace ns3::crn
{
/**
 * \ingroup crn
 * Fading of mean 1 that holds for a block of time. Links fade apart, each the same both ways. A
 * change to an attribute holds from the next block.
 */
class BlockFadingLossModel : public PropagationLossModel, public Configurable
{
  public:
    static TypeId GetTypeId();

    /// While suspended it passes signals unchanged, so that a mean link budget can be read.
    void SetSuspended(bool suspended);

    bool Ignores(const std::string& attribute) const override;

  private:
    struct Block
    {
        int64_t number = -1;
        double gainDb = 0;
    };

    double DoCalcRxPower(double txPowerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;

    Fading::Kind m_kind;
    double m_shape;
    Time m_blockLength;
    bool m_suspended = false;
    mutable RandomStream m_random;
    mutable std::map<std::pair<const MobilityModel*, const MobilityModel*>, Block> m_links;
};
} // namespace ns3::crn

#endif // CRN_BLOCK_FADING_LOSS_MODEL_H
