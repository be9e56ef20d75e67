// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-hmm-tracker.h"

#include <algorithm>
#include <numeric>

namespace ns3::crn
{
namespace
{
constexpr uint64_t REFIT_SLOTS = 16;
constexpr uint64_t SCREEN_SLOTS = 64;

// Weights of the priors, in slots' worth of observations.
constexpr double GUESS_WEIGHT = 4;
constexpr double POOL_WEIGHT = 16;
constexpr double POINT_WEIGHT = 4;

// A primary user that never shows could be absent, or too faint to tell from noise. Keeping the
// summed chi-square divergence of busy from idle above this floor settles on absent.
constexpr double FAINTEST = 0.25;
constexpr double SHARPENING = -0.02;

double
Total(const SymbolTable& counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

SymbolTable
Estimate(const SymbolTable& counts, const SymbolTable& prior, double weight)
{
    SymbolTable probabilities;
    double scale = 1 / (Total(counts) + weight);
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        probabilities[symbol] = (counts[symbol] + weight * prior[symbol]) * scale;
    }
    return probabilities;
}

double
EstimateShare(const double (&counts)[2], double prior)
{
    return (counts[1] + POINT_WEIGHT * prior) / (counts[0] + counts[1] + POINT_WEIGHT);
}
} // namespace

HmmTracker::HmmTracker(uint32_t sus,
                       const SymbolTable& noise,
                       const SymbolTable& guess,
                       double memory)
    : m_noise(noise),
      m_guess(guess),
      m_memory(memory),
      m_sensors(sus),
      m_screen(sus, noise)
{
    Refit();
}

Verdict
HmmTracker::Update(const Reports& symbols)
{
    double prior = m_chain.Predict(m_lastSlot ? symbols.slot - *m_lastSlot : 0);
    m_lastSlot = symbols.slot;
    if (symbols.count == 0)
    {
        Verdict silent;
        silent.posteriorIdle = static_cast<float>(prior);
        return silent;
    }

    double logRatio = 0;
    double dilutionSlope = 0;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (int16_t symbol = symbols.values[su]; symbol != NO_REPORT)
        {
            logRatio += m_sensors[su].logRatio[symbol];
            dilutionSlope += m_sensors[su].dilutionSlope[symbol];
        }
    }
    double idle =
        m_chain.Observe(std::exp(std::clamp(logRatio, -50.0, 50.0)), m_faint ? 0 : dilutionSlope);
    double busy = 1 - idle;

    // Pf + 1 - Pd is least where the posterior is compared with the long-run share.
    Verdict verdict(idle < std::clamp(m_chain.GetChain().StationaryIdle(), 0.1, 0.9), m_point);
    verdict.posteriorIdle = static_cast<float>(idle);

    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (int16_t symbol = symbols.values[su]; symbol != NO_REPORT)
        {
            m_sensors[su].idleCounts[symbol] += idle;
            m_sensors[su].busyCounts[symbol] += busy;
        }
    }
    m_decisions[0][verdict.busy] += idle;
    m_decisions[1][verdict.busy] += busy;
    m_busySquares += busy * busy;
    m_screen.Observe(symbols.values);
    if (++m_age % REFIT_SLOTS == 0)
    {
        Learn();
    }
    return verdict;
}

void
HmmTracker::Learn()
{
    if (m_age % SCREEN_SLOTS == 0 && m_screen.Review(1 - SCREEN_SLOTS / m_memory))
    {
        // What was learned rests on the new suspect's reports.
        m_chain = {};
        m_age = 0;
    }
    // Early counts rest on poor parameters, so memory starts short.
    double kept = 1 - REFIT_SLOTS / std::min(m_memory, 64 + m_age / 3.0);
    double dilution = m_chain.Refit(kept);
    Fade(kept, m_faint ? SHARPENING : dilution);
    Refit();
}

void
HmmTracker::Fade(double kept, double dilution)
{
    // The floor stops the counts of what never happens from fading into slow denormal numbers.
    auto fade = [kept](double& count) { count = count * kept + 1e-30; };
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        SensorState& sensor = m_sensors[su];
        double share = m_screen.Suspects(su) ? 0 : dilution;
        double total = Total(sensor.busyCounts);
        for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
        {
            double& count = sensor.busyCounts[symbol];
            count = std::max(count / 2, count + share * (total * m_noise[symbol] - count));
            fade(count);
            fade(sensor.idleCounts[symbol]);
        }
    }
    for (auto& counts : m_decisions)
    {
        std::for_each(std::begin(counts), std::end(counts), fade);
    }
    fade(m_busySquares *= kept);
}

double
HmmTracker::GetPoolWeight(const SymbolTable& pool) const
{
    // James and Stein's shrinkage: the share of the SUs' scatter that chance alone would give.
    double scatter = 1e-9;
    double degrees = 0;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        const SymbolTable& counts = m_sensors[su].busyCounts;
        double total = Total(counts) + 1e-9;
        for (size_t symbol = 0;
             !m_screen.Suspects(su) && symbol < MAX_SYMBOLS && m_noise[symbol] > 0;
             ++symbol)
        {
            double expected = total * pool[symbol];
            scatter += (counts[symbol] - expected) * (counts[symbol] - expected) / expected;
            degrees += 1 - pool[symbol];
        }
    }
    double busySlots = m_decisions[1][0] + m_decisions[1][1] + 1e-9;
    double share = std::min(0.95, degrees * m_busySquares / busySlots / scatter);
    return POOL_WEIGHT + busySlots * share / (1 - share);
}

void
HmmTracker::Refit()
{
    SymbolTable pool{};
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        for (size_t symbol = 0; !m_screen.Suspects(su) && symbol < MAX_SYMBOLS; ++symbol)
        {
            pool[symbol] += m_sensors[su].busyCounts[symbol];
        }
    }
    pool = Estimate(pool, m_guess, GUESS_WEIGHT * m_sensors.size());
    const double poolWeight = GetPoolWeight(pool);
    double divergence = 0;

    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        SensorState& sensor = m_sensors[su];
        bool suspect = m_screen.Suspects(su);
        SymbolTable idle = m_noise;
        SymbolTable busy = Estimate(sensor.busyCounts, pool, poolWeight);
        if (suspect)
        {
            // Both start from the SU's overall distribution, so that it says nothing until shown
            // to.
            SymbolTable overall;
            std::transform(sensor.idleCounts.begin(),
                           sensor.idleCounts.end(),
                           sensor.busyCounts.begin(),
                           overall.begin(),
                           std::plus<>());
            overall = Estimate(overall, m_noise, 1);
            idle = Estimate(sensor.idleCounts, overall, GUESS_WEIGHT);
            busy = Estimate(sensor.busyCounts, overall, GUESS_WEIGHT);
        }
        for (size_t symbol = 0; symbol < MAX_SYMBOLS && m_noise[symbol] > 0; ++symbol)
        {
            double inverse = idle[symbol] / busy[symbol];
            divergence += (busy[symbol] - idle[symbol]) * (1 - inverse);
            sensor.logRatio[symbol] = -std::log(inverse);
            sensor.dilutionSlope[symbol] = suspect ? 0 : inverse - 1;
        }
    }
    m_faint = divergence < FAINTEST;
    m_point = {EstimateShare(m_decisions[1], FIRST_POINT.pd),
               EstimateShare(m_decisions[0], FIRST_POINT.pf)};
}
} // namespace ns3::crn
