// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SHADOWING_LOSS_MODEL_H
#define CRN_SHADOWING_LOSS_MODEL_H

#include "ns3/crn-configurable.h"
#include "ns3/crn-random-stream.h"

#include "ns3/propagation-loss-model.h"
#include "ns3/vector.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * Log-normal shadowing, fixed in space and the same both ways along a link. Moving one end of a
 * link by d leaves a correlation of exp(-d / CorrelationDistanceM), as in Gudmundson's model.
 */
class CorrelatedShadowingLossModel : public PropagationLossModel, public Configurable
{
  public:
    static TypeId GetTypeId();

    bool Ignores(const std::string& attribute) const override;

  private:
    /// One term of the field: a cosine over the horizontal positions of both ends.
    struct Wave
    {
        Vector2D first;
        Vector2D second;
        double phase;
    };

    double DoCalcRxPower(double txPowerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;
    Vector2D DrawWavenumber() const;

    double m_sigmaDb;
    double m_correlationDistanceM;
    mutable RandomStream m_random;
    mutable std::vector<Wave> m_waves;
};
} // namespace ns3::crn

#endif // CRN_SHADOWING_LOSS_MODEL_H
