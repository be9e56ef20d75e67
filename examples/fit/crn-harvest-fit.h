// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_HARVEST_FIT_H
#define CRN_HARVEST_FIT_H

#include "../../model/energy/crn-measured-harvest.h"

namespace ns3::crn
{
/// The first paper's harvest models, fitted to the whole packets that each measured slot brings.
struct HarvestFit
{
    /// Over the first `slots` slots, less those with no measurement.
    static HarvestFit Of(const MeasuredHarvest& harvest, uint64_t slots);

    double slots = 0;
    double mean = 0;
    double variance = 0;
    double least = 0;   ///< In any slot
    double minimum = 0; ///< Of the most likely transformed Poisson model (Eq. 4)
    double transformedLogLikelihood = 0;
    double poissonLogLikelihood = 0;
};

/// The correlation of each value with the next, between two times. NaN where undefined.
double StepAutocorrelation(const IrradianceSeries& series, double fromSeconds, double untilSeconds);
} // namespace ns3::crn

#endif // CRN_HARVEST_FIT_H
