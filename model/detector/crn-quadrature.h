// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_QUADRATURE_H
#define CRN_QUADRATURE_H

#include "ns3/crn-fading.h"

#include <functional>
#include <vector>

namespace ns3::crn
{
// Averages of a probability, with an error that is small beside both it and its complement.

using Probability = std::function<double(double)>;

/// Over [-1, 1]. The ends are evaluated, so a steep rise next to one of them is not missed.
double AverageOverInterval(const Probability& probability, double tolerance);

/// The power gain of fading times a log-normal spread, on a grid that is even in its logarithm.
class GainGrid
{
  public:
    GainGrid(const Fading& fading, double spreadDb);

    double Average(const Probability& probability) const;

  private:
    struct Point
    {
        double gain;
        double weight;
    };

    std::vector<Point> m_points; ///< The heaviest first
};
} // namespace ns3::crn

#endif // CRN_QUADRATURE_H
