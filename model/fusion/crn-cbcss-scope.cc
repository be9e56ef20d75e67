// SPDX-License-Identifier: GPL-2.0-only

#include "crn-cbcss-scope.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>

namespace ns3::crn
{
namespace
{
constexpr double MOST_DB = 100;
constexpr double ROUNDING_DB = 1e-6;
constexpr double MOST_MISMATCH_DB = 3;

/// Wide enough for another release's or processor's arithmetic.
constexpr double TOLERANCE = 0.01;

template <typename... Parts>
[[noreturn]] void
Refuse(const ModelFile& file, const Parts&... parts)
{
    Fail(file.GetSource(),
         ": the model was trained for ",
         parts...,
         "; train another, or set ns3::crn::CbcssFusion::AnySettings=true");
}

/// For each SU at its SNR: the mean report from 0 to 1, and the probability that it makes one.
std::vector<double>
GetResponses(const SensingModel& model, const std::vector<double>& snrsDb)
{
    std::map<std::pair<size_t, double>, std::vector<double>> byKindAndSnr;
    std::vector<double> responses;
    for (uint32_t su = 0; su < model.sus; ++su)
    {
        auto& shares = byKindAndSnr[{model.detector.GetKind(su), snrsDb[su]}];
        if (shares.empty())
        {
            shares = model.GetReportProbabilities(model.detector[su], DbToLinear(snrsDb[su]));
        }
        double mean = 0;
        for (size_t report = 1; report < shares.size(); ++report)
        {
            mean += shares[report] * report / (shares.size() - 1);
        }
        responses.push_back(mean);
        responses.push_back(std::accumulate(shares.begin(), shares.end(), 0.0));
    }
    return responses;
}

std::vector<double>
GetIdleResponses(const SensingModel& model)
{
    return GetResponses(model, std::vector(model.sus, -HUGE_VAL));
}

/// By SU, among the reports that it makes.
std::vector<double>
GetMeanIdleReports(const SensingModel& model)
{
    const auto responses = GetIdleResponses(model);
    std::vector<double> means;
    for (size_t i = 0; i < responses.size(); i += 2)
    {
        means.push_back(responses[i + 1] > 0 ? responses[i] / responses[i + 1] : 0);
    }
    return means;
}

/// The detectors' settings that a message can name, by SU.
std::map<std::string, std::vector<double>>
GetNamedSettings(const SensingModel& model)
{
    std::map<std::string, std::vector<double>> settings;
    for (uint32_t su = 0; su < model.sus; ++su)
    {
        const Detector& detector = model.detector[su];
        const auto idle = model.GetReportProbabilities(detector, 0);
        settings["samples"].push_back(detector.GetSamples());
        settings["local_pf"].push_back(
            std::accumulate(idle.begin() + detector.GetBusyReport(), idle.end(), 0.0));
    }
    return settings;
}

void
CheckSnrs(const ModelFile& file, const SensingModel& model)
{
    const auto& lowest = file.Get("lowest_snr_db", model.sus);
    const auto& highest = file.Get("highest_snr_db", model.sus);
    const auto snrs = GetSnrsDb(model);
    std::vector<double> rises;
    for (uint32_t su = 0; su < model.sus; ++su)
    {
        if (snrs[su] < lowest[su] - ROUNDING_DB || snrs[su] > highest[su] + ROUNDING_DB)
        {
            Refuse(file,
                   lowest[su],
                   " to ",
                   highest[su],
                   " dB at SU ",
                   su + 1,
                   ", but this run has ",
                   snrs[su]);
        }
        if (highest[su] > 2 * MOST_DB)
        {
            Fail(file.GetSource(), ": the model is damaged: it has an SNR of ", highest[su], " dB");
        }
        rises.push_back(snrs[su] - lowest[su]);
    }
    // In training, all SUs' SNRs rose and fell together.
    auto [least, most] = std::minmax_element(rises.begin(), rises.end());
    if (*most - *least > MOST_MISMATCH_DB + ROUNDING_DB)
    {
        Refuse(file,
               "an SU ",
               most - rises.begin() + 1,
               " that is ",
               *most - *least,
               " dB weaker against SU ",
               least - rises.begin() + 1,
               " than in this run");
    }
}

void
CheckDetectors(const ModelFile& file, const SensingModel& model)
{
    for (const auto& [name, values] : GetNamedSettings(model))
    {
        const auto& saved = file.Get(name, model.sus);
        for (uint32_t su = 0; su < model.sus; ++su)
        {
            if (std::abs(saved[su] - values[su]) > TOLERANCE * values[su])
            {
                Refuse(file,
                       name,
                       " = ",
                       saved[su],
                       " at SU ",
                       su + 1,
                       ", but this run has ",
                       values[su]);
            }
        }
    }
    // Numbers, not names: they also tell a user's own detector from its edited self.
    for (const auto& [name, responses] :
         {std::pair{"idle_response", GetIdleResponses(model)},
          {"lowest_response", GetResponses(model, file.Get("lowest_snr_db", model.sus))},
          {"highest_response", GetResponses(model, file.Get("highest_snr_db", model.sus))}})
    {
        const auto& saved = file.Get(name, responses.size());
        for (size_t i = 0; i < saved.size(); ++i)
        {
            if (std::abs(saved[i] - responses[i]) > TOLERANCE)
            {
                Refuse(file,
                       "another detector, fading or noise at SU ",
                       i / 2 + 1,
                       ": its ",
                       name,
                       " is ",
                       saved[i],
                       ", but this run has ",
                       responses[i]);
            }
        }
    }
}

double
Median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}
} // namespace

