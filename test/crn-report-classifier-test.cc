// SPDX-License-Identifier: GPL-2.0-only

#include "../model/learning/crn-report-classifier.h"
#include "../model/learning/crn-report-network.h"
#include "crn-test.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ns3::crn::test
{
namespace
{
constexpr double LOCAL_PF = 0.1;

/// A column of the reference, for each SNR from -16 to -6 dB.
std::vector<double>
BySnr(const std::string& column, uint32_t sensors = 10)
{
    std::vector<double> values;
    for (const Row& row : ReadReference("sensing.csv"))
    {
        if (row.GetNumber("sus") == sensors && row.GetNumber("samples") == 300)
        {
            values.push_back(row.GetNumber(column));
        }
    }
    return values;
}

double
Mean(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

/// Idle and busy in turn. One bit is the local decision; more give the energy's quantile when idle.
SensingLog
MakeLog(uint32_t sensors, uint32_t bits, uint32_t perSnr, uint64_t run, double missing = 0)
{
    RandomStream random = RandomStream::ForTraining(run, 1);
    SensingLog log{sensors, bits, {}, {}};
    for (double pd : BySnr("local_pd"))
    {
        for (uint32_t row = 0; row < perSnr; ++row)
        {
            log.busy.push_back(row % 2);
            double power = row % 2 ? std::log(1 - LOCAL_PF) / std::log(1 - pd) : 1;
            for (uint32_t sensor = 0; sensor < sensors; ++sensor)
            {
                double quantile = std::pow(random.Uniform(), power);
                int report = bits == 1 ? quantile > 1 - LOCAL_PF : int(quantile * (1 << bits));
                log.reports.push_back(missing > 0 && random.Uniform() < missing ? -1 : report);
            }
        }
    }
    return log;
}

ReportClassifier
Train(const SensingLog& log, uint32_t epochs = 30)
{
    RandomStream random = RandomStream::ForTraining(1, 2);
    ReportClassifier::Training training;
    training.epochs = epochs;
    return ReportClassifier::Train(log, training, random);
}

template <typename Rule>
double
ErrorOf(const SensingLog& log, Rule saysBusy)
{
    double wrong = 0;
    for (size_t row = 0; row < log.busy.size(); ++row)
    {
        wrong += saysBusy(&log.reports[row * log.sensors]) != bool(log.busy[row]);
    }
    return 2 * wrong / log.busy.size();
}

double
NetworkError(const ReportClassifier& network, const SensingLog& log)
{
    return ErrorOf(log, [&](const int16_t* reports) { return network.BusyLogit(reports) > 0; });
}

/// The exact error, averaged over the SNRs, from every pattern of one-bit reports.
double
ExactError(const ReportClassifier& network)
{
    uint32_t sensors = network.GetSensors();
    std::vector<double> pds = BySnr("local_pd");
    double error = 0;
    for (uint32_t pattern = 0; pattern < 1U << sensors; ++pattern)
    {
        std::vector<int16_t> reports(sensors);
        for (uint32_t sensor = 0; sensor < sensors; ++sensor)
        {
            reports[sensor] = (pattern >> sensor) & 1;
        }
        double ones = std::count(reports.begin(), reports.end(), 1);
        for (double pd : pds)
        {
            double p = network.BusyLogit(reports.data()) > 0 ? LOCAL_PF : pd;
            error += std::pow(p, ones) * std::pow(1 - p, sensors - ones) / pds.size();
        }
    }
    return error;
}

/// The least error on this log of a threshold on the sum, one for each number that arrived.
double
BestCountingError(const SensingLog& log)
{
    std::map<int, std::map<int, std::array<int, 2>>> rows;
    for (size_t row = 0; row < log.busy.size(); ++row)
    {
        auto first = log.reports.begin() + row * log.sensors;
        int missing = std::count(first, first + log.sensors, -1);
        ++rows[missing][std::accumulate(first, first + log.sensors, missing)][log.busy[row]];
    }
    double wrong = std::count(log.busy.begin(), log.busy.end(), 0);
    for (const auto& [missing, bySum] : rows)
    {
        int change = 0;
        int best = 0;
        for (const auto& [sum, counts] : bySum)
        {
            change += counts[1] - counts[0];
            best = std::min(best, change);
        }
        wrong += best;
    }
    return 2 * wrong / log.busy.size();
}

void
NearsTheBlindLimit(Case& t)
{
    for (uint32_t sensors : {5, 10})
    {
        double limit = Mean(BySnr("pe_blind_limit", sensors));
        double error = ExactError(Train(MakeLog(sensors, 1, 2000, sensors)));
        t.AtLeast(error, limit - 1e-5, "no rule beats the limit");
        t.AtMost(error, limit + 0.015, "error");
    }
}

void
OneSensorIsBelieved(Case& t)
{
    for (uint64_t run = 1; run <= 5; ++run)
    {
        RandomStream random = RandomStream::ForTraining(run, 2);
        auto network = ReportClassifier::Train(MakeLog(1, 1, 200, run), {}, random);
        t.Near(ExactError(network), Mean(BySnr("pe_single")), 1e-5, "error");
    }
}

void
MatchesCounting(Case& t)
{
    struct Setting
    {
        uint32_t sensors;
        uint32_t bits;
        double missingInTraining;
        double missingInUse;
    };

    for (Setting s :
         {Setting{10, 1, 0, 0.3}, {10, 1, 0.3, 0.3}, {6, 2, 0, 0.3}, {6, 8, 0, 0}, {60, 1, 0, 0}})
    {
        auto network = Train(MakeLog(s.sensors, s.bits, 600, 1, s.missingInTraining), 12);
        SensingLog fresh = MakeLog(s.sensors, s.bits, 1000, 2, s.missingInUse);
        t.AtMost(NetworkError(network, fresh),
                 BestCountingError(fresh) + 0.025,
                 Concat(s.sensors, " sensors, ", s.bits, " bits"));
    }
}

/// The paper's layers, one sample at a time, with none of the network's shortcuts.
void
TableIsTheConvolution(Case& t)
{
    SensingLog log{3, 1, {0, 1, 1, 1, 0, 0}, {0, 1}};
    RandomStream random = RandomStream::ForTraining(1, 2);
    ReportNetwork network(log, random);
    network.Backward({0, 1});
    network.Step(1, 0);
    const auto& filters = network.GetPerceptron().GetLayer(0);
    const auto& dense = network.GetPerceptron().GetLayer(1);
    const std::array<double, 3> standardized{-1, 1, 1};
    double logit = dense.biases.value[0] + dense.biases.value[1];
    for (size_t position = 0; position < 2; ++position)
    {
        for (size_t f = 0; f < 3; ++f)
        {
            double sum = filters.weights.value[2 * f] * standardized[position] +
                         filters.weights.value[2 * f + 1] * standardized[position + 1] +
                         filters.biases.value[f];
            logit += dense.weights.value[3 * position + f] * std::max(sum, 0.0);
        }
    }
    t.Near(network.Tabulate().Logit(log.reports.data()), logit, 1e-6, "logit");
}

void
GradientsMatchFiniteDifferences(Case& t)
{
    for (uint32_t bits : {1, 2, 5})
    {
        SensingLog log = MakeLog(4, bits, 2, bits, 0.2);
        RandomStream random = RandomStream::ForTraining(bits, 2);
        ReportNetwork network(log, random);
        network.GetPerceptron().Randomize(1, 1, random);
        std::vector<uint32_t> rows(log.busy.size());
        std::iota(rows.begin(), rows.end(), 0);
        network.Backward(rows);
        auto lossAt = [&](float& parameter, float step) {
            float kept = std::exchange(parameter, parameter + step);
            const PairTable& table = network.Tabulate();
            parameter = kept;
            double loss = 0;
            for (uint32_t row : rows)
            {
                double logit = table.Logit(&log.reports[row * log.sensors]);
                loss += std::log1p(std::exp(log.busy[row] ? -logit : logit)) / rows.size();
            }
            return loss;
        };
        for (size_t index : {0, 1})
        {
            Perceptron::Layer& layer = network.GetPerceptron().GetLayer(index);
            for (auto* p : {&layer.weights, &layer.biases})
            {
                for (size_t i = 0; i < p->value.size(); ++i)
                {
                    // The two sides differ where a step crosses a ReLU's corner.
                    double here = lossAt(p->value[i], 0);
                    double left = (here - lossAt(p->value[i], -1e-3)) / 1e-3;
                    double right = (lossAt(p->value[i], 1e-3) - here) / 1e-3;
                    t.Near(p->gradient[i],
                           (left + right) / 2,
                           std::abs(left - right) / 2 + 2e-4,
                           Concat("layer ", index));
                }
            }
        }
    }
}

void
SavedModelDecidesAlike(Case& t)
{
    SensingLog log = MakeLog(4, 3, 20, 1, 0.2);
    auto network = Train(log, 2);
    ModelFile model = ModelFile::Parse(network.ToModel().ToText(), "saved", "cbcss");
    auto loaded = ReportClassifier::FromModel(model);
    for (size_t i = 0; i < log.reports.size(); i += log.sensors)
    {
        t.Equal(loaded.BusyLogit(&log.reports[i]), network.BusyLogit(&log.reports[i]), "logit");
    }
    model.Set("fill", std::vector<double>(16, 1e300));
    t.Refuses([&] { ReportClassifier::FromModel(model); }, "damaged");
    model.Set("sus", {5});
    t.Refuses([&] { ReportClassifier::FromModel(model); }, "values of 'terms'");
}

void
RefusesBadLogs(Case& t)
{
    t.Refuses([] { Train({2001, 1, {}, {}}); }, "1 to 2000 SUs");
    t.Refuses([] { Train({1, 9, {0, 1}, {0, 1}}); }, "1 to 8 bits");
    t.Refuses([] { Train({2, 1, {0, 1}, {0, 1}}); }, "2 reports for each slot");
    t.Refuses([] { Train({1, 1, {0, 1}, {1, 1}}); }, "both idle and busy");
    t.Refuses([] { Train({1, 1, {0, 2}, {0, 1}}); }, "not a 1-bit report");
    t.Refuses([] { Train({1, 1, {0, 1}, {0, 1}}, 0); }, "epochs");
}

Suite g_suite("crn-report-classifier",
              {{"nears the blind limit", NearsTheBlindLimit},
               {"one sensor is believed", OneSensorIsBelieved},
               {"matches counting with missing, multi-bit or many reports", MatchesCounting},
               {"the table is the convolution", TableIsTheConvolution},
               {"gradients match finite differences", GradientsMatchFiniteDifferences},
               {"a saved model decides alike", SavedModelDecidesAlike},
               {"refuses bad logs", RefusesBadLogs}});
} // namespace
} // namespace ns3::crn::test
