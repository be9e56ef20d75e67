// SPDX-License-Identifier: GPL-2.0-only

#include "crn-partial-sum.h"

#include <algorithm>
#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <set>
#include <tuple>

namespace ns3::crn
{
namespace
{
constexpr size_t BINS = 512;

// A sum is convolved if it has this few terms, or all the sets that can arrive have this many.
constexpr double FEW_TERMS = 24;
constexpr double TERMS_IN_ALL = 1 << 17;

/// Votes of equal SUs are convolved up to this many: their sums are few, and their numbers cluster.
constexpr double MOST_EQUAL_VOTES = 1000;

constexpr size_t MOST_KEPT_COUNTS = 1 << 18;

/// Where a rising function passes 0, or the nearer end.
template <typename Rising>
double
FindZero(Rising rising, double low, double high)
{
    if (low >= high || rising(low) >= 0)
    {
        return low;
    }
    auto closeEnough = [span = high - low](double a, double b) { return b - a < 1e-4 * span; };
    return rising(high) <= 0 ? high
                             : boost::math::tools::bisect(rising, low, high, closeEnough).second;
}
} // namespace

PartialSum::Tilted::Tilted(const std::vector<double>& score,
                           const std::vector<double>& shares,
                           double tilt)
{
    double weight = 0;
    for (size_t value = 0; value < score.size(); ++value)
    {
        double share = shares[value] * std::exp(tilt * score[value]);
        weight += share;
        mean += share * score[value];
        variance += share * score[value] * score[value];
    }
    logWeight = std::log(weight);
    mean /= weight;
    variance = std::max(1e-12, variance / weight - mean * mean);
}

void
PartialSum::Tilted::Add(const Tilted& other, double times)
{
    logWeight += times * other.logWeight;
    mean += times * other.mean;
    variance += times * other.variance;
}

double
PartialSum::Tilted::GetLogDensity(double sum, double tilt) const
{
    return logWeight - tilt * sum -
           ((sum - mean) * (sum - mean) / variance + std::log(variance)) / 2;
}

double
PartialSum::Tilted::GetTail(double sum, double tilt) const
{
    // The tilted sum is taken as Gaussian. It is centred near the threshold, where that holds best.
    double score = std::copysign(1, tilt) * (sum - mean + tilt * variance) / std::sqrt(variance);
    double logTail = std::log(std::erfc(score / M_SQRT2) / 2);
    return std::exp(std::min(0.0, logWeight - tilt * mean + tilt * tilt * variance / 2 + logTail));
}

PartialSum::PartialSum(const std::vector<ScoredSensor>& sensors,
                       double threshold,
                       ChooseThreshold choose)
    : m_threshold(threshold),
      m_choose(std::move(choose))
{
    std::map<decltype(std::tie(sensors[0].score, sensors[0].ifIdle, sensors[0].ifBusy)), size_t>
        groups;
    for (const ScoredSensor& sensor : sensors)
    {
        auto [group, isNew] =
            groups.emplace(std::tie(sensor.score, sensor.ifIdle, sensor.ifBusy), groups.size());
        if (isNew)
        {
            m_groups.push_back({sensor});
            m_groups.back().terms = std::set(sensor.score.begin(), sensor.score.end()).size();
        }
        ++m_groups[group->second].size;
        m_groupBySu.push_back(group->second);
    }
    for (const Group& group : m_groups)
    {
        m_sets *= group.size + 1;
    }
}

PartialSum::Test
PartialSum::GetTest(const Reports& reports)
{
    m_arrived.assign(m_groups.size(), 0);
    double terms = 0;
    for (size_t su = 0; su < m_groupBySu.size(); ++su)
    {
        m_arrived[m_groupBySu[su]] += reports.values[su] != NO_REPORT;
    }
    for (size_t group = 0; group < m_groups.size(); ++group)
    {
        terms += m_arrived[group] * m_groups[group].terms;
    }
    bool equalVotes = m_groups.size() == 1 && m_groups[0].terms == 2;
    if (terms > FEW_TERMS && terms * m_sets > TERMS_IN_ALL &&
        !(equalVotes && reports.count <= MOST_EQUAL_VOTES))
    {
        return Approximate(reports.count);
    }
    if (auto kept = m_kept.find(m_arrived); kept != m_kept.end())
    {
        return kept->second;
    }
    if (m_kept.size() * m_groups.size() > MOST_KEPT_COUNTS)
    {
        m_kept.clear();
    }
    return m_kept[m_arrived] = Convolve(reports.count);
}

PartialSum::Test
PartialSum::Convolve(uint32_t reports) const
{
    std::vector<ScoredSensor> sensors;
    for (size_t group = 0; group < m_groups.size(); ++group)
    {
        sensors.insert(sensors.end(), m_arrived[group], m_groups[group].sensor);
    }
    ScoreDistribution sum(sensors, BINS);
    double threshold = m_choose(sum.GetBestThreshold(), reports);
    return {threshold, sum.At(threshold)};
}

double
PartialSum::FindTilt(std::vector<double> ScoredSensor::*state, double side) const
{
    double largest = 1e-9;
    for (const Group& group : m_groups)
    {
        auto [least, most] =
            std::minmax_element(group.sensor.score.begin(), group.sensor.score.end());
        largest = std::max({largest, -*least, *most});
    }
    auto overshoot = [&](double logTilt) {
        Tilted sum;
        for (const Group& group : m_groups)
        {
            sum.Add({group.sensor.score, group.sensor.*state, side * std::exp(logTilt) / largest},
                    group.size);
        }
        return side * (sum.mean - m_threshold);
    };
    return side * std::exp(FindZero(overshoot, -10, 4)) / largest;
}

PartialSum::Test
PartialSum::Approximate(uint32_t reports)
{
    if (m_idleTilt == 0)
    {
        m_idleTilt = FindTilt(&ScoredSensor::ifIdle, 1);
        m_busyTilt = FindTilt(&ScoredSensor::ifBusy, -1);
        for (Group& group : m_groups)
        {
            group.idle = {group.sensor.score, group.sensor.ifIdle, m_idleTilt};
            group.busy = {group.sensor.score, group.sensor.ifBusy, m_busyTilt};
        }
    }
    Tilted idle;
    Tilted busy;
    for (size_t group = 0; group < m_groups.size(); ++group)
    {
        idle.Add(m_groups[group].idle, m_arrived[group]);
        busy.Add(m_groups[group].busy, m_arrived[group]);
    }
    // The error is least where the densities cross, between their peaks.
    auto logRatio = [&](double sum) {
        return busy.GetLogDensity(sum, m_busyTilt) - idle.GetLogDensity(sum, m_idleTilt);
    };
    double threshold = m_choose(FindZero(logRatio,
                                         idle.mean - m_idleTilt * idle.variance,
                                         busy.mean - m_busyTilt * busy.variance),
                                reports);
    return {threshold,
            {1 - busy.GetTail(threshold, m_busyTilt), idle.GetTail(threshold, m_idleTilt)}};
}
} // namespace ns3::crn
