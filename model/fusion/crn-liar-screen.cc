// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-liar-screen.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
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
} // namespace

LiarScreen::LiarScreen(uint32_t sus, const SymbolTable& noise)
    : m_noise(noise),
      m_sensors(sus)
{
}

void
LiarScreen::Observe(const std::vector<int16_t>& symbols)
{
    auto excess = [&](size_t su) {
        return m_sensors[su].suspect ? 0 : symbols[su] - m_sensors[su].mean;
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
    double mean = 0;
    double square = 0;
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        mean += symbol * m_noise[symbol];
        square += symbol * symbol * m_noise[symbol];
    }
    std::vector<double> means(m_sensors.size());
    std::transform(m_sensors.begin(), m_sensors.end(), means.begin(), [](auto& sensor) {
        return sensor.mean;
    });
    double chance = 4 / std::sqrt(std::min(m_slots, 2 * MEAN_SLOTS));
    return Median(means) - mean >
           (LEAST_SIGNAL + chance) * std::sqrt((square - mean * mean) / means.size());
}

bool
LiarScreen::ContainsNoise(const SymbolTable& counts) const
{
    double expected = 0;
    double seen = 0;
    for (size_t symbol = 0; expected < 0.4; ++symbol)
    {
        expected += m_noise[symbol];
        seen += counts[symbol];
    }
    return seen >= LEAST_NOISE * expected * std::accumulate(counts.begin(), counts.end(), 0.0);
}

bool
LiarScreen::Review(double kept)
{
    // Where the others see nothing, the one SU near the primary user must not be taken for a liar.
    bool contradictable = MajoritySeesSignal();
    std::vector<double> statistics;
    statistics.reserve(m_sensors.size());
    for (SensorState& sensor : m_sensors)
    {
        bool excused = !contradictable && !sensor.suspect && ContainsNoise(sensor.quietCounts);
        statistics.push_back(excused ? 0 : GStatistic(sensor.quietCounts, m_noise));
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
        found = found || (!suspect && statistics[su] >= limit);
        suspect = statistics[su] >= (suspect ? limit / 2 : limit);
    }
    return found;
}
} // namespace ns3::crn
