// SPDX-License-Identifier: GPL-2.0-only

#include "crn-liar-screen.h"

#include "ns3/log.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
NS_LOG_COMPONENT_DEFINE("CrnLiarScreen");

namespace
{
// An SU is suspected where its G statistic against noise passes both of these.
constexpr double LEAST_STATISTIC = 40;
constexpr double TIMES_THE_MEDIAN = 4;

constexpr double MEAN_SLOTS = 500;

/// The SUs' summed excess over noise, in standard deviations, from which they can contradict one.
constexpr double LEAST_SIGNAL = 0.25;

/// An honest SU reports low values in at least this share of the slots in which noise would.
constexpr double LEAST_NOISE = 0.3;

double
Median(std::vector<double> values)
{
    auto middle = values.begin() + values.size() / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

bool
ContainsNoise(const SymbolTable& counts, const SymbolTable& noise)
{
    double expected = 0;
    double seen = 0;
    for (size_t symbol = 0; expected < 0.4; ++symbol)
    {
        expected += noise[symbol];
        seen += counts[symbol];
    }
    return seen >= LEAST_NOISE * expected * std::accumulate(counts.begin(), counts.end(), 0.0);
}
} // namespace

double
GStatistic(const SymbolTable& counts, const SymbolTable& expected)
{
    double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    double sum = 0;
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        if (counts[symbol] > 0)
        {
            sum += 2 * counts[symbol] * std::log(counts[symbol] / (total * expected[symbol]));
        }
    }
    return sum;
}

std::pair<double, double>
GetMoments(const SymbolTable& probabilities)
{
    double mean = 0;
    double square = 0;
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        mean += symbol * probabilities[symbol];
        square += symbol * symbol * probabilities[symbol];
    }
    return {mean, std::max(0.0, square - mean * mean)};
}

LiarScreen::LiarScreen(std::vector<SymbolTable> noise)
    : m_noise(std::move(noise)),
      m_sensors(m_noise.size())
{
}

void
LiarScreen::Observe(const std::vector<int16_t>& symbols)
{
    // Bounded, so that a few loud liars do not outweigh a majority.
    auto excess = [&](size_t su) {
        return m_sensors[su].suspect ? 0 : std::clamp(symbols[su] - m_sensors[su].mean, -1.0, 1.0);
    };
    double total = 0;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        total += symbols[su] == NO_REPORT ? 0 : excess(su);
    }
    double step = 1 / std::min(++m_slots, MEAN_SLOTS);
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (SensorState& sensor = m_sensors[su]; symbols[su] != NO_REPORT)
        {
            sensor.quietCounts[symbols[su]] += total < excess(su);
            sensor.mean += step * (symbols[su] + 1e-30 - sensor.mean); // never denormal
        }
    }
}

bool
LiarScreen::MajoritySeesSignal() const
{
    double least = LEAST_SIGNAL + 4 / std::sqrt(std::min(m_slots, 2 * MEAN_SLOTS));
    std::vector<double> margins(m_sensors.size());
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        const auto [mean, variance] = GetMoments(m_noise[su]);
        margins[su] = m_sensors[su].mean - mean - least * std::sqrt(variance / margins.size());
    }
    return Median(margins) > 0;
}

bool
LiarScreen::Review(double kept, const std::vector<bool>& known)
{
    // Where the others see nothing, the one SU near the primary user must not be taken for a liar.
    bool contradictable = MajoritySeesSignal();
    std::vector<double> statistics;
    statistics.reserve(m_sensors.size());
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        SensorState& sensor = m_sensors[su];
        bool excused =
            !contradictable && !sensor.suspect && ContainsNoise(sensor.quietCounts, m_noise[su]);
        statistics.push_back(excused ? 0 : GStatistic(sensor.quietCounts, m_noise[su]));
        for (double& count : sensor.quietCounts)
        {
            count = count > 1e-9 ? count * kept : 0;
        }
    }

    // Among all SUs, the largest minority would make the median the largest honest statistic.
    std::vector<bool> suspects = known;
    suspects.resize(m_sensors.size());
    size_t count = std::count(suspects.begin(), suspects.end(), true);
    std::vector<double> trusted;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (!suspects[su] && !m_sensors[su].suspect)
        {
            trusted.push_back(statistics[su]);
        }
    }
    const double limit =
        std::max(LEAST_STATISTIC, trusted.empty() ? 0 : TIMES_THE_MEDIAN * Median(trusted));

    std::vector<size_t> worstFirst(m_sensors.size());
    std::iota(worstFirst.begin(), worstFirst.end(), 0);
    std::stable_sort(worstFirst.begin(), worstFirst.end(), [&](size_t a, size_t b) {
        return statistics[a] > statistics[b];
    });
    for (size_t su : worstFirst)
    {
        // The lower limit for the way back stops an SU from changing sides at every review.
        if (!suspects[su] && 2 * (count + 1) < suspects.size() &&
            statistics[su] >= (m_sensors[su].suspect ? limit / 2 : limit))
        {
            suspects[su] = true;
            ++count;
        }
    }

    bool found = false;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (suspects[su] && !m_sensors[su].suspect)
        {
            NS_LOG_INFO("suspects SU " << su + 1 << ": G is " << statistics[su]
                                       << ", and its limit " << limit);
            found = true;
        }
        m_sensors[su].suspect = suspects[su];
    }
    return found;
}
} // namespace ns3::crn
