// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-cbcss-fusion.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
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
                          MakeStringAccessor(&CbcssFusion::m_modelFile),
                          MakeStringChecker())
            .AddAttribute("LowestSnrDb",
                          "The first SNR to train on; the others follow in steps of 1 dB",
                          DoubleValue(-16),
                          MakeDoubleAccessor(&CbcssFusion::m_lowestSnrDb),
                          MakeDoubleChecker<double>(-60, 60))
            .AddAttribute("HighestSnrDb",
                          "The last SNR to train on",
                          DoubleValue(-6),
                          MakeDoubleAccessor(&CbcssFusion::m_highestSnrDb),
                          MakeDoubleChecker<double>(-60, 60))
            .AddAttribute("ExamplesPerSnr",
                          "Training slots at each SNR",
                          UintegerValue(2000),
                          MakeUintegerAccessor(&CbcssFusion::m_examplesPerSnr),
                          MakeUintegerChecker<uint32_t>(2, 1000000))
            .AddAttribute("Epochs",
                          "Passes over the training set",
                          UintegerValue(ReportClassifier::Training().epochs),
                          MakeUintegerAccessor(&CbcssFusion::m_epochs),
                          MakeUintegerChecker<uint32_t>(1, 1000))
            .AddAttribute("BatchSize",
                          "Examples in one gradient step",
                          UintegerValue(ReportClassifier::Training().batchSize),
                          MakeUintegerAccessor(&CbcssFusion::m_batchSize),
                          MakeUintegerChecker<uint32_t>(1, 4096));
    return tid;
}

void
CbcssFusion::DoConfigure()
{
    const SensingModel& model = GetModel();
    ModelFile file =
        m_modelFile.empty()
            ? model.training.Cached(
                  "cbcss",
                  Concat(model.sus, DescribeAttributes(*this), DescribeAttributes(*model.detector)),
                  [this] { return Train(); })
            : ModelFile::Load(m_modelFile, "cbcss");
    file.Expect("sus", model.sus);
    file.Expect("report_bits", model.detector->GetReportBits());
    m_classifier = ReportClassifier::FromModel(file);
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
        Fail("CBCSS: LowestSnrDb=",
             m_lowestSnrDb,
             " must not exceed HighestSnrDb=",
             m_highestSnrDb);
    }
    if (model.sus > ReportClassifier::MAX_SENSORS || reports > MOST_REPORTS)
    {
        Fail("--sus=",
             model.sus,
             ": cbcss trains on at most ",
             ReportClassifier::MAX_SENSORS,
             " SUs and ",
             MOST_REPORTS,
             " reports; use another --fusion");
    }

    auto cumulative = [&](double snr) {
        auto sums = model.detector->GetReportProbabilities(snr);
        std::partial_sum(sums.begin(), sums.end(), sums.begin());
        return sums;
    };
    RandomStream random = model.training.Stream(TrainingSetup::CBCSS);
    SensingLog log{model.sus, model.detector->GetReportBits(), {}, {}};
    log.reports.reserve(static_cast<size_t>(reports));
    for (int step = 0; step < snrs; ++step)
    {
        const std::vector<double> byState[] = {cumulative(0),
                                               cumulative(DbToLinear(m_lowestSnrDb + step))};
        for (uint32_t example = 0; example < m_examplesPerSnr; ++example)
        {
            log.busy.push_back(example % 2);
            const auto& sums = byState[example % 2];
            for (uint32_t su = 0; su < model.sus; ++su)
            {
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
