// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SLOT_MODEL_H
#define CRN_SLOT_MODEL_H

#include "ns3/crn-agent.h"

#include <algorithm>

namespace ns3::crn
{
/// A probability that is linear in a belief.
struct Line
{
    double ifBusy = 0; ///< At a belief of 0
    double ifIdle = 1;

    double At(double idle) const
    {
        return ifBusy + idle * (ifIdle - ifBusy);
    }

    /// Never quite 0, or a plan would give up, and never learn that it was wrong.
    double GetChance(double idle) const
    {
        return std::clamp(At(idle), 1e-3, 1.0);
    }
};

/// What follows from an SU's belief in a slot, whether or not that belief is right.
struct SlotModel
{
    SlotModel() = default;

    /// For a lone transmitter that loses no frame, and is told the truth.
    SlotModel(const MarkovChain& chain, const OperatingPoint& sensing);

    double GetPosterior(double prior, bool declaredBusy) const;

    /// That the decision is idle.
    double GetChanceOfIdle(double prior) const;

    /// The belief after a frame without an ACK: 0 by Eq. 26, unless frames fail on an idle channel.
    double GetBeliefAfterLoss(double posterior) const;

    Line nextPrior;     ///< By the belief at the end of a slot
    Line declaredIdle;  ///< By the belief before the decision
    Line heard{1, 1};   ///< The decision, after a request; read at 1
    Line granted{1, 1}; ///< A request, in an idle decision that it hears; read at 1
    Line acked;         ///< By the belief after the decision
    std::array<double, 2> evidence{0.5, 0.5}; ///< An even belief after an idle, or a busy, decision
};

/// Fits a SlotModel to an SU's decisions, grants and ACKs. Old slots fade.
class SlotModelFit
{
  public:
    /// @param told stands where there are few observations
    explicit SlotModelFit(const SlotModel& told = {});

    void Observe(const Experience& experience);

    /// The told model until it is contradicted, as a fit would only add noise to it.
    SlotModel Get() const;

    /// True where the observations differ from `model` by more than chance, and enough to matter.
    bool Contradicts(const SlotModel& model) const;

  private:
    /// Least squares.
    class LineFit
    {
      public:
        void Add(double x, double y);
        Line Get(const Line& told) const;

        /// @param share of the mean, below which a difference does not matter
        bool Contradicts(const Line& line, const Line& told, double share) const;

      private:
        double SumSquares(const Line& line) const;

        double m_count = 0;
        double m_x = 0;
        double m_xx = 0;
        double m_y = 0;
        double m_xy = 0;
        double m_yy = 0;
    };

    /// The common odds ratio of beliefs after and before a decision, by Mantel and Haenszel.
    class EvidenceFit
    {
      public:
        void Add(double prior, double posterior);
        double Get(double told) const;
        bool Contradicts(double evidence) const;

      private:
        double m_count = 0;
        double m_forIdle = 0;
        double m_forBusy = 0;
    };

    SlotModel m_told;
    LineFit m_nextPrior;
    LineFit m_declaredIdle;
    LineFit m_heard;
    LineFit m_granted;
    LineFit m_acked;
    std::array<EvidenceFit, 2> m_evidence;
    std::optional<double> m_lastBelief;
};
} // namespace ns3::crn

#endif // CRN_SLOT_MODEL_H
