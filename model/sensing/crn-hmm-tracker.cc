// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-hmm-tracker.h"

#include <algorithm>
#include <numeric>

namespace ns3::crn
{
namespace
{
using Table = HmmTracker::Table;

constexpr uint64_t REFIT_SLOTS = 16;

// Weights of the priors, in slots' worth of observations.
constexpr double GUESS_WEIGHT = 4;
constexpr double POOL_WEIGHT = 16;
constexpr double CHAIN_WEIGHT = 4;

/// Every slot counts this much as idle, or liars who pin the belief at busy would never be tested.
constexpr double IDLE_FLOOR = 0.01;

/// An SU is released where its G statistic against the anchor passes both of these.
constexpr double RELEASE_STATISTIC = 40;
constexpr double RELEASE_OVER_MEDIAN = 5;

double
Total(const Table& counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

Table
Estimate(const Table& counts, const Table& prior, double weight)
{
    Table probabilities;
    double scale = 1 / (Total(counts) + weight);
    for (size_t symbol = 0; symbol < counts.size(); ++symbol)
    {
        probabilities[symbol] = (counts[symbol] + weight * prior[symbol]) * scale;
    }
    return probabilities;
}

double
Estimate(const double (&counts)[2], double prior, double weight)
{
    return (counts[1] + weight * prior) / (counts[0] + counts[1] + weight);
}

double
GStatistic(const Table& counts, const Table& expected)
{
    double total = Total(counts);
    double sum = 0;
    for (size_t symbol = 0; symbol < counts.size(); ++symbol)
    {
        if (counts[symbol] > 1e-9)
        {
            sum +=
                2 * counts[symbol] * std::log(counts[symbol] / (total * expected[symbol] + 1e-12));
        }
    }
    return sum;
}
} // namespace

HmmTracker::HmmTracker(uint32_t sus,
                       const Table& noise,
                       const Table& guess,
                       uint32_t shift,
                       double memory)
    : m_noise(noise),
      m_guess(guess),
      m_shift(shift),
      m_memory(memory),
      m_sensors(sus)
{
    Refit();
}

Verdict
HmmTracker::Update(const Reports& reports)
{
    uint64_t gap = m_lastSlot ? reports.slot - *m_lastSlot : 0;
    m_lastSlot = reports.slot;
    double before = m_idle;
    double prior = m_chain.Predict(before, gap);
    if (reports.count == 0)
    {
        Verdict silent;
        silent.posteriorIdle = static_cast<float>(m_idle = prior);
        return silent;
    }

    double logRatio = 0;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (int16_t value = reports.values[su]; value != NO_REPORT)
        {
            logRatio += m_sensors[su].logRatio[value >> m_shift];
        }
    }
    double ratio = std::exp(std::clamp(logRatio, -50.0, 50.0));
    double scale = 1 / (prior + (1 - prior) * ratio);
    m_idle = prior * scale;
    double busy = (1 - prior) * ratio * scale;

    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (int16_t value = reports.values[su]; value != NO_REPORT)
        {
            m_sensors[su].idleCounts[value >> m_shift] += std::max(m_idle, IDLE_FLOOR);
            m_sensors[su].busyCounts[value >> m_shift] += busy;
        }
    }
    if (gap == 1)
    {
        m_transitions[0][0] += before * (1 - m_chain.idleToBusy) * scale;
        m_transitions[0][1] += before * m_chain.idleToBusy * ratio * scale;
        m_transitions[1][0] += (1 - before) * m_chain.busyToIdle * scale;
        m_transitions[1][1] += (1 - before) * (1 - m_chain.busyToIdle) * ratio * scale;
    }

    // Pf + 1 - Pd is least where the posterior is compared with the long-run share.
    bool declaredBusy = m_idle < std::clamp(m_chain.StationaryIdle(), 0.1, 0.9);
    m_decisions[0][declaredBusy] += m_idle;
    m_decisions[1][declaredBusy] += busy;
    Verdict verdict(declaredBusy, m_point);
    verdict.posteriorIdle = static_cast<float>(m_idle);

    if (++m_age % REFIT_SLOTS == 0)
    {
        // Early counts rest on poor parameters, so memory starts short.
        Forget(1 - REFIT_SLOTS / std::min(m_memory, 64 + m_age / 3.0));
        if (m_age % (4 * REFIT_SLOTS) == 0)
        {
            ReviewAnchors();
        }
        Refit();
    }
    return verdict;
}

void
HmmTracker::Forget(double kept)
{
    // Counts of what never happens would fade into slow denormal numbers.
    auto fade = [kept](auto& counts) {
        for (double& count : counts)
        {
            count = count * kept + 1e-30;
        }
    };
    for (SensorState& sensor : m_sensors)
    {
        fade(sensor.idleCounts);
        fade(sensor.busyCounts);
    }
    for (int state : {0, 1})
    {
        fade(m_transitions[state]);
        fade(m_decisions[state]);
    }
}

void
HmmTracker::ReviewAnchors()
{
    std::vector<double> statistics;
    statistics.reserve(m_sensors.size());
    for (const SensorState& sensor : m_sensors)
    {
        statistics.push_back(GStatistic(sensor.idleCounts, m_noise));
    }
    std::vector<double> sorted = statistics;
    auto median = sorted.begin() + sorted.size() / 2;
    std::nth_element(sorted.begin(), median, sorted.end());
    double limit = std::max(RELEASE_STATISTIC, RELEASE_OVER_MEDIAN * *median);
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        // The lower limit for the way back stops an SU from changing sides at every review.
        m_sensors[su].anchored = statistics[su] < (m_sensors[su].anchored ? limit : limit / 2);
    }
}

void
HmmTracker::Refit()
{
    Table pool{};
    for (const SensorState& sensor : m_sensors)
    {
        for (size_t symbol = 0; sensor.anchored && symbol < MAX_SYMBOLS; ++symbol)
        {
            pool[symbol] += sensor.busyCounts[symbol];
        }
    }
    pool = Estimate(pool, m_guess, GUESS_WEIGHT * m_sensors.size());

    for (SensorState& sensor : m_sensors)
    {
        Table idle = m_noise;
        Table busy = Estimate(sensor.busyCounts, pool, POOL_WEIGHT);
        if (!sensor.anchored)
        {
            // Both start from the SU's overall distribution, so that it says nothing until shown
            // to.
            Table overall;
            std::transform(sensor.idleCounts.begin(),
                           sensor.idleCounts.end(),
                           sensor.busyCounts.begin(),
                           overall.begin(),
                           std::plus());
            overall = Estimate(overall, m_noise, 1);
            idle = Estimate(sensor.idleCounts, overall, POOL_WEIGHT);
            busy = Estimate(sensor.busyCounts, overall, POOL_WEIGHT);
        }
        for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
        {
            sensor.logRatio[symbol] =
                m_noise[symbol] > 0 ? std::log(busy[symbol] / idle[symbol]) : 0;
        }
    }

    const MarkovChain first;
    m_chain = {Estimate(m_transitions[0], first.idleToBusy, CHAIN_WEIGHT),
               1 - Estimate(m_transitions[1], 1 - first.busyToIdle, CHAIN_WEIGHT)};
    m_point = {Estimate(m_decisions[1], FIRST_POINT.pd, CHAIN_WEIGHT),
               Estimate(m_decisions[0], FIRST_POINT.pf, CHAIN_WEIGHT)};
}
} // namespace ns3::crn
