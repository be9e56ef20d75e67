// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-detector.h"

#include "../base/crn-compat.h"
#include "crn-quadrature.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>

namespace ns3::crn
{
NS_LOG_COMPONENT_DEFINE("CrnDetector");

NS_OBJECT_ENSURE_REGISTERED(Detector);

TypeId
Detector::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::Detector")
            .SetParent<Object>()
            .SetGroupName("Crn")
            .AddAttribute("Samples",
                          "Samples in one sensing",
                          UintegerValue(300),
                          Fixed(MakeUintegerAccessor(&Detector::m_samples)),
                          MakeUintegerChecker<uint32_t>(1, 10000000))
            .AddAttribute("LocalPf",
                          "One SU's probability of false alarm",
                          DoubleValue(0.1),
                          Fixed(MakeDoubleAccessor(&Detector::m_localPf)),
                          MakeDoubleChecker<double>(1e-6, 0.999))
            .AddAttribute("ReportBits",
                          "Bits of quantised energy in a report",
                          UintegerValue(1),
                          Fixed(MakeUintegerAccessor(&Detector::m_reportBits)),
                          MakeUintegerChecker<uint32_t>(1, 8))
            .AddAttribute("SnrSpreadDb",
                          "Standard deviation of a Gaussian change to each slot's SNR, in dB",
                          DoubleValue(0),
                          Fixed(MakeDoubleAccessor(&Detector::m_snrSpreadDb)),
                          MakeDoubleChecker<double>(0, 20))
            .AddAttribute("NoiseUncertaintyDb",
                          "Each slot's noise power is uniform within this many dB of nominal",
                          DoubleValue(0),
                          Fixed(MakeDoubleAccessor(&Detector::m_noiseUncertaintyDb)),
                          MakeDoubleChecker<double>(0, 10))
            .AddAttribute("Fading",
                          "Block fading of the sensed signal: none, rayleigh, rice or nakagami",
                          EnumValue(Fading::NONE),
                          Fixed(EnumAccessor(&Detector::m_fading)),
                          Fading::MakeKindChecker())
            .AddAttribute("FadingShape",
                          "Rice's linear K factor, or Nakagami's m",
                          DoubleValue(2),
                          Fixed(MakeDoubleAccessor(&Detector::m_fadingShape)),
                          MakeDoubleChecker<double>(0.01, 1000));
    return tid;
}

void
Detector::Configure()
{
    LockAttributes();
    TabulateConditions();

    // Thresholds are evenly spaced in the noise's normal score, so they need no SNR. They span a
    // little more than the best uniform quantiser of one Gaussian, around the middle between noise
    // and a weak signal, and are shifted to put one of them at LocalPf.
    const boost::math::normal normal;
    const int count = (1 << m_reportBits) - 1;
    const double step = 2.3 * (1.35 + 0.33 * m_reportBits) / (count + 1);
    const double middle = 0.6;
    const double local = quantile(complement(normal, m_localPf));
    const int localIndex =
        std::clamp<int>(count / 2 + std::lround((local - middle) / step), 0, count - 1);
    m_busyReport = localIndex + 1;
    m_thresholds.clear();
    for (int i = 0; i < count; ++i)
    {
        double score = std::max(-7.0, local + (i - localIndex) * step);
        m_thresholds.push_back(ThresholdFor(cdf(complement(normal, score))));
    }
    TabulateNoise();
    if (double pf = m_noiseExceeds[localIndex];
        !(std::abs(pf - m_localPf) <= 1e-3 * std::min(m_localPf, 1 - m_localPf)))
    {
        Fail("no threshold gives ns3::crn::Detector::LocalPf=",
             m_localPf,
             " under ",
             GetInstanceTypeId().GetName(),
             " with ns3::crn::Detector::Samples=",
             m_samples,
             ": take more samples, or another detector");
    }
}

void
Detector::ConfigureCensoring(double lower, double upper)
{
    LockAttributes();
    TabulateConditions();
    m_censoring = true;
    m_reportBits = 1;
    m_busyReport = 1;
    m_thresholds = {lower, upper};
    TabulateNoise();
}

