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

bool
FitsNoMixture(const SymbolTable& counts, const SymbolTable& noise, const SymbolTable& busy)
{
    double total = std::accumulate(counts.begin(), counts.end(), 1e-9);
    double seen = 0;
    double most = 1e-12;
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        seen += symbol * (counts[symbol] / total - noise[symbol]);
        most += symbol * (busy[symbol] - noise[symbol]);
    }
    double share = std::clamp(seen / most, 1 / (total + 2), 1 - 1 / (total + 2));
    SymbolTable mixture;
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        mixture[symbol] = noise[symbol] + share * (busy[symbol] - noise[symbol]);
    }
    return GStatistic(counts, mixture) >= LEAST_STATISTIC / 2;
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
        double mean = 0;
        double square = 0;
        for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
        {
            mean += symbol * m_noise[su][symbol];
            square += symbol * symbol * m_noise[su][symbol];
        }
        margins[su] =
            m_sensors[su].mean - mean - least * std::sqrt((square - mean * mean) / margins.size());
    }
    return Median(margins) > 0;
}

bool
LiarScreen::Review(double kept)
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

    double limit = std::max(LEAST_STATISTIC, TIMES_THE_MEDIAN * Median(statistics));

    bool found = false;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        // The lower limit for the way back stops an SU from changing sides at every review.
        bool& suspect = m_sensors[su].suspect;
        if (!suspect && statistics[su] >= limit)
        {
            NS_LOG_INFO("suspects SU " << su + 1 << ": G is " << statistics[su] << ", over "
                                       << limit);
            found = true;
        }
        suspect = statistics[su] >= (suspect ? limit / 2 : limit);
    }
    return found;
}
} // namespace ns3::crn
