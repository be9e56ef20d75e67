// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_HMM_TRACKER_H
#define CRN_HMM_TRACKER_H

#include "crn-chain-learner.h"
#include "crn-inversion-screen.h"
#include "crn-share-screen.h"

namespace ns3::crn
{
/**
 * Tracks one channel, and learns each SU's distribution of reports by online EM.
 *
 * An SU's distribution on an idle channel is anchored to the known one under noise, which tells
 * the two states apart. A suspect's is learned too, so a liar is read for what it is worth:
 * inverted, weakly, or not at all.
 *
 * Where the SNRs are known, a second filter takes them as true and discounts the SUs that do not
 * fit them, or invert. It has less to learn, so it decides unless the first predicts the reports
 * clearly better than it, and than noise alone.
 */
class HmmTracker
{
  public:
    /// The SUs that have one detector. They pool what they learn.
    struct Kind
    {
        SymbolTable noise; ///< An honest SU's distribution on an idle channel
        SymbolTable guess; ///< Where learning of its distribution on a busy one starts
        std::vector<uint32_t> sus;
    };

    /// A slot's probabilities of idle.
    struct Belief
    {
        double longRun;
        double prior;
        double posterior;
    };

    /**
     * @param nominal by SU, its distribution on a busy channel; empty where the SNRs are unknown
     * @param memory slots over which old observations fade
     */
    HmmTracker(const std::vector<Kind>& kinds,
               const std::vector<SymbolTable>& nominal,
               double memory);

    /// @param symbols reports whose values are below MAX_SYMBOLS
    Belief Update(const Reports& symbols);

  private:
    struct SensorState
    {
        SymbolTable idleCounts{};
        SymbolTable busyCounts{};
        SymbolTable logRatio{}; ///< Of busy to idle
        SymbolTable dilutionSlope{};
        SymbolTable nominalLogRatio{};
        SymbolTable logIdleOverNominal{}; ///< Between the two filters' distributions when idle
        SymbolTable nominalBusy{};
    };

    void Learn();
    bool ReviewSuspects(); ///< True if there is a new one
    void Fade(double kept, double dilution);
    double GetPoolWeight(const Kind& kind, const SymbolTable& pool) const;
    void Refit();
    void RefitNominal(size_t su, const SymbolTable& noise, const SymbolTable& learnedIdle);
    bool PrefersLearned() const;

    /// Returns the summed chi-square divergence of its SUs' busy reports from their idle ones.
    double Refit(const Kind& kind);

    std::vector<Kind> m_kinds;
    double m_memory;
    LiarScreen m_screen;
    ShareScreen m_shareScreen;
    InversionScreen m_inversionScreen;
    std::vector<SensorState> m_sensors;
    ChainLearner m_chain;

    bool m_knowsSnrs;
    ChainLearner m_nominalChain;
    double m_learnedLead;   ///< The bounded log-likelihood ratio of learned to nominal
    double m_leadOverNoise; ///< The same, to a channel that is always idle

    double m_busySlots = 0;   ///< The sum of the weights in the busy counts
    double m_busySquares = 0; ///< The sum of the squared weights in the busy counts
    bool m_faint = false;     ///< Busy has come to look almost like idle
    std::optional<uint64_t> m_lastSlot;
    uint64_t m_age = 0; ///< Slots with reports since learning last started
};
} // namespace ns3::crn

#endif // CRN_HMM_TRACKER_H
