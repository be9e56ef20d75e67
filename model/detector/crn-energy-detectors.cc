// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-energy-detectors.h"

#include <boost/math/distributions/non_central_chi_squared.hpp>
#include <cmath>

namespace ns3::crn
{
namespace
{
using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

double
ChiSquareExceeds(double degrees, double noncentrality, double x)
{
    // Beyond Birge's bounds the tail is below exp(-45), and the series would be slow or overflow.
    constexpr double EXPONENT = 45;
    double mean = degrees + noncentrality;
    double reach = 2 * std::sqrt((degrees + 2 * noncentrality) * EXPONENT);
    if (x <= mean - reach || x >= mean + reach + 2 * EXPONENT)
    {
        return x < mean;
    }
    if (noncentrality == 0)
    {
        return boost::math::gamma_q(degrees / 2, x / 2, InDouble());
    }
    using Distribution = boost::math::non_central_chi_squared_distribution<double, InDouble>;
    return cdf(complement(Distribution(degrees, noncentrality), x));
}
} // namespace

NS_OBJECT_ENSURE_REGISTERED(ConstantModulusDetector);

TypeId
ConstantModulusDetector::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::ConstantModulusDetector")
                            .SetParent<Detector>()
                            .SetGroupName("Crn")
                            .AddConstructor<ConstantModulusDetector>();
    return tid;
}

double
ConstantModulusDetector::Exceeds(double threshold, double snr) const
{
    return ChiSquareExceeds(GetSamples(), GetSamples() * snr, threshold);
}

NS_OBJECT_ENSURE_REGISTERED(GaussianApproximationDetector);

TypeId
GaussianApproximationDetector::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::GaussianApproximationDetector")
                            .SetParent<Detector>()
                            .SetGroupName("Crn")
                            .AddConstructor<GaussianApproximationDetector>();
    return tid;
}

double
GaussianApproximationDetector::Exceeds(double threshold, double snr) const
{
    double n = GetSamples();
    return 0.5 * std::erfc((threshold - n * (1 + snr)) / std::sqrt(4 * n * (1 + 2 * snr)));
}

NS_OBJECT_ENSURE_REGISTERED(ComplexGaussianDetector);

TypeId
ComplexGaussianDetector::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::ComplexGaussianDetector")
                            .SetParent<Detector>()
                            .SetGroupName("Crn")
                            .AddConstructor<ComplexGaussianDetector>();
    return tid;
}

double
ComplexGaussianDetector::Exceeds(double threshold, double snr) const
{
    return ChiSquareExceeds(2.0 * GetSamples(), 0, threshold / (1 + snr));
}
} // namespace ns3::crn
