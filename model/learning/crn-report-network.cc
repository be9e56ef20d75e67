// SPDX-License-Identifier: GPL-2.0-only

#include "crn-report-network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
namespace
{
/// The paper's largest network. Beyond it the dense step shrinks as the loss's curvature grows,
/// K^2.
constexpr double PAPER_SENSORS = 20;

Perceptron::Values
Transpose(const Perceptron::Values& values, size_t rows)
{
    Perceptron::Values result(values.size());
    size_t columns = values.size() / rows;
    for (size_t row = 0; row < rows; ++row)
    {
        for (size_t column = 0; column < columns; ++column)
        {
            result[column * rows + row] = values[row * columns + column];
        }
    }
    return result;
}
} // namespace

ReportNetwork::ReportNetwork(const SensingLog& log, RandomStream& random)
    : m_log(log),
      m_table(log.sensors, log.bits),
      m_perceptron({2, log.sensors, m_table.pairs})
{
    MeasureInputs();
    SetFill(0.5);
    m_perceptron.Randomize(0, 0.5, random);
    m_perceptron.Randomize(1, 0.1 / std::sqrt(log.sensors * m_table.pairs), random);
    // Every filter starts active at the mean input, so that none is dead from birth.
    auto& biases = m_perceptron.GetLayer(0).biases.value;
    std::fill(biases.begin(), biases.end(), 0.2);
}

void
ReportNetwork::MeasureInputs()
{
    uint32_t levels = m_table.levels;
    // A prior of one row spread evenly covers a sensor that never reported.
    m_meanMix.fill(std::vector<double>(m_table.fill.size(), 1.0 / levels));
    const int16_t* report = m_log.reports.data();
    for (uint8_t busy : m_log.busy)
    {
        double* sum = m_meanMix[busy != 0].data();
        for (uint32_t sensor = 0; sensor < m_log.sensors; ++sensor, ++report, sum += levels)
        {
            if (*report >= 0)
            {
                std::transform(sum, sum + levels, m_table.Mix(sensor, *report), sum, std::plus());
            }
        }
    }
    double mean = 0;
    double square = 0;
    for (auto& sums : m_meanMix)
    {
        for (auto sum = sums.begin(); sum != sums.end(); sum += levels)
        {
            double count = std::accumulate(sum, sum + levels, 0.0);
            for (uint32_t level = 0; level < levels; ++level)
            {
                sum[level] /= count;
                mean += sum[level] * level / (2 * m_log.sensors);
                square += sum[level] * level * level / (2 * m_log.sensors);
            }
        }
    }
    // The input layer standardises.
    double deviation = std::sqrt(square - mean * mean);
    for (uint32_t left = 0; left < levels; ++left)
    {
        for (uint32_t right = 0; right < levels; ++right)
        {
            m_levelPairs.push_back((left - mean) / deviation);
            m_levelPairs.push_back((right - mean) / deviation);
        }
    }
}

const PairTable&
ReportNetwork::Tabulate()
{
    m_table.terms = Transpose(m_perceptron.Forward(m_levelPairs), m_table.levels * m_table.levels);
    return m_table;
}

void
ReportNetwork::Backward(const std::vector<uint32_t>& rows)
{
    Perceptron::Values gradient(Tabulate().terms.size());
    for (size_t row : rows)
    {
        const int16_t* reports = &m_log.reports[row * m_log.sensors];
        double error = Sigmoid(m_table.Logit(reports)) - (m_log.busy[row] != 0);
        if (std::abs(error) > 1e-9) // less is lost in single precision
        {
            m_table.AddGradient(reports, error / rows.size(), gradient);
        }
    }
    m_perceptron.Backward(Transpose(gradient, m_table.pairs));
}

void
ReportNetwork::Step(double rate, double momentum)
{
    Perceptron::Layer& filters = m_perceptron.GetLayer(0);
    Perceptron::Layer& dense = m_perceptron.GetLayer(1);
    double size = std::max(1.0, m_log.sensors / PAPER_SENSORS);
    filters.weights.StepSgd(rate, momentum);
    filters.biases.StepSgd(rate, momentum);
    // The softmax's rows move equally and oppositely, so their difference moves twice as far.
    dense.weights.StepSgd(2 * rate / (size * size), momentum);
    // The one bias is held in shares, one at each position.
    dense.biases.StepSgd(2 * rate / m_table.pairs, momentum);
}

void
ReportNetwork::SetFill(double busyShare)
{
    for (size_t i = 0; i < m_table.fill.size(); ++i)
    {
        m_table.fill[i] = (1 - busyShare) * m_meanMix[0][i] + busyShare * m_meanMix[1][i];
    }
}

void
ReportNetwork::BalanceFill()
{
    Tabulate();
    std::vector<int16_t> silence(m_log.sensors, -1);
    double busyShare = 0.5;
    for (int halving = 2; halving < 20; ++halving)
    {
        SetFill(busyShare);
        busyShare -= std::copysign(std::ldexp(1, -halving), m_table.Logit(silence.data()));
    }
}
} // namespace ns3::crn
