// SPDX-License-Identifier: GPL-2.0-only

#include "crn-log-training.h"

#include "ns3/crn-error.h"

#include <algorithm>
#include <cmath>

namespace ns3::crn
{
SensingLog
Select(const SensingLog& log, const LogRows& rows)
{
    SensingLog part{log.sensors, log.bits, {}, {}};
    part.reports.reserve(rows.size() * log.sensors);
    for (size_t row : rows)
    {
        auto first = log.reports.begin() + row * log.sensors;
        part.reports.insert(part.reports.end(), first, first + log.sensors);
        part.busy.push_back(log.busy[row]);
    }
    return part;
}

LogSplit
LogSplit::Of(const SensingLog& log, double holdOut)
{
    LogRows trials;
    LogRows byState[2];
    for (size_t row = 0; row < log.busy.size(); ++row)
    {
        auto first = log.reports.begin() + row * log.sensors;
        if (*std::max_element(first, first + log.sensors) >= 0)
        {
            trials.push_back(row);
            byState[log.busy[row]].push_back(row);
        }
    }
    LogSplit split;
    auto add = [&](const LogRows& rows) {
        auto cut = rows.end() - std::lround(rows.size() * holdOut);
        split.training.insert(split.training.end(), rows.begin(), cut);
        split.heldOut.insert(split.heldOut.end(), cut, rows.end());
    };
    auto isMixed = [&](const LogRows& rows) {
        return std::any_of(rows.begin(), rows.end(), [&](size_t row) {
            return log.busy[row] != log.busy[rows[0]];
        });
    };
    add(trials);
    // In a sorted log the state changes once, so one of the parts is never mixed.
    if (!isMixed(split.training) || !isMixed(split.heldOut))
    {
        split = {{}, {}, true};
        add(byState[0]);
        add(byState[1]);
    }
    return split;
}

std::vector<std::vector<double>>
Quantise(LogFile& file, const LogRows& training, const std::vector<double>& noiseExceeds)
{
    SensingLog& log = file.log;
    std::vector<std::vector<double>> thresholds(log.sensors);
    for (size_t sensor = 0; sensor < log.sensors; ++sensor)
    {
        std::vector<double> idle;
        for (size_t row : training)
        {
            if (size_t i = row * log.sensors + sensor; !log.busy[row] && log.reports[i] >= 0)
            {
                idle.push_back(file.energies[i]);
            }
        }
        if (idle.empty())
        {
            Fail(file.sensors[sensor],
                 " has no value in an idle training row, so it gets no threshold; leave it out of "
                 "--sensors");
        }
        std::sort(idle.begin(), idle.end(), std::greater<>());
        std::vector<double>& own = thresholds[sensor];
        for (double share : noiseExceeds)
        {
            // The detector meets its share only to within rounding.
            auto above = static_cast<size_t>(share * idle.size() * (1 + 1e-7));
            own.push_back(idle[std::min(above, idle.size() - 1)]);
        }
        for (size_t i = sensor; i < log.reports.size(); i += log.sensors)
        {
            if (log.reports[i] >= 0)
            {
                log.reports[i] =
                    std::lower_bound(own.begin(), own.end(), file.energies[i]) - own.begin();
            }
        }
    }
    return thresholds;
}

SensingLog
Balance(const SensingLog& log, size_t leastOfEach)
{
    LogRows rows[2];
    for (size_t row = 0; row < log.busy.size(); ++row)
    {
        rows[log.busy[row]].push_back(row);
    }
    size_t each = std::max({rows[0].size(), rows[1].size(), leastOfEach});
    LogRows repeated;
    for (const LogRows& state : rows)
    {
        for (size_t copy = 0; copy < each && !state.empty(); ++copy)
        {
            repeated.push_back(state[copy * state.size() / each]);
        }
    }
    return Select(log, repeated);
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
