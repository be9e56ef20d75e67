// SPDX-License-Identifier: GPL-2.0-only

#include "crn-hmm-tracker.h"

#include "ns3/log.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace ns3::crn
{
NS_LOG_COMPONENT_DEFINE("CrnHmmFusion");

namespace
{
constexpr uint64_t REFIT_SLOTS = 16;
constexpr uint64_t SCREEN_SLOTS = 64;

// Weights of the priors, in slots' worth of observations.
constexpr double GUESS_WEIGHT = 4;
constexpr double POOL_WEIGHT = 16;

// The learned filter starts this far behind the nominal one, in nats, and leads by no more.
constexpr double LARGEST_LEAD = 12;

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
GetRatio(double logRatio)
{
    return std::exp(std::clamp(logRatio, -50.0, 50.0));
}

/// The log-likelihood of a slot's reports, over that on an idle channel.
double
GetLogEvidence(const HmmTracker::Belief& belief, double logRatio)
{
    return std::log(belief.prior / belief.posterior) + std::max(0.0, logRatio - 50);
}

std::vector<SymbolTable>
ListNoiseBySu(const std::vector<HmmTracker::Kind>& kinds)
{
    std::vector<SymbolTable> noise;
    for (const auto& kind : kinds)
    {
        for (size_t su : kind.sus)
        {
            noise.resize(std::max(noise.size(), su + 1));
            noise[su] = kind.noise;
        }
    }
    return noise;
}
} // namespace

HmmTracker::HmmTracker(const std::vector<Kind>& kinds,
                       const std::vector<SymbolTable>& nominal,
                       double memory)
    : m_kinds(kinds),
      m_memory(memory),
      m_screen(ListNoiseBySu(kinds)),
      m_shareScreen(ListNoiseBySu(kinds), nominal),
      m_inversionScreen(m_screen.GetSus()),
      m_sensors(m_screen.GetSus()),
      m_knowsSnrs(!nominal.empty()),
      m_learnedLead(-LARGEST_LEAD),
      m_leadOverNoise(-LARGEST_LEAD)
{
    for (size_t su = 0; su < nominal.size(); ++su)
    {
        m_sensors[su].nominalBusy = nominal[su];
    }
    Refit();
}

HmmTracker::Belief
HmmTracker::Update(const Reports& symbols)
{
    auto predict = [gap = m_lastSlot ? symbols.slot - *m_lastSlot : 0](ChainLearner& chain) {
        double prior = chain.Predict(gap);
        return Belief{chain.GetChain().StationaryIdle(), prior, prior};
    };
    Belief learned = predict(m_chain);
    Belief nominal = m_knowsSnrs ? predict(m_nominalChain) : learned;
    m_lastSlot = symbols.slot;
    if (symbols.count == 0)
    {
        return PrefersLearned() ? learned : nominal;
    }

    double nominalLogRatio = 0;
    double logIdleOverNominal = 0;
    double logRatio = 0;
    double dilutionSlope = 0;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (int16_t symbol = symbols.values[su]; symbol != NO_REPORT)
        {
            logRatio += m_sensors[su].logRatio[symbol];
            dilutionSlope += m_sensors[su].dilutionSlope[symbol];
            nominalLogRatio += m_sensors[su].nominalLogRatio[symbol];
            logIdleOverNominal += m_sensors[su].logIdleOverNominal[symbol];
        }
    }
    learned.posterior = m_chain.Observe(GetRatio(logRatio), m_faint ? 0 : dilutionSlope);
    if (m_knowsSnrs)
    {
        nominal.posterior = m_nominalChain.Observe(GetRatio(nominalLogRatio), 0);
        auto add = [](double& lead, double gain) {
            lead = std::clamp(lead + gain, -LARGEST_LEAD, LARGEST_LEAD);
        };
        double evidence = logIdleOverNominal + GetLogEvidence(learned, logRatio);
        add(m_leadOverNoise, evidence);
        add(m_learnedLead, evidence - GetLogEvidence(nominal, nominalLogRatio));
    }

    double idle = learned.posterior;
    double busy = 1 - idle;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (int16_t symbol = symbols.values[su]; symbol != NO_REPORT)
        {
            m_sensors[su].idleCounts[symbol] += idle;
            m_sensors[su].busyCounts[symbol] += busy;
        }
    }
    m_busySlots += busy;
    m_busySquares += busy * busy;
    m_screen.Observe(symbols.values);
    m_shareScreen.Observe(symbols.values);
    m_inversionScreen.Observe(symbols.values);
    if (++m_age % REFIT_SLOTS == 0)
    {
        Learn();
    }
    return PrefersLearned() ? learned : nominal;
}

bool
HmmTracker::PrefersLearned() const
{
    return !m_shareScreen.MostFit() || std::min(m_learnedLead, m_leadOverNoise) >= 0;
}

bool
HmmTracker::ReviewSuspects()
{
    const double kept = 1 - SCREEN_SLOTS / m_memory;
    m_shareScreen.Review(kept);
    std::vector<bool> liars =
        m_shareScreen.MostFit() ? m_shareScreen.GetMisfits() : std::vector<bool>(m_sensors.size());
    m_inversionScreen.Review(kept, liars);
    return m_screen.Review(kept, liars);
}

