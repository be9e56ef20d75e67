// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-perceptron.h"

#include "ns3/crn-error.h"

#include <Eigen/Core>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
namespace
{
/// Keeps a decaying average out of the subnormal numbers, which are slow on many processors.
constexpr float TINY = 1e-20F;

Eigen::Map<Eigen::MatrixXf>
AsMatrix(Perceptron::Values& values, size_t rows)
{
    return {values.data(), Eigen::Index(rows), Eigen::Index(values.size() / rows)};
}

Eigen::Map<Eigen::ArrayXf>
AsArray(Perceptron::Values& values)
{
    return {values.data(), Eigen::Index(values.size())};
}

Perceptron::Parameters
Zeros(size_t count)
{
    Perceptron::Values zeros(count);
    return {zeros, zeros, zeros, {}};
}
} // namespace

void
Perceptron::Parameters::StepSgd(double rate, double momentum)
{
    AsArray(velocity) = float(momentum) * AsArray(velocity) + AsArray(gradient) + TINY;
    AsArray(value) -= float(rate) * AsArray(velocity);
}

Perceptron::Perceptron(const std::vector<uint32_t>& widths)
{
    for (size_t i = 1; i < widths.size(); ++i)
    {
        m_layers.push_back(
            {widths[i - 1], widths[i], Zeros(widths[i - 1] * widths[i]), Zeros(widths[i]), {}});
    }
}

void
Perceptron::Randomize(size_t layer, double bound, RandomStream& random)
{
    for (float& weight : m_layers[layer].weights.value)
    {
        weight = bound * (2 * random.Uniform() - 1);
    }
}

const Perceptron::Values&
Perceptron::Forward(const Values& batch)
{
    m_layers[0].input = batch;
    for (size_t i = 0; i < m_layers.size(); ++i)
    {
        Layer& layer = m_layers[i];
        bool last = i + 1 == m_layers.size();
        Values& next = last ? m_output : m_layers[i + 1].input;
        next.resize(layer.input.size() / layer.inputs * layer.outputs);
        auto output = AsMatrix(next, layer.outputs);
        output.noalias() = AsMatrix(layer.weights.value, layer.inputs).transpose() *
                           AsMatrix(layer.input, layer.inputs);
        output.colwise() += AsArray(layer.biases.value).matrix();
        if (!last)
        {
            AsArray(next) = AsArray(next).max(0.0F);
        }
    }
    return m_output;
}

void
Perceptron::Backward(Values gradient)
{
    for (size_t i = m_layers.size(); i-- > 0;)
    {
        Layer& layer = m_layers[i];
        auto byOutput = AsMatrix(gradient, layer.outputs);
        AsMatrix(layer.weights.gradient, layer.inputs).noalias() =
            AsMatrix(layer.input, layer.inputs) * byOutput.transpose();
        AsArray(layer.biases.gradient) = byOutput.rowwise().sum();
        if (i > 0)
        {
            Values byInput(layer.input.size());
            AsMatrix(byInput, layer.inputs).noalias() +=
                AsMatrix(layer.weights.value, layer.inputs) * byOutput;
            for (size_t k = 0; k < byInput.size(); ++k)
            {
                byInput[k] *= static_cast<float>(layer.input[k] > 0);
            }
            gradient = std::move(byInput);
        }
    }
}

void
Perceptron::StepAdam(double rate)
{
    constexpr float FIRST = 0.9F;
    constexpr float SECOND = 0.999F;
    double steps = ++m_adamSteps;
    float unbiased = rate * std::sqrt(1 - std::pow(SECOND, steps)) / (1 - std::pow(FIRST, steps));
    for (Layer& layer : m_layers)
    {
        for (Parameters* p : {&layer.weights, &layer.biases})
        {
            p->meanSquare.resize(p->value.size());
            auto gradient = AsArray(p->gradient);
            auto mean = AsArray(p->velocity);
            auto square = AsArray(p->meanSquare);
            mean = FIRST * mean + (1 - FIRST) * gradient + TINY;
            square = SECOND * square + (1 - SECOND) * gradient.square() + TINY;
            AsArray(p->value) -= unbiased * mean / (square.sqrt() + 1e-8F);
        }
    }
}

void
Perceptron::WriteTo(ModelFile& model) const
{
    for (size_t i = 0; i < m_layers.size(); ++i)
    {
        const Values& weights = m_layers[i].weights.value;
        const Values& biases = m_layers[i].biases.value;
        model.Set(Concat("weights", i), {weights.begin(), weights.end()});
        model.Set(Concat("biases", i), {biases.begin(), biases.end()});
    }
}

void
Perceptron::ReadFrom(const ModelFile& model)
{
    for (size_t i = 0; i < m_layers.size(); ++i)
    {
        Layer& layer = m_layers[i];
        layer.weights.value = ReadWeights(model, Concat("weights", i), layer.weights.value.size());
        layer.biases.value = ReadWeights(model, Concat("biases", i), layer.outputs);
    }
}

void
ForEachBatch(size_t rows,
             size_t batchSize,
             RandomStream& random,
             const std::function<void(const std::vector<uint32_t>&)>& step)
{
    std::vector<uint32_t> order(rows);
    std::iota(order.begin(), order.end(), 0);
    std::vector<uint32_t> batch;
    for (size_t i = 0; i < rows; ++i)
    {
        std::swap(order[i], order[i + random.Below(rows - i)]);
        batch.push_back(order[i]);
        if (batch.size() == batchSize || i + 1 == rows)
        {
            step(batch);
            batch.clear();
        }
    }
}

Perceptron::Values
ReadWeights(const ModelFile& model, const std::string& name, size_t count)
{
    const std::vector<double>& values = model.Get(name, count);
    for (double value : values)
    {
        if (std::abs(value) > 1e9)
        {
            Fail("the model is damaged: '", name, "' holds ", value);
        }
    }
    return {values.begin(), values.end()};
}

double
Sigmoid(double x)
{
    return 1 / (1 + std::exp(-x));
}
} // namespace ns3::crn
