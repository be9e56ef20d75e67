// SPDX-License-Identifier: GPL-2.0-only

#include "crn-harvest-fit.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ns3::crn
{
namespace
{
/// Slots, by their number of packets.
using Histogram = std::map<double, double>;

Histogram
CountPackets(const MeasuredHarvest& harvest, uint64_t slots)
{
    Histogram histogram;
    double carried = 1e-9; // so that rounding cannot turn an exact 4 packets into 3
    for (uint64_t slot = 0; slot < slots;)
    {
        MeasuredHarvest::Stretch stretch = harvest.GetStretch(slot);
        uint64_t length = std::min(stretch.slots, slots - slot);
        slot += length;
        // Fractions carry over, so each slot brings the whole part or one more.
        double whole = std::floor(stretch.packetsPerSlot);
        double extra = 0;
        carried = std::modf(carried + length * (stretch.packetsPerSlot - whole), &extra);
        for (auto [packets, count] : {std::pair{whole, length - extra}, {whole + 1, extra}})
        {
            if (count > 0 && !stretch.missing)
            {
                histogram[packets] += count;
            }
        }
    }
    return histogram;
}

double
LogLikelihood(const Histogram& histogram, double mean, double minimum)
{
    double rate = mean - minimum;
    double sum = 0;
    for (auto [packets, slots] : histogram)
    {
        double x = packets - minimum;
        sum += slots * ((x > 0 ? x * std::log(rate) : 0) - rate - std::lgamma(x + 1));
    }
    return sum;
}
} // namespace

HarvestFit
HarvestFit::Of(const MeasuredHarvest& harvest, uint64_t slots)
{
    Histogram histogram = CountPackets(harvest, slots);
    if (histogram.empty())
    {
        Fail(harvest.GetSeries().source,
             ": no value in the window; change --solarStart or --windowSeconds");
    }
    HarvestFit fit;
    fit.least = histogram.begin()->first;
    double excess = 0;
    for (auto [packets, count] : histogram)
    {
        fit.slots += count;
        excess += count * (packets - fit.least);
    }
    fit.mean = fit.least + excess / fit.slots;
    for (auto [packets, count] : histogram)
    {
        fit.variance += count * std::pow(packets - fit.mean, 2) / fit.slots;
    }
    // Whatever the minimum, the best mean is the sample's. Bisect on the slope of the likelihood.
    for (double high = std::min(fit.least, 1e15); fit.minimum < high;)
    {
        double middle = std::floor((fit.minimum + high) / 2);
        bool rises = LogLikelihood(histogram, fit.mean, middle + 1) >
                     LogLikelihood(histogram, fit.mean, middle);
        fit.minimum = rises ? middle + 1 : fit.minimum;
        high = rises ? high : middle;
    }
    fit.transformedLogLikelihood = LogLikelihood(histogram, fit.mean, fit.minimum);
    fit.poissonLogLikelihood = LogLikelihood(histogram, fit.mean, 0);
    return fit;
}

double
StepAutocorrelation(const IrradianceSeries& series, double fromSeconds, double untilSeconds)
{
    auto first = series.values.begin() + series.StepAt(fromSeconds);
    auto last = series.values.begin() + series.StepAt(untilSeconds - series.stepSeconds / 1000) + 1;
    double count = 0;
    double mean = 0;
    for (auto value = first; value < last; ++value)
    {
        mean += std::isnan(*value) ? 0 : (*value - mean) / ++count;
    }
    double squares = 0;
    double products = 0;
    double before = 0;
    for (auto value = first; value < last; ++value)
    {
        double deviation = std::isnan(*value) ? 0 : *value - mean;
        squares += deviation * deviation;
        products += deviation * before;
        before = deviation;
    }
    return squares > 0 ? products / squares : NAN;
}
} // namespace ns3::crn
