// SPDX-License-Identifier: GPL-2.0-only

#include "crn-log-training.h"

#include <algorithm>
#include <cmath>

namespace ns3::crn
{
SensingLog
SplitOffLast(SensingLog& log, size_t rows)
{
    size_t kept = log.busy.size() - rows;
    SensingLog last{log.sensors,
                    log.bits,
                    {log.reports.begin() + kept * log.sensors, log.reports.end()},
                    {log.busy.begin() + kept, log.busy.end()}};
    log.reports.resize(kept * log.sensors);
    log.busy.resize(kept);
    return last;
}

SensingLog
Balance(const SensingLog& log, size_t leastOfEach)
{
    std::vector<size_t> rows[2];
    for (size_t row = 0; row < log.busy.size(); ++row)
    {
        rows[log.busy[row]].push_back(row);
    }
    size_t each = std::max({rows[0].size(), rows[1].size(), leastOfEach});
    SensingLog balanced{log.sensors, log.bits, {}, {}};
    balanced.reports.reserve(2 * each * log.sensors);
    for (uint8_t busy : {0, 1})
    {
        for (size_t copy = 0; copy < each && !rows[busy].empty(); ++copy)
        {
            auto first =
                log.reports.begin() + rows[busy][copy * rows[busy].size() / each] * log.sensors;
            balanced.reports.insert(balanced.reports.end(), first, first + log.sensors);
            balanced.busy.push_back(busy);
        }
    }
    return balanced;
}

DetectionScore
DetectionScore::Of(const SensingLog& log, const std::function<bool(const int16_t*)>& isBusy)
{
    double slots[2] = {};
    double alarms[2] = {};
    for (size_t row = 0; row < log.busy.size(); ++row)
    {
        ++slots[log.busy[row]];
        alarms[log.busy[row]] += isBusy(&log.reports[row * log.sensors]);
    }
    return {alarms[1] / slots[1], alarms[0] / slots[0]};
}

bool
VoteThreshold::operator()(const int16_t* reports) const
{
    double heard = std::count_if(reports, reports + sensors, [](int r) { return r >= 0; });
    double busy = std::count_if(reports, reports + sensors, [&](int r) { return r >= level; });
    return busy * sensors >= votes * heard;
}

VoteThreshold
VoteThreshold::Best(const SensingLog& log, std::optional<double> givenVotes)
{
    int levels = 1 << log.bits;
    double busySlots = std::count(log.busy.begin(), log.busy.end(), 1);
    double weights[2] = {-1 / (log.busy.size() - busySlots), 1 / busySlots};
    // By level, then by the most votes that a row meets: that row's part in Pd - Pf.
    std::vector gains(levels, std::vector<double>(log.sensors + 1));
    std::vector<uint32_t> counts(levels + 1);
    for (size_t row = 0; row < log.busy.size(); ++row)
    {
        std::fill(counts.begin(), counts.end(), 0);
        for (uint32_t sensor = 0; sensor < log.sensors; ++sensor)
        {
            ++counts[log.reports[row * log.sensors + sensor] + 1];
        }
        uint32_t heard = log.sensors - counts[0];
        uint32_t reaching = 0;
        for (int level = levels - 1; level > 0; --level)
        {
            reaching += counts[level + 1];
            gains[level][heard ? reaching * log.sensors / heard : log.sensors] +=
                weights[log.busy[row]];
        }
    }
    VoteThreshold best{log.sensors, 1, 1};
    double bestGain = -2;
    for (int level = 1; level < levels; ++level)
    {
        double gain = 0;
        for (uint32_t votes = log.sensors; votes > 0; --votes)
        {
            gain += gains[level][votes];
            if (gain > bestGain && (!givenVotes || votes == std::ceil(*givenVotes)))
            {
                bestGain = gain;
                best = {log.sensors, givenVotes.value_or(votes), level};
            }
        }
    }
    return best;
}
} // namespace ns3::crn
