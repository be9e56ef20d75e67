// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PERCEPTRON_H
#define CRN_PERCEPTRON_H

#include "ns3/crn-model-file.h"
#include "ns3/crn-random-stream.h"

#include <new>
#include <vector>

namespace ns3::crn
{
/// Eigen treats the values before the first aligned one apart, and rounds them otherwise. So
/// results repeat only where every array starts on the widest register's boundary.
template <typename T>
struct AlignedAllocator
{
    using value_type = T;
    static constexpr std::align_val_t ALIGNMENT{64};

    AlignedAllocator() = default;

    template <typename Other>
    AlignedAllocator(const AlignedAllocator<Other>&)
    {
    }

    T* allocate(size_t count)
    {
        return static_cast<T*>(::operator new(count * sizeof(T), ALIGNMENT));
    }

    void deallocate(T* values, size_t)
    {
        ::operator delete(values, ALIGNMENT);
    }

    bool operator==(const AlignedAllocator&) const
    {
        return true;
    }

    bool operator!=(const AlignedAllocator&) const
    {
        return false;
    }
};

/// Dense layers with ReLU between them. A batch holds its samples one after another.
class Perceptron
{
  public:
    using Values = std::vector<float, AlignedAllocator<float>>;

    struct Parameters
    {
        Values value;
        Values gradient;
        Values velocity;
        Values meanSquare; ///< Adam's only.

        void StepSgd(double rate, double momentum);
    };

    struct Layer
    {
        uint32_t inputs;
        uint32_t outputs;
        Parameters weights; ///< For each output in turn, its weight on each input.
        Parameters biases;
        Values input; ///< Of the last Forward.
    };

    /// @param widths of the input and of each layer; every parameter starts at 0
    explicit Perceptron(const std::vector<uint32_t>& widths);

    /// Draws a layer's weights evenly from -bound to bound.
    void Randomize(size_t layer, double bound, RandomStream& random);

    const Values& Forward(const Values& batch);

    /// Sets the gradients, given that of the loss by each output of the last Forward.
    void Backward(Values gradient);

    void StepAdam(double rate);

    Layer& GetLayer(size_t index)
    {
        return m_layers[index];
    }

    void WriteTo(ModelFile& model) const;
    void ReadFrom(const ModelFile& model);

  private:
    std::vector<Layer> m_layers;
    Values m_output;
    uint64_t m_adamSteps = 0;
};

/// Calls `step` with each batch of row numbers in one shuffled pass over `rows` rows.
void ForEachBatch(size_t rows,
                  size_t batchSize,
                  RandomStream& random,
                  const std::function<void(const std::vector<uint32_t>&)>& step);

/// A saved array in single precision. Refuses values too large to have come from training.
Perceptron::Values ReadWeights(const ModelFile& model, const std::string& name, size_t count);

double Sigmoid(double x);
} // namespace ns3::crn

#endif // CRN_PERCEPTRON_H
