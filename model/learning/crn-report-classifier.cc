// SPDX-License-Identifier: GPL-2.0-only

#include "crn-report-classifier.h"

#include "crn-report-network.h"

#include "ns3/crn-error.h"

#include <algorithm>
#include <cmath>

namespace ns3::crn
{
namespace
{
void
Check(const SensingLog& log)
{
    if (log.sensors < 1 || log.sensors > SensingLog::MAX_SENSORS)
    {
        Fail("the CNN takes 1 to ", SensingLog::MAX_SENSORS, " SUs, not ", log.sensors);
    }
    if (log.bits < 1 || log.bits > SensingLog::MAX_BITS)
    {
        Fail("the CNN takes reports of 1 to ", SensingLog::MAX_BITS, " bits, not ", log.bits);
    }
    if (log.reports.size() != log.busy.size() * log.sensors)
    {
        Fail("the CNN's training log needs ", log.sensors, " reports for each slot");
    }
    size_t idle = std::count(log.busy.begin(), log.busy.end(), 0);
    if (idle == 0 || idle == log.busy.size())
    {
        Fail("the CNN's training log needs both idle and busy slots");
    }
    for (int report : log.reports)
    {
        if (report < -1 || report >= 1 << log.bits)
        {
            Fail("the CNN's training log holds ", report, ", not a ", log.bits, "-bit report");
        }
    }
}
} // namespace

ReportClassifier::ReportClassifier(PairTable table)
    : m_table(std::move(table))
{
}

ReportClassifier
ReportClassifier::Train(const SensingLog& log, const Training& training, RandomStream& random)
{
    Check(log);
    if (!(training.epochs > 0 && training.batchSize > 0 && training.rate > 0 &&
          training.momentum >= 0 && training.momentum < 1))
    {
        Fail("the CNN needs epochs, a batch size and a rate above 0, and a momentum below 1");
    }
    ReportNetwork network(log, random);
    for (uint32_t epoch = 0; epoch < training.epochs; ++epoch)
    {
        uint32_t drops = epoch / 10;
        double rate = training.rate * std::pow(0.1, drops);
        ForEachBatch(log.busy.size(), training.batchSize, random, [&](const auto& rows) {
            network.Backward(rows);
            network.Step(rate, training.momentum);
        });
        network.BalanceFill();
    }
    const Perceptron::Values& terms = network.Tabulate().terms;
    if (!std::all_of(terms.begin(), terms.end(), [](float term) { return std::abs(term) < 1e6; }))
    {
        Fail("the CNN's training diverged: use a learning rate below ", training.rate);
    }
    return ReportClassifier(network.Tabulate());
}

double
ReportClassifier::BusyLogit(const int16_t* reports) const
{
    return m_table.Logit(reports);
}

uint32_t
ReportClassifier::GetSensors() const
{
    return m_table.sensors;
}

uint32_t
ReportClassifier::GetBits() const
{
    return m_table.bits;
}

ModelFile
ReportClassifier::ToModel() const
{
    ModelFile model("cbcss");
    model.Set("sus", {double(m_table.sensors)});
    model.Set("report_bits", {double(m_table.bits)});
    model.Set("terms", {m_table.terms.begin(), m_table.terms.end()});
    model.Set("fill", {m_table.fill.begin(), m_table.fill.end()});
    return model;
}

ReportClassifier
ReportClassifier::FromModel(const ModelFile& model)
{
    PairTable table(model.GetCount("sus", 1, SensingLog::MAX_SENSORS),
                    model.GetCount("report_bits", 1, SensingLog::MAX_BITS));
    table.terms = ReadWeights(model, "terms", table.terms.size());
    table.fill = ReadWeights(model, "fill", table.fill.size());
    return ReportClassifier(std::move(table));
}
} // namespace ns3::crn
