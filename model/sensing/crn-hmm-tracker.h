// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_HMM_TRACKER_H
#define CRN_HMM_TRACKER_H

#include "ns3/crn-fusion-rule.h"
#include "ns3/crn-markov-chain.h"

#include <array>

namespace ns3::crn
{
/**
 * A forward filter for one channel that learns its own parameters by online EM.
 *
 * An SU's distribution on an idle channel is anchored to the known one under noise, which tells
 * the two states apart. An SU whose reports contradict the anchor far more than the majority's is
 * released from it, so a liar is read for what it is worth: inverted, weakly, or not at all.
 */
class HmmTracker
{
  public:
    static constexpr size_t MAX_SYMBOLS = 8;
    using Table = std::array<double, MAX_SYMBOLS>;

    /**
     * @param noise an honest SU's distribution of symbols on an idle channel
     * @param guess where learning of its distribution on a busy one starts
     * @param shift a report value's symbol is value >> shift
     * @param memory slots over which old observations fade
     */
    HmmTracker(uint32_t sus, const Table& noise, const Table& guess, uint32_t shift, double memory);

    Verdict Update(const Reports& reports);

    /// What Update reports before it has learned: the first paper's round figures.
    static constexpr OperatingPoint FIRST_POINT{0.9, 0.1};

  private:
    struct SensorState
    {
        Table idleCounts{};
        Table busyCounts{};
        Table logRatio{}; ///< Of busy to idle, by symbol
        bool anchored = true;
    };

    void Refit();
    void ReviewAnchors();
    void Forget(double kept);

    Table m_noise;
    Table m_guess;
    uint32_t m_shift;
    double m_memory;
    std::vector<SensorState> m_sensors;

    MarkovChain m_chain;
    double m_transitions[2][2] = {}; ///< Expected counts, by [was busy][is busy]
    double m_decisions[2][2] = {};   ///< Expected counts, by [is busy][declared busy]
    OperatingPoint m_point = FIRST_POINT;

    double m_idle = 0.5;
    std::optional<uint64_t> m_lastSlot;
    uint64_t m_age = 0; ///< Slots with reports since learning last started
};
} // namespace ns3::crn

#endif // CRN_HMM_TRACKER_H