std::vector<double>
GetSnrsDb(const SensingModel& model)
{
    std::vector<double> snrs = model.RequireSnrs();
    for (double& snr : snrs)
    {
        snr = std::clamp(LinearToDb(snr), -MOST_DB, MOST_DB);
    }
    return snrs;
}

void
RecordScope(ModelFile& file,
            const SensingModel& model,
            const std::vector<double>& lowestDb,
            const std::vector<double>& highestDb)
{
    for (const auto& [name, values] : GetNamedSettings(model))
    {
        file.Set(name, values);
    }
    file.Set("lowest_snr_db", lowestDb);
    file.Set("highest_snr_db", highestDb);
    file.Set("idle_response", GetIdleResponses(model));
    file.Set("lowest_response", GetResponses(model, lowestDb));
    file.Set("highest_response", GetResponses(model, highestDb));
}

void
RecordScope(ModelFile& file, const SensingLog& log)
{
    std::vector<double> counts(log.sensors);
    std::vector<double> means(log.sensors);
    for (size_t i = 0; i < log.reports.size(); ++i)
    {
        if (size_t su = i % log.sensors; !log.busy[i / log.sensors] && log.reports[i] >= 0)
        {
            means[su] += (log.reports[i] / ((1 << log.bits) - 1.0) - means[su]) / ++counts[su];
        }
    }
    file.Set("idle_reports", counts);
    file.Set("mean_idle_report", means);
}

bool
DiffersFromLog(const ModelFile& file, const SensingModel& model)
{
    if (!file.Has("mean_idle_report"))
    {
        return false;
    }
    const size_t sus = model.sus;
    const auto expected = GetMeanIdleReports(model);
    const auto& counts = file.Get("idle_reports", sus);
    const auto& means = file.Get("mean_idle_report", sus);
    size_t others = 0;
    for (size_t su = 0; su < sus; ++su)
    {
        const double mean = expected[su];
        const double tolerance = 0.03 + 4 * std::sqrt(mean * (1 - mean) / counts[su]);
        others += std::abs(means[su] - mean) > tolerance;
    }
    return 2 * others > sus; // a minority may be the liars that it was trained against
}

void
CheckScope(const ModelFile& file, const SensingModel& model)
{
    if (file.Has("lowest_snr_db"))
    {
        CheckSnrs(file, model);
        CheckDetectors(file, model);
    }
    else if (!file.Has("mean_idle_report"))
    {
        // Its `fill` mixes idle and busy reports in a share, and at SNRs, that it does not give.
        std::clog << "crn: " << file.GetSource()
                  << " is a version 1 model, which cannot be checked against this run's SNRs and "
                     "detectors; train another if they differ from its own\n";
    }
    if (DiffersFromLog(file, model))
    {
        Refuse(file,
               "a log whose sensors' mean report in idle slots is about ",
               Median(file.Get("mean_idle_report", model.sus)),
               " of the highest, but this run has ",
               Median(GetMeanIdleReports(model)),
               " (see ns3::crn::Detector::LocalPf)");
    }
}
} // namespace ns3::crn
