// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_HMM_TRACKER_H
#define CRN_HMM_TRACKER_H

#include "crn-chain-learner.h"
#include "crn-liar-screen.h"

namespace ns3::crn
{
/**
 * Tracks one channel, and learns each SU's distribution of reports by online EM.
 *
 * An SU's distribution on an idle channel is anchored to the known one under noise, which tells
 * the two states apart. A suspect's is learned too, so a liar is read for what it is worth:
 * inverted, weakly, or not at all.
 */
class HmmTracker
{
  public:
    /// What Update reports before it has learned: the first paper's round figures.
    static constexpr OperatingPoint FIRST_POINT{0.9, 0.1};

    /// The SUs that have one detector. They pool what they learn.
    struct Kind
    {
        SymbolTable noise; ///< An honest SU's distribution on an idle channel
        SymbolTable guess; ///< Where learning of its distribution on a busy one starts
        std::vector<uint32_t> sus;
    };

    /// @param memory slots over which old observations fade
    HmmTracker(const std::vector<Kind>& kinds, double memory);

    /// @param symbols reports whose values are below MAX_SYMBOLS
    Verdict Update(const Reports& symbols);

  private:
    struct SensorState
    {
        SymbolTable idleCounts{};
        SymbolTable busyCounts{};
        SymbolTable logRatio{}; ///< Of busy to idle
        SymbolTable dilutionSlope{};
    };

    void Learn();
    void Fade(double kept, double dilution);
    double GetPoolWeight(const Kind& kind, const SymbolTable& pool) const;
    void Refit();

    /// Returns the summed chi-square divergence of its SUs' busy reports from their idle ones.
    double Refit(const Kind& kind);

    std::vector<Kind> m_kinds;
    double m_memory;
    LiarScreen m_screen;
    std::vector<SensorState> m_sensors;
    ChainLearner m_chain;

    double m_decisions[2][2] = {}; ///< Expected counts, by [is busy][declared busy]
    double m_busySquares = 0;      ///< The sum of the squared weights in the busy counts
    bool m_faint = false;          ///< Busy has come to look almost like idle
    OperatingPoint m_point = FIRST_POINT;
    std::optional<uint64_t> m_lastSlot;
    uint64_t m_age = 0; ///< Slots with reports since learning last started
};
} // namespace ns3::crn

#endif // CRN_HMM_TRACKER_H
