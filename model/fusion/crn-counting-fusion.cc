// SPDX-License-Identifier: GPL-2.0-only

#include "crn-counting-fusion.h"

#include "../base/crn-compat.h"

#include "ns3/crn-error.h"

#include "ns3/log.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

namespace ns3::crn
{
NS_LOG_COMPONENT_DEFINE("CrnCountingFusion");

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
                          Fixed(EnumAccessor(&CountingFusion::m_rule)),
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
                Fixed(MakeUintegerAccessor(&CountingFusion::SetK, &CountingFusion::GetK)),
                MakeUintegerChecker<uint32_t>());
    return tid;
}

void
CountingFusion::DoConfigure()
{
    const SensingModel& model = GetModel();
    if (m_k > model.sus)
    {
        Fail("ns3::crn::CountingFusion::K=",
             m_k,
             ": must be from 0 to the number of SUs, ",
             model.sus);
    }
    if (!model.sleepRates.empty())
    {
        Fail("a sleeping plan needs censored-or or censored-and, not a counting rule");
    }
    std::vector<OperatingPoint> sensors;
    m_busyReports.clear();
    m_meanSensor = {0, 0};
    for (const ScoredSensor& sensor : model.DescribeSensors())
    {
        m_busyReports.push_back(model.detector[sensors.size()].GetBusyReport());
        sensors.push_back(sensor.GetVote(m_busyReports.back()));
        m_meanSensor.pd = std::min(1.0, m_meanSensor.pd + sensors.back().pd / model.sus);
        m_meanSensor.pf += (sensors.back().pf - m_meanSensor.pf) / sensors.size();
    }
    auto votes = model.SumScores(ScoreVotes(sensors));
    m_chosenK =
        m_k ? m_k : std::clamp<double>(std::ceil(votes->GetBestThreshold() - 1e-3), 1, model.sus);
    NS_LOG_INFO(GetVotesNeeded(model.sus) << " of " << model.sus << " votes declare busy");
    m_theory = m_rule == SINGLE ? sensors[0] : votes->At(GetVotesNeeded(model.sus));
    m_pointByCount.assign(model.sus, std::nullopt);
    m_pointByCount.emplace_back(m_theory);
}

bool
CountingFusion::Ignores(const std::string& attribute) const
{
    return attribute == "K" && m_rule != K_OF_N;
}

uint32_t
CountingFusion::GetVotesNeeded(uint32_t reports) const
{
    switch (m_rule)
    {
    case K_OF_N:
        return m_chosenK;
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
    NS_ASSERT(reports.values.size() == m_busyReports.size());
    if (m_rule == SINGLE)
    {
        return reports.values[0] >= m_busyReports[0];
    }
    uint32_t votes = 0;
    for (size_t su = 0; su < reports.values.size(); ++su)
    {
        votes += reports.values[su] >= m_busyReports[su];
    }
    return votes >= GetVotesNeeded(reports.count);
}

bool
CountingFusion::IsBlind(const Reports& reports) const
{
    return m_rule == SINGLE ? reports.values[0] == NO_REPORT : reports.count == 0;
}

Verdict
CountingFusion::Fuse(const Reports& reports)
{
    if (IsBlind(reports))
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

bool
AlwaysIdleFusion::IsBlind(const Reports&) const
{
    return false;
}

std::optional<OperatingPoint>
AlwaysIdleFusion::GetTheory() const
{
    return OperatingPoint{0, 0};
}
} // namespace ns3::crn
