// SPDX-License-Identifier: GPL-2.0-only

#include "crn-slot-model.h"

namespace ns3::crn
{
namespace
{
constexpr double MEMORY = 2000;   // observations
constexpr double TOLD_WEIGHT = 2; // observations at each end of a line
constexpr double CHI_SQUARE = 14; // of two parameters: one test in 1,000
constexpr double NOT_DENORMAL = 1e-30;

/// Halving now and then is cheaper than fading at every observation.
template <typename... Sums>
void
Fade(double& count, Sums&... sums)
{
    if (count >= MEMORY)
    {
        count /= 2;
        ((sums = sums / 2 + NOT_DENORMAL), ...);
    }
}
} // namespace

SlotModel::SlotModel(const MarkovChain& chain, const OperatingPoint& sensing)
    : nextPrior{chain.Predict(0), chain.Predict(1)},
      declaredIdle{sensing.GetShareDeclaredIdle(0), sensing.GetShareDeclaredIdle(1)},
      evidence{Verdict(false, sensing).UpdateBelief(0.5), Verdict(true, sensing).UpdateBelief(0.5)}
{
}

double
SlotModel::GetPosterior(double prior, bool declaredBusy) const
{
    double idle = prior * evidence[declaredBusy];
    double busy = (1 - prior) * (1 - evidence[declaredBusy]);
    return idle + busy > 0 ? idle / (idle + busy) : prior;
}

// Decisions must not raise the mean belief. Lines that are fitted apart can do so, and a plan would
// then hoard energy for an idle spell that never ends.
double
SlotModel::GetChanceOfIdle(double prior) const
{
    double ifBusy = GetPosterior(prior, true);
    double span = GetPosterior(prior, false) - ifBusy;
    double chance = declaredIdle.GetChance(prior);
    return span > 1e-9 ? std::min(std::max((prior - ifBusy) / span, 1e-3), chance) : chance;
}

// The mean belief must stay as it was, or a plan would fear that sending makes the channel busy.
double
SlotModel::GetBeliefAfterLoss(double posterior) const
{
    double success = acked.GetChance(posterior);
    return posterior > success ? (posterior - success) / (1 - success) : 0;
}

void
SlotModelFit::LineFit::Add(double x, double y)
{
    Fade(m_count, m_x, m_xx, m_y, m_xy, m_yy);
    ++m_count;
    m_x += x;
    m_xx += x * x;
    m_y += y;
    m_xy += x * y;
    m_yy += y * y;
}

Line
SlotModelFit::LineFit::Get(const Line& told) const
{
    double count = m_count + 2 * TOLD_WEIGHT;
    double x = m_x + TOLD_WEIGHT;
    double y = m_y + TOLD_WEIGHT * (told.ifBusy + told.ifIdle);
    double slope =
        (m_xy + TOLD_WEIGHT * told.ifIdle - x * y / count) / (m_xx + TOLD_WEIGHT - x * x / count);
    double ifBusy = (y - slope * x) / count;
    return {ifBusy, ifBusy + slope};
}

double
SlotModelFit::LineFit::SumSquares(const Line& line) const
{
    double a = line.ifBusy;
    double b = line.ifIdle - line.ifBusy;
    return m_yy - 2 * (a * m_y + b * m_xy) + a * a * m_count + 2 * a * b * m_x + b * b * m_xx;
}

bool
SlotModelFit::LineFit::Contradicts(const Line& line, const Line& told, double share) const
{
    double left = SumSquares(Get(told));
    double explained = SumSquares(line) - left;
    // One more miss in the variance, so that a short run of successes proves nothing.
    return explained * m_count > CHI_SQUARE * (left + 1) &&
           explained * m_count > share * share * m_y * m_y;
}

void
SlotModelFit::EvidenceFit::Add(double prior, double posterior)
{
    Fade(m_count, m_forIdle, m_forBusy);
    ++m_count;
    m_forIdle += posterior * (1 - prior);
    m_forBusy += (1 - posterior) * prior;
}

double
SlotModelFit::EvidenceFit::Get(double told) const
{
    return m_forIdle + m_forBusy > 0 ? m_forIdle / (m_forIdle + m_forBusy) : told;
}

bool
SlotModelFit::EvidenceFit::Contradicts(double evidence) const
{
    return std::abs(Get(evidence) - evidence) > 0.02 + 1 / std::sqrt(m_count + 1);
}

SlotModelFit::SlotModelFit(const SlotModel& told)
    : m_told(told)
{
}

void
SlotModelFit::Observe(const Experience& experience)
{
    const double prior = experience.priorIdle;
    if (m_lastBelief)
    {
        m_nextPrior.Add(*m_lastBelief, prior);
    }
    m_lastBelief = experience.situation.idle;
    if (experience.heard)
    {
        m_evidence[experience.verdict.busy].Add(prior, experience.situation.idle);
        m_declaredIdle.Add(prior, !experience.verdict.busy);
    }
    if (experience.requested)
    {
        m_heard.Add(1, experience.heard);
    }
    if (experience.requested && experience.heard && !experience.verdict.busy)
    {
        // A grant that the link cannot carry is as good as none.
        m_granted.Add(1, experience.granted && experience.situation.carries);
    }
    if (experience.action != SILENT)
    {
        m_lastBelief = experience.reward > 0;
        m_acked.Add(experience.situation.idle, *m_lastBelief);
    }
}

SlotModel
SlotModelFit::Get() const
{
    if (!Contradicts(m_told))
    {
        return m_told;
    }
    SlotModel model;
    Line next = m_nextPrior.Get(m_told.nextPrior);
    model.nextPrior = {std::clamp(next.ifBusy, 0.0, 1.0), std::clamp(next.ifIdle, 0.0, 1.0)};
    model.declaredIdle = m_declaredIdle.Get(m_told.declaredIdle);
    model.heard = m_heard.Get(m_told.heard);
    model.granted = m_granted.Get(m_told.granted);
    model.acked = m_acked.Get(m_told.acked);
    model.evidence = {m_evidence[0].Get(m_told.evidence[0]), m_evidence[1].Get(m_told.evidence[1])};
    return model;
}

bool
SlotModelFit::Contradicts(const SlotModel& model) const
{
    return m_nextPrior.Contradicts(model.nextPrior, m_told.nextPrior, 0.04) ||
           m_declaredIdle.Contradicts(model.declaredIdle, m_told.declaredIdle, 0.04) ||
           m_heard.Contradicts(model.heard, m_told.heard, 0.1) ||
           m_granted.Contradicts(model.granted, m_told.granted, 0.1) ||
           m_acked.Contradicts(model.acked, m_told.acked, 0.03) ||
           m_evidence[0].Contradicts(model.evidence[0]) ||
           m_evidence[1].Contradicts(model.evidence[1]);
}
} // namespace ns3::crn
