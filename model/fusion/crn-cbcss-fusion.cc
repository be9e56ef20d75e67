// SPDX-License-Identifier: GPL-2.0-only

#include "crn-cbcss-fusion.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
NS_LOG_COMPONENT_DEFINE("CrnCbcssFusion");

NS_OBJECT_ENSURE_REGISTERED(CbcssFusion);

TypeId
CbcssFusion::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::CbcssFusion")
            .SetParent<FusionRule>()
            .SetGroupName("Crn")
            .AddConstructor<CbcssFusion>()
            .AddAttribute("ModelFile",
                          "A saved CBCSS model to use in place of training",
                          StringValue(""),
                          Fixed(MakeStringAccessor(&CbcssFusion::m_modelFile)),
                          MakeStringChecker())
            .AddAttribute("LowestSnrDb",
                          "The first SNR to train on; the others follow in steps of 1 dB",
                          DoubleValue(-16),
                          Fixed(MakeDoubleAccessor(&CbcssFusion::m_lowestSnrDb)),
                          MakeDoubleChecker<double>(-60, 60))
            .AddAttribute("HighestSnrDb",
                          "The last SNR to train on",
                          DoubleValue(-6),
                          Fixed(MakeDoubleAccessor(&CbcssFusion::m_highestSnrDb)),
                          MakeDoubleChecker<double>(-60, 60))
            .AddAttribute("ExamplesPerSnr",
                          "Training slots at each SNR",
                          UintegerValue(2000),
                          Fixed(MakeUintegerAccessor(&CbcssFusion::m_examplesPerSnr)),
                          MakeUintegerChecker<uint32_t>(2, 1000000))
            .AddAttribute("Epochs",
                          "Passes over the training set",
                          UintegerValue(ReportClassifier::Training().epochs),
                          Fixed(MakeUintegerAccessor(&CbcssFusion::m_epochs)),
                          MakeUintegerChecker<uint32_t>(1, 1000))
            .AddAttribute("BatchSize",
                          "Examples in one gradient step",
                          UintegerValue(ReportClassifier::Training().batchSize),
                          Fixed(MakeUintegerAccessor(&CbcssFusion::m_batchSize)),
                          MakeUintegerChecker<uint32_t>(1, 4096));
    return tid;
}

bool
CbcssFusion::Ignores(const std::string& attribute) const
{
    return !m_modelFile.empty() &&
           (attribute == "LowestSnrDb" || attribute == "HighestSnrDb" ||
            attribute == "ExamplesPerSnr" || attribute == "Epochs" || attribute == "BatchSize");
}

std::string
CbcssFusion::GetSettings() const
{
    return Concat(GetModel().sus, DescribeAttributes(*this), GetModel().detector.GetKey());
}

void
CbcssFusion::DoConfigure()
{
    const TrainingSetup& training = GetModel().training;
    m_classifier = training.shared.Get(Concat(training.seed, ' ', training.run, ' ', GetSettings()),
                                       [this] { return LoadOrTrain(); });
}

OperatingPoint
CbcssFusion::Calibrate()
{
    if (typeid(*this) != typeid(CbcssFusion)) // a subclass may decide by more than the key holds
    {
        return FusionRule::Calibrate();
    }
    const TrainingSetup& training = GetModel().training;
    std::string key = Concat(training.seed, ' ', training.run, ' ', GetSettings());
    for (double snr : GetModel().RequireSnrs())
    {
        key += ' ' + FormatNumber(snr);
    }
    return *training.shared.Get(key, [this] { return FusionRule::Calibrate(); });
}

ReportClassifier
CbcssFusion::LoadOrTrain() const
{
    const SensingModel& model = GetModel();
    ModelFile file = m_modelFile.empty()
                         ? model.training.Cached("cbcss", GetSettings(), [this] { return Train(); })
                         : ModelFile::Load(m_modelFile, "cbcss");
    file.Expect("sus", model.sus);
    file.Expect("report_bits", model.detector.GetReportBits());
    return ReportClassifier::FromModel(file);
}

ModelFile
CbcssFusion::Train() const
{
    constexpr double MOST_REPORTS = 1e8;
    const SensingModel& model = GetModel();
    int snrs = 1 + static_cast<int>(std::floor(m_highestSnrDb - m_lowestSnrDb));
    double reports = 1.0 * snrs * m_examplesPerSnr * model.sus;
    if (snrs < 1)
    {
        Fail("ns3::crn::CbcssFusion::LowestSnrDb=",
             m_lowestSnrDb,
             " must not exceed ns3::crn::CbcssFusion::HighestSnrDb=",
             m_highestSnrDb);
    }
    if (model.sus > SensingLog::MAX_SENSORS || reports > MOST_REPORTS)
    {
        Fail("cbcss trains on at most ",
             SensingLog::MAX_SENSORS,
             " SUs and ",
             MOST_REPORTS,
             " reports, not ",
             model.sus,
             " and ",
             reports,
             "; use another fusion rule");
    }
    NS_LOG_INFO("training on " << reports << " reports at " << snrs << " SNRs");

    auto cumulative = [&](double snr) {
        std::vector<std::vector<double>> byKind;
        for (const auto& kind : model.detector.GetKinds())
        {
            auto& sums = byKind.emplace_back(model.GetReportProbabilities(*kind, snr));
            std::partial_sum(sums.begin(), sums.end(), sums.begin());
        }
        return byKind;
    };
    RandomStream random = model.training.Stream(TrainingSetup::CBCSS);
    SensingLog log{model.sus, model.detector.GetReportBits(), {}, {}};
    log.reports.reserve(static_cast<size_t>(reports));
    for (int step = 0; step < snrs; ++step)
    {
        const std::array byState{cumulative(0), cumulative(DbToLinear(m_lowestSnrDb + step))};
        for (uint32_t example = 0; example < m_examplesPerSnr; ++example)
        {
            log.busy.push_back(example % 2);
            for (uint32_t su = 0; su < model.sus; ++su)
            {
                const auto& sums = byState[example % 2][model.detector.GetKind(su)];
                auto value = std::lower_bound(sums.begin(), sums.end(), random.Uniform());
                log.reports.push_back(value == sums.end() ? NO_REPORT : value - sums.begin());
            }
        }
    }
    ReportClassifier::Training training;
    training.epochs = m_epochs;
    training.batchSize = m_batchSize;
    return ReportClassifier::Train(log, training, random).ToModel();
}

bool
CbcssFusion::IsBusy(const Reports& reports)
{
    return m_classifier->BusyLogit(reports.values.data()) > 0;
}

ModelFile
CbcssFusion::ToModel() const
{
    return m_classifier->ToModel();
}
} // namespace ns3::crn
