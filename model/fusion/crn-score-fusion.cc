// SPDX-License-Identifier: GPL-2.0-only

#include "crn-score-fusion.h"

#include "../base/crn-compat.h"

#include "ns3/boolean.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
namespace
{
double
Dot(const std::vector<double>& a, const std::vector<double>& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The middle of each report's range of energy; the two open ranges are as wide as their
/// neighbours.
std::vector<double>
ReportedEnergies(const std::vector<double>& thresholds)
{
    if (thresholds.size() < 3)
    {
        return {0, 1};
    }
    std::vector<double> edges = thresholds;
    edges.insert(edges.begin(), 2 * thresholds[0] - thresholds[1]);
    edges.push_back(2 * edges.back() - edges[edges.size() - 2]);
    std::vector<double> energies;
    for (size_t i = 0; i + 1 < edges.size(); ++i)
    {
        energies.push_back((edges[i] + edges[i + 1]) / 2);
    }
    return energies;
}
} // namespace

NS_OBJECT_ENSURE_REGISTERED(ScoreFusion);

TypeId
ScoreFusion::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::ScoreFusion").SetParent<FusionRule>().SetGroupName("Crn");
    return tid;
}

void
ScoreFusion::DoConfigure()
{
    auto sensors = GetModel().DescribeSensors();
    m_threshold = Score(sensors);
    m_sum = GetModel().SumScores(sensors);
    m_stride = sensors[0].score.size() + 1;
    m_scores.clear();
    m_ifIdle.clear();
    m_ifBusy.clear();
    for (const ScoredSensor& sensor : sensors)
    {
        m_scores.push_back(0);
        m_scores.insert(m_scores.end(), sensor.score.begin(), sensor.score.end());
        m_ifIdle.push_back(sensor.GetMoments(sensor.ifIdle));
        m_ifBusy.push_back(sensor.GetMoments(sensor.ifBusy));
    }
}

bool
ScoreFusion::IsBusy(const Reports& reports)
{
    double sum = 0;
    for (size_t su = 0; su < reports.values.size(); ++su)
    {
        sum += m_scores[su * m_stride + (reports.values[su] + 1)];
    }
    return sum >= m_threshold;
}

Verdict
ScoreFusion::Fuse(const Reports& reports)
{
    if (reports.count == 0 || reports.count == reports.values.size())
    {
        return FusionRule::Fuse(reports);
    }
    // With reports missing, the evidence takes the sum of the others as Gaussian.
    auto reaches = [&](const std::vector<Moments>& sensors) {
        Moments sum{0, 1e-30};
        for (size_t su = 0; su < sensors.size(); ++su)
        {
            bool arrived = reports.values[su] != NO_REPORT;
            sum.mean += arrived * sensors[su].mean;
            sum.variance += arrived * sensors[su].variance;
        }
        return 0.5 * std::erfc((m_threshold - sum.mean) / std::sqrt(2 * sum.variance));
    };
    return {IsBusy(reports), {reaches(m_ifBusy), reaches(m_ifIdle)}};
}

std::optional<OperatingPoint>
ScoreFusion::GetTheory() const
{
    return m_sum->At(m_threshold);
}

std::vector<OperatingPoint>
ScoreFusion::GetRoc() const
{
    return m_sum->GetRoc();
}

NS_OBJECT_ENSURE_REGISTERED(ChairVarshneyFusion);

TypeId
ChairVarshneyFusion::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::ChairVarshneyFusion")
                            .SetParent<ScoreFusion>()
                            .SetGroupName("Crn")
                            .AddConstructor<ChairVarshneyFusion>();
    return tid;
}

double
ChairVarshneyFusion::Score(std::vector<ScoredSensor>& sensors)
{
    constexpr double FLOOR = 1e-12; // keeps a certain detector's weight finite
    for (size_t su = 0; su < sensors.size(); ++su)
    {
        ScoredSensor& sensor = sensors[su];
        auto weigh = [&](size_t first, size_t end) {
            auto share = [&](auto& byValue) {
                return std::accumulate(byValue.begin() + first, byValue.begin() + end, FLOOR);
            };
            std::fill(sensor.score.begin() + first,
                      sensor.score.begin() + end,
                      std::log(share(sensor.ifBusy) / share(sensor.ifIdle)));
        };
        size_t busyReport = GetModel().detector[su].GetBusyReport();
        weigh(0, busyReport);
        weigh(busyReport, sensor.score.size());
    }
    return 0;
}

NS_OBJECT_ENSURE_REGISTERED(SoftFusion);

TypeId
SoftFusion::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::SoftFusion")
                            .SetParent<ScoreFusion>()
                            .SetGroupName("Crn")
                            .AddConstructor<SoftFusion>()
                            .AddAttribute("Weighted",
                                          "Weigh each energy by SNR / (1 + SNR), not equally",
                                          BooleanValue(false),
                                          Fixed(MakeBooleanAccessor(&SoftFusion::m_weighted)),
                                          MakeBooleanChecker());
    return tid;
}

double
SoftFusion::Score(std::vector<ScoredSensor>& sensors)
{
    // Each SU's score is centred between its two means and bears its share of the threshold, so
    // that the rule stays balanced whichever reports arrive.
    const auto& snrs = GetModel().snrs;
    double strongest = *std::max_element(snrs.begin(), snrs.end());
    std::vector<double> weights;
    for (size_t su = 0; su < sensors.size(); ++su)
    {
        auto energies = ReportedEnergies(GetModel().detector[su].GetThresholds());
        weights.push_back(m_weighted ? (1 + 1 / strongest) / (1 + 1 / snrs[su]) : 1);
        double middle = (Dot(energies, sensors[su].ifIdle) + Dot(energies, sensors[su].ifBusy)) / 2;
        for (size_t value = 0; value < energies.size(); ++value)
        {
            sensors[su].score[value] = weights[su] * (energies[value] - middle);
        }
    }
    double perWeight = GetModel().SumScores(sensors)->GetBestThreshold() /
                       std::accumulate(weights.begin(), weights.end(), 0.0);
    for (size_t su = 0; su < sensors.size(); ++su)
    {
        for (double& score : sensors[su].score)
        {
            score -= weights[su] * perWeight;
        }
    }
    return 0;
}

NS_OBJECT_ENSURE_REGISTERED(CensoredFusion);

TypeId
CensoredFusion::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::CensoredFusion")
            .SetParent<ScoreFusion>()
            .SetGroupName("Crn")
            .AddConstructor<CensoredFusion>()
            .AddAttribute("Rule",
                          "or: idle unless some SU sends 1; and: busy unless some SU sends 0",
                          EnumValue(OR),
                          Fixed(EnumAccessor(&CensoredFusion::m_rule)),
                          MakeEnumChecker(OR, "or", AND, "and"));
    return tid;
}

double
CensoredFusion::Score(std::vector<ScoredSensor>& sensors)
{
    for (size_t su = 0; su < sensors.size(); ++su)
    {
        ScoredSensor& sensor = sensors[su];
        auto firstBusy = sensor.score.begin() + GetModel().detector[su].GetBusyReport();
        std::fill(sensor.score.begin(), firstBusy, m_rule == OR ? 0 : -1);
        std::fill(firstBusy, sensor.score.end(), m_rule == OR ? 1 : 0);
    }
    return m_rule == OR ? 0.5 : -0.5;
}

bool
CensoredFusion::IsBlind(const Reports&) const
{
    return false;
}

Verdict
CensoredFusion::Fuse(const Reports& reports)
{
    return {IsBusy(reports), GetOperatingPoint()};
}
} // namespace ns3::crn
