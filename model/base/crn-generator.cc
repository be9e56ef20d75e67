// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-generator.h"

#include "ns3/crn-error.h"

namespace ns3::crn
{
namespace
{
using State = Generator::State;
using Matrix = std::array<State, 3>; ///< By column

constexpr int RUN_SHIFT = 76; // runs lie 2^76 numbers apart, and streams 2^127
constexpr int STREAM_SHIFT = 127;

template <uint64_t M>
State
Multiply(const Matrix& matrix, const State& state)
{
    State product{};
    for (size_t row = 0; row < 3; ++row)
    {
        for (size_t column = 0; column < 3; ++column)
        {
            product[row] = (product[row] + matrix[column][row] * state[column]) % M;
        }
    }
    return product;
}

template <uint64_t M, State (*NEXT)(const State&)>
State
Jump(uint32_t seed, uint64_t stream, uint64_t run)
{
    // The matrices that take 1, 2, 4... steps.
    static const auto leaps = [] {
        std::array<Matrix, STREAM_SHIFT + 64> all{
            {{NEXT({1, 0, 0}), NEXT({0, 1, 0}), NEXT({0, 0, 1})}}};
        for (size_t i = 1; i < all.size(); ++i)
        {
            for (size_t column = 0; column < 3; ++column)
            {
                all[i][column] = Multiply<M>(all[i - 1], all[i - 1][column]);
            }
        }
        return all;
    }();
    State state{seed, seed, seed};
    for (int bit = 0; bit < 64; ++bit)
    {
        if (stream >> bit & 1)
        {
            state = Multiply<M>(leaps[STREAM_SHIFT + bit], state);
        }
        if (run >> bit & 1)
        {
            state = Multiply<M>(leaps[RUN_SHIFT + bit], state);
        }
    }
    return state;
}
} // namespace

Generator::Generator(uint32_t seed, uint64_t stream, uint64_t run)
    : m_first(Jump<M1, NextFirst>(seed, stream, run)),
      m_second(Jump<M2, NextSecond>(seed, stream, run))
{
    if (seed == 0 || seed >= M2)
    {
        Fail("RngSeed=", seed, ": must be from 1 to ", M2 - 1);
    }
}
} // namespace ns3::crn
