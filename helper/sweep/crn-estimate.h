// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_ESTIMATE_H
#define CRN_ESTIMATE_H

#include "ns3/crn-csv.h"

#include <cmath>

namespace ns3::crn
{
/// The mean of independent values, and its sampling error.
struct Estimate
{
    /// Undefined (NaN) if any value is: leaving that one out would bias the rest.
    static Estimate Of(const std::vector<double>& values);

    /// Of Student's t interval. NaN for fewer than two values.
    double GetHalfWidth(double confidence = 0.95) const;

    /// The cells `column` and `column`_ci95.
    Row ToRow(const std::string& column) const;

    double mean = NAN;
    double standardError = NAN;
    size_t count = 0;
};
} // namespace ns3::crn

#endif // CRN_ESTIMATE_H