bool
Detector::Ignores(const std::string& attribute) const
{
    return (attribute == "FadingShape" && !Fading{m_fading, m_fadingShape}.HasShape()) ||
           (m_censoring && (attribute == "LocalPf" || attribute == "ReportBits"));
}

std::string
Detector::GetKey() const
{
    std::string key = DescribeAttributes(*this);
    if (m_censoring)
    {
        key += " censors " + FormatNumber(m_thresholds[0]) + ' ' + FormatNumber(m_thresholds[1]);
    }
    return key;
}

void
Detector::TabulateNoise()
{
    m_noiseExceeds.clear();
    for (double threshold : m_thresholds)
    {
        m_noiseExceeds.push_back(MeanExceeds(threshold, 0));
    }
    NS_LOG_INFO(GetKey() << ": " << m_thresholds.size() << " thresholds from "
                         << m_thresholds.front() << " to " << m_thresholds.back()
                         << ", busy from report " << m_busyReport);
}

void
Detector::TabulateConditions()
{
    if (m_fading == Fading::NONE && m_snrSpreadDb == 0 && m_noiseUncertaintyDb == 0)
    {
        return;
    }
    m_gains = std::make_shared<GainGrid>(Fading{m_fading, m_fadingShape}, m_snrSpreadDb);
}

Detector::Conditions
Detector::DrawConditions(RandomStream& random) const
{
    Conditions conditions;
    conditions.gain = Fading{m_fading, m_fadingShape}.Draw(random);
    conditions.gain *= DbToLinear(m_snrSpreadDb * random.Normal());
    conditions.noise = DbToLinear(m_noiseUncertaintyDb * (2 * random.Uniform() - 1));
    return conditions;
}

double
Detector::ExceedsUnder(double threshold, double snr, const Conditions& conditions) const
{
    if (threshold <= 0 || std::isinf(threshold))
    {
        return threshold <= 0;
    }
    return Exceeds(threshold / conditions.noise, snr * conditions.gain / conditions.noise);
}

double
Detector::MeanExceeds(double threshold, double snr) const
{
    auto overNoise = [&](double gain) {
        if (m_noiseUncertaintyDb == 0)
        {
            return ExceedsUnder(threshold, snr, {gain, 1});
        }
        auto exceeds = [&](double share) {
            return ExceedsUnder(threshold, snr, {gain, DbToLinear(m_noiseUncertaintyDb * share)});
        };
        return AverageOverInterval(exceeds, snr == 0 ? 1e-6 : 3e-3); // thresholds rest on the first
    };
    return snr == 0 || !m_gains ? overNoise(1) : m_gains->Average(overNoise);
}

double
Detector::ThresholdFor(double pf) const
{
    // Searched in the logarithm: thresholds span many decades when there are few samples.
    constexpr double LOWEST = -80;
    constexpr double HIGHEST = 30;
    auto excess = [&](double logarithm) { return MeanExceeds(std::exp(logarithm), 0) - pf; };
    if (excess(LOWEST) <= 0)
    {
        return 0;
    }
    if (excess(HIGHEST) >= 0)
    {
        return HUGE_VAL;
    }
    uintmax_t iterations = 200;
    auto closeEnough = [](double a, double b) { return b - a < 1e-13; };
    return std::exp(
        boost::math::tools::toms748_solve(excess, LOWEST, HIGHEST, closeEnough, iterations).first);
}

std::vector<double>
Detector::GetReportProbabilities(double snr) const
{
    NS_ASSERT_MSG(!m_thresholds.empty(), "the detector is not configured");
    std::vector<double> probabilities(1U << m_reportBits);
    double reached = 1;
    for (size_t i = 0; i <= m_thresholds.size(); ++i)
    {
        double passed = 0;
        if (i < m_thresholds.size())
        {
            passed =
                std::min(reached, snr == 0 ? m_noiseExceeds[i] : MeanExceeds(m_thresholds[i], snr));
        }
        if (ReportFor(i) != NO_REPORT)
        {
            probabilities[ReportFor(i)] = reached - passed;
        }
        reached = passed;
    }
    return probabilities;
}
} // namespace ns3::crn
