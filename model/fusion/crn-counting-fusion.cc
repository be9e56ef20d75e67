// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-counting-fusion.h"

#include "ns3/crn-compat.h"
#include "ns3/crn-error.h"

#include "ns3/uinteger.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(CountingFusion);

TypeId
CountingFusion::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::CountingFusion")
            .SetParent<FusionRule>()
            .SetGroupName("Crn")
            .AddConstructor<CountingFusion>()
            .AddAttribute("Rule",
                          "Which count declares busy",
                          EnumValue(K_OF_N),
                          EnumAccessor(&CountingFusion::m_rule),
                          MakeEnumChecker(K_OF_N,
                                          "k-of-n",
                                          OR,
                                          "or",
                                          AND,
                                          "and",
                                          HALF,
                                          "half",
                                          SINGLE,
                                          "single"))
            .AddAttribute(
                "K",
                "Votes that declare busy under k-of-n; 0 for the number with the least error",
                UintegerValue(0),
                MakeUintegerAccessor(&CountingFusion::m_k),
                MakeUintegerChecker<uint32_t>());
    return tid;
}

void
CountingFusion::DoConfigure()
{
    const SensingModel& model = GetModel();
    if (m_k > model.sus)
    {
        Fail("--k=", m_k, ": must be from 0 to the number of SUs, ", model.sus);
    }
    if (!model.sleepRates.empty())
    {
        Fail("a sleeping plan needs censored-or or censored-and, not a counting rule");
    }
    auto shareBusy = [&](const std::vector<double>& byValue) {
        return std::min(
            1.0,
            std::accumulate(byValue.begin() + model.detector->GetBusyReport(), byValue.end(), 0.0));
    };
    std::vector<OperatingPoint> sensors;
    m_meanSensor = {0, 0};
    for (const ScoredSensor& sensor : model.DescribeSensors())
    {
        sensors.push_back({shareBusy(sensor.ifBusy), shareBusy(sensor.ifIdle)});
        m_meanSensor.pd = std::min(1.0, m_meanSensor.pd + sensors.back().pd / model.sus);
        m_meanSensor.pf = sensors.back().pf;
    }
    ScoreDistribution votes = CountVotes(sensors);
    if (m_k == 0)
    {
        m_k = std::clamp<double>(std::ceil(votes.GetBestThreshold() - 1e-3), 1, model.sus);
    }
    m_theory = m_rule == SINGLE ? sensors[0] : votes.At(GetVotesNeeded(model.sus));
    m_pointByCount.assign(model.sus, std::nullopt);
    m_pointByCount.emplace_back(m_theory);
}

uint32_t
CountingFusion::GetVotesNeeded(uint32_t reports) const
{
    switch (m_rule)
    {
    case K_OF_N:
        return m_k;
    case AND:
        return reports;
    case HALF:
        return (reports + 1) / 2;
    default:
        return 1;
    }
}

bool
CountingFusion::IsBusy(const Reports& reports)
{
    int16_t busyReport = GetModel().detector->GetBusyReport();
    if (m_rule == SINGLE)
    {
        return reports.values[0] >= busyReport;
    }
    uint32_t votes = 0;
    for (int16_t value : reports.values)
    {
        votes += value >= busyReport;
    }
    return votes >= GetVotesNeeded(reports.count);
}

Verdict
CountingFusion::Fuse(const Reports& reports)
{
    if (m_rule == SINGLE ? reports.values[0] == NO_REPORT : reports.count == 0)
    {
        return {};
    }
    auto& point = m_pointByCount[m_rule == SINGLE ? reports.values.size() : reports.count];
    if (!point)
    {
        // With reports missing, the evidence takes those that arrived as average ones.
        double k = GetVotesNeeded(reports.count);
        auto atLeastK = [&](double p) {
            return k > reports.count ? 0 : boost::math::ibeta(k, reports.count - k + 1, p);
        };
        point = {atLeastK(m_meanSensor.pd), atLeastK(m_meanSensor.pf)};
    }
    return {IsBusy(reports), *point};
}

std::optional<OperatingPoint>
CountingFusion::GetTheory() const
{
    return m_theory;
}

NS_OBJECT_ENSURE_REGISTERED(AlwaysIdleFusion);

TypeId
AlwaysIdleFusion::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::AlwaysIdleFusion")
                            .SetParent<FusionRule>()
                            .SetGroupName("Crn")
                            .AddConstructor<AlwaysIdleFusion>();
    return tid;
}

bool
AlwaysIdleFusion::IsBusy(const Reports&)
{
    return false;
}

Verdict
AlwaysIdleFusion::Fuse(const Reports&)
{
    return {false, GetOperatingPoint()};
}

std::optional<OperatingPoint>
AlwaysIdleFusion::GetTheory() const
{
    return OperatingPoint{0, 0};
}
} // namespace ns3::crn
