// SPDX-License-Identifier: GPL-2.0-only

#include "crn-share-screen.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
namespace
{
constexpr double MOST_STATISTIC = 24; ///< G, against the mixture that fits best
constexpr double MOST_DEVIATIONS = 3;

/// The lower limits for the way back stop an SU from changing sides at every review.
constexpr double WAY_BACK = 0.5;

using Shares = std::optional<std::pair<double, double>>;

SymbolTable
Mix(const SymbolTable& first, const SymbolTable& second, double shareOfSecond)
{
    SymbolTable mixture;
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        mixture[symbol] = first[symbol] + shareOfSecond * (second[symbol] - first[symbol]);
    }
    return mixture;
}

/// The share in most ranges. A constant liar fits 0 or 1, so ties go to the one nearest a half.
double
GetCommonShare(const std::vector<Shares>& ranges)
{
    std::vector<std::pair<double, bool>> edges; // true where a range ends
    for (const Shares& range : ranges)
    {
        if (range)
        {
            edges.emplace_back(range->first, false);
            edges.emplace_back(range->second, true);
        }
    }
    std::sort(edges.begin(), edges.end());
    double common = 0.5;
    double best = 0;
    int open = 0;
    for (size_t i = 0; i + 1 < edges.size(); ++i)
    {
        open += edges[i].second ? -1 : 1;
        double share = (edges[i].first + edges[i + 1].first) / 2;
        if (double support = open - std::abs(share - 0.5); support > best)
        {
            best = support;
            common = share;
        }
    }
    return common;
}
} // namespace

ShareScreen::ShareScreen(const std::vector<SymbolTable>& noise,
                         const std::vector<SymbolTable>& busy)
    : m_misfits(busy.size()),
      m_mostFit(!busy.empty())
{
    for (size_t su = 0; su < busy.size(); ++su)
    {
        m_sensors.push_back({noise[su], busy[su]});
    }
}

void
ShareScreen::Observe(const std::vector<int16_t>& symbols)
{
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (symbols[su] != NO_REPORT)
        {
            ++m_sensors[su].counts[symbols[su]];
        }
    }
}

Shares
ShareScreen::GetShares(const SensorState& sensor, bool misfit)
{
    const auto& [noise, busy, counts] = sensor;
    const double total = std::accumulate(counts.begin(), counts.end(), 1e-9);
    double seen = 0;
    double most = 1e-12;
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        seen += symbol * (counts[symbol] / total - noise[symbol]);
        most += symbol * (busy[symbol] - noise[symbol]);
    }
    const double share = std::clamp(seen / most, 1 / (total + 2), 1 - 1 / (total + 2));
    const SymbolTable mixture = Mix(noise, busy, share);
    const double variance = GetMoments(mixture).second;
    const double slack = misfit ? WAY_BACK : 1;
    if (GStatistic(counts, mixture) >= slack * MOST_STATISTIC)
    {
        return {};
    }
    const double margin = MOST_DEVIATIONS * std::sqrt(slack * variance / total) / std::abs(most);
    return std::pair{std::max(0.0, share - margin), std::min(1.0, share + margin)};
}

void
ShareScreen::Review(double kept)
{
    std::vector<Shares> ranges(m_sensors.size());
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        ranges[su] = GetShares(m_sensors[su], m_misfits[su]);
    }
    m_share = GetCommonShare(ranges);
    size_t misfits = 0;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        const Shares& range = ranges[su];
        m_misfits[su] = !range || m_share < range->first || m_share > range->second;
        misfits += m_misfits[su];
        for (double& count : m_sensors[su].counts)
        {
            count = count > 1e-9 ? count * kept : 0;
        }
    }
    m_mostFit = 2 * misfits < m_sensors.size();
}

std::pair<SymbolTable, SymbolTable>
ShareScreen::Explain(size_t su, double mostHonest) const
{
    const auto& [noise, busy, counts] = m_sensors[su];
    const SymbolTable mixture = Mix(noise, busy, m_share);
    const double total = std::accumulate(counts.begin(), counts.end(), 1.0);
    double honest = mostHonest;
    SymbolTable seen; // with one honest report added, so that no symbol is impossible
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        seen[symbol] = (counts[symbol] + mixture[symbol]) / total;
        honest = mixture[symbol] > 0 ? std::min(honest, seen[symbol] / mixture[symbol]) : honest;
    }
    std::pair<SymbolTable, SymbolTable> tables;
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; ++symbol)
    {
        double lies = std::max(seen[symbol] - honest * mixture[symbol], 1e-12);
        tables.first[symbol] = lies + honest * noise[symbol];
        tables.second[symbol] = lies + honest * busy[symbol];
    }
    return tables;
}
} // namespace ns3::crn