void
HmmTracker::Learn()
{
    if (m_age % SCREEN_SLOTS == 0 && ReviewSuspects())
    {
        // What was learned rests on the new suspect's reports.
        NS_LOG_INFO("slot " << *m_lastSlot << ": a new suspect, so the chain is learned again");
        m_chain = m_nominalChain = ChainLearner();
        m_age = 0;
    }
    // Early counts rest on poor parameters, so memory starts short.
    double kept = 1 - REFIT_SLOTS / std::min(m_memory, 64 + m_age / 3.0);
    m_nominalChain.Refit(kept);
    double dilution = m_chain.Refit(kept);
    Fade(kept, m_faint ? SHARPENING : dilution);
    Refit();
    NS_LOG_DEBUG("slot " << *m_lastSlot << ": to busy " << m_chain.GetChain().idleToBusy
                         << ", to idle " << m_chain.GetChain().busyToIdle << ", lead "
                         << m_learnedLead);
}

void
HmmTracker::Fade(double kept, double dilution)
{
    // The floor stops the counts of what never happens from fading into slow denormal numbers.
    auto fade = [kept](double& count) { count = count * kept + 1e-30; };
    for (const Kind& kind : m_kinds)
    {
        for (size_t su : kind.sus)
        {
            SensorState& sensor = m_sensors[su];
            double share = m_screen.Suspects(su) ? 0 : dilution;
            double total = Total(sensor.busyCounts);
            for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
            {
                double& count = sensor.busyCounts[symbol];
                count = std::max(count / 2, count + share * (total * kind.noise[symbol] - count));
                fade(count);
                fade(sensor.idleCounts[symbol]);
            }
        }
    }
    fade(m_busySlots);
    fade(m_busySquares *= kept);
}

double
HmmTracker::GetPoolWeight(const Kind& kind, const SymbolTable& pool) const
{
    // James and Stein's shrinkage: the share of the SUs' scatter that chance alone would give.
    double scatter = 1e-9;
    double degrees = 0;
    for (size_t su : kind.sus)
    {
        const SymbolTable& counts = m_sensors[su].busyCounts;
        double total = Total(counts) + 1e-9;
        for (size_t symbol = 0;
             !m_screen.Suspects(su) && symbol < MAX_SYMBOLS && kind.noise[symbol] > 0;
             ++symbol)
        {
            double expected = total * pool[symbol];
            scatter += (counts[symbol] - expected) * (counts[symbol] - expected) / expected;
            degrees += 1 - pool[symbol];
        }
    }
    double busySlots = m_busySlots + 1e-9;
    double share = std::min(0.95, degrees * m_busySquares / busySlots / scatter);
    return POOL_WEIGHT + busySlots * share / (1 - share);
}

void
HmmTracker::Refit()
{
    double divergence = 0;
    for (const Kind& kind : m_kinds)
    {
        divergence += Refit(kind);
    }
    m_faint = divergence < FAINTEST;
}

double
HmmTracker::Refit(const Kind& kind)
{
    SymbolTable pool{};
    for (size_t su : kind.sus)
    {
        for (size_t symbol = 0; !m_screen.Suspects(su) && symbol < MAX_SYMBOLS; ++symbol)
        {
            pool[symbol] += m_sensors[su].busyCounts[symbol];
        }
    }
    pool = Estimate(pool, kind.guess, GUESS_WEIGHT * kind.sus.size());
    const double poolWeight = GetPoolWeight(kind, pool);
    double divergence = 0;

    for (size_t su : kind.sus)
    {
        SensorState& sensor = m_sensors[su];
        bool suspect = m_screen.Suspects(su);
        SymbolTable idle = kind.noise;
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
            overall = Estimate(overall, kind.noise, 1);
            idle = Estimate(sensor.idleCounts, overall, GUESS_WEIGHT);
            busy = Estimate(sensor.busyCounts, overall, GUESS_WEIGHT);
        }
        for (size_t symbol = 0; symbol < MAX_SYMBOLS && kind.noise[symbol] > 0; ++symbol)
        {
            double inverse = idle[symbol] / busy[symbol];
            divergence += (busy[symbol] - idle[symbol]) * (1 - inverse);
            sensor.logRatio[symbol] = -std::log(inverse);
            sensor.dilutionSlope[symbol] = suspect ? 0 : inverse - 1;
        }
        if (m_knowsSnrs)
        {
            RefitNominal(su, kind.noise, idle);
        }
    }
    return divergence;
}

void
HmmTracker::RefitNominal(size_t su, const SymbolTable& noise, const SymbolTable& learnedIdle)
{
    SensorState& sensor = m_sensors[su];
    auto [idle, busy] = std::pair{noise, sensor.nominalBusy};
    if (bool inverts = m_inversionScreen.Inverts(su); inverts || m_shareScreen.GetMisfits()[su])
    {
        std::tie(idle, busy) = m_shareScreen.Explain(su, inverts ? 0 : 1);
    }
    for (size_t symbol = 0; symbol < MAX_SYMBOLS && noise[symbol] > 0; ++symbol)
    {
        sensor.nominalLogRatio[symbol] = std::log(busy[symbol] / idle[symbol]);
        sensor.logIdleOverNominal[symbol] = std::log(learnedIdle[symbol] / idle[symbol]);
    }
}
} // namespace ns3::crn
