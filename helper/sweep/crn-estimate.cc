// SPDX-License-Identifier: GPL-2.0-only

#include "crn-estimate.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>

namespace ns3::crn
{
Estimate
Estimate::Of(const std::vector<double>& values)
{
    if (values.size() < 2)
    {
        return {values.empty() ? NAN : values[0], NAN, values.size()};
    }
    auto [mean, variance] = boost::math::statistics::mean_and_sample_variance(values);
    return {mean, std::sqrt(variance / values.size()), values.size()};
}

double
Estimate::GetHalfWidth(double confidence) const
{
    if (count < 2)
    {
        return NAN;
    }
    return standardError * quantile(boost::math::students_t(count - 1), (1 + confidence) / 2);
}

Row
Estimate::ToRow(const std::string& column) const
{
    return Row().Set(column, mean).Set(column + "_ci95", GetHalfWidth());
}
} // namespace ns3::crn
