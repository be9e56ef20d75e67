// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_GENERATOR_H
#define CRN_GENERATOR_H

#include <array>
#include <cstdint>

namespace ns3::crn
{
/// ns-3's RngStream, L'Ecuyer's MRG32k3a, in integer arithmetic: the same numbers, faster.
class Generator
{
  public:
    static constexpr uint64_t M1 = 4294967087;
    static constexpr uint64_t M2 = 4294944443;

    /// One of its two recurrences: the last three values, the oldest first.
    using State = std::array<uint64_t, 3>;

    Generator(uint32_t seed, uint64_t stream, uint64_t run);

    /// In (0, 1).
    double Uniform()
    {
        m_first = NextFirst(m_first);
        m_second = NextSecond(m_second);
        uint64_t difference = m_first[2] - m_second[2] + (m_first[2] <= m_second[2]) * M1;
        return static_cast<int64_t>(difference) * (1.0 / (M1 + 1));
    }

    static State NextFirst(const State& x)
    {
        return {x[1], x[2], (1403580 * x[1] + 810728 * (M1 - x[0])) % M1};
    }

    static State NextSecond(const State& y)
    {
        return {y[1], y[2], (527612 * y[2] + 1370589 * (M2 - y[0])) % M2};
    }

  private:
    State m_first;
    State m_second;
};
} // namespace ns3::crn

#endif // CRN_GENERATOR_H
