// SPDX-License-Identifier: GPL-2.0-only

#include "crn-pair-table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
namespace
{
/// Calls `visit` with each pair's offset in the terms and copies of its two mixes.
template <size_t LEVELS, typename Visit>
void
ForEachPair(const PairTable& table, const int16_t* reports, Visit visit)
{
    std::array<float, LEVELS> left;
    std::array<float, LEVELS> right;
    std::copy_n(table.Mix(0, reports[0]), LEVELS, right.begin());
    for (uint32_t pair = 0, sensor = table.sensors > 1; pair < table.pairs; ++pair, ++sensor)
    {
        left = right;
        std::copy_n(table.Mix(sensor, reports[sensor]), LEVELS, right.begin());
        visit(pair * LEVELS * LEVELS, left, right);
    }
}

template <size_t LEVELS>
double
Sum(const PairTable& table, const int16_t* reports)
{
    std::array<float, LEVELS> sums{};
    const float* terms = table.terms.data();
    ForEachPair<LEVELS>(table, reports, [&](size_t offset, auto left, auto right) {
        std::array<float, LEVELS> row{};
#pragma GCC unroll 4
        for (size_t a = 0; a < LEVELS; ++a)
        {
#pragma GCC unroll 4
            for (size_t b = 0; b < LEVELS; ++b)
            {
                row[b] += left[a] * terms[offset + a * LEVELS + b];
            }
        }
#pragma GCC unroll 4
        for (size_t b = 0; b < LEVELS; ++b)
        {
            sums[b] += row[b] * right[b];
        }
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

template <size_t LEVELS>
void
Spread(const PairTable& table, const int16_t* reports, float factor, float* gradient)
{
    ForEachPair<LEVELS>(table, reports, [=](size_t offset, auto left, auto right) {
#pragma GCC unroll 16
        for (size_t i = 0; i < LEVELS * LEVELS; ++i)
        {
            gradient[offset + i] += factor * left[i / LEVELS] * right[i % LEVELS];
        }
    });
}
} // namespace

PairTable::PairTable(uint32_t sensorCount, uint32_t reportBits)
    : sensors(sensorCount),
      bits(reportBits),
      pairs(std::max(sensors - 1, 1U)),
      levels(bits == 1 ? 2 : 4),
      fill(sensors * levels),
      terms(pairs * levels * levels)
{
    int highest = (1 << bits) - 1;
    for (int report = 0; report <= highest; ++report)
    {
        for (uint32_t level = 0; level < levels; ++level)
        {
            double distance = std::abs(report * (levels - 1.0) / highest - level);
            mixes.push_back(std::max(0.0, 1 - distance));
        }
    }
}

const float*
PairTable::Mix(uint32_t sensor, int16_t report) const
{
    return report < 0 ? &fill[sensor * levels]
                      : &mixes[std::min<int>(report, (1 << bits) - 1) * levels];
}

double
PairTable::Logit(const int16_t* reports) const
{
    return levels == 2 ? Sum<2>(*this, reports) : Sum<4>(*this, reports);
}

void
PairTable::AddGradient(const int16_t* reports, float factor, Perceptron::Values& gradient) const
{
    (levels == 2 ? Spread<2> : Spread<4>)(*this, reports, factor, gradient.data());
}
} // namespace ns3::crn
