// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-fading.h"

#include "ns3/enum.h"

#include <boost/math/distributions/non_central_chi_squared.hpp>
#include <cmath>

namespace ns3::crn
{
double
Fading::Draw(RandomStream& random) const
{
    if (kind != RICE)
    {
        return Quantile(random.Uniform());
    }
    // Rice's quantile takes a root search, so draw the field itself.
    double inPhase = random.Normal() + std::sqrt(2 * shape);
    double quadrature = random.Normal();
    return (inPhase * inPhase + quadrature * quadrature) / (2 * (shape + 1));
}

double
Fading::Quantile(double probability) const
{
    switch (kind)
    {
    case RAYLEIGH:
        return -std::log1p(-probability);
    case RICE:
        return quantile(boost::math::non_central_chi_squared(2, 2 * shape), probability) /
               (2 * (shape + 1));
    case NAKAGAMI:
        return boost::math::gamma_p_inv(shape, probability) / shape;
    default:
        return 1;
    }
}

Ptr<const AttributeChecker>
Fading::MakeKindChecker()
{
    return MakeEnumChecker(NONE, "none", RAYLEIGH, "rayleigh", RICE, "rice", NAKAGAMI, "nakagami");
}
} // namespace ns3::crn
