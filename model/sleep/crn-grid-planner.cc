// SPDX-License-Identifier: GPL-2.0-only

#include "crn-grid-planner.h"

#include "ns3/crn-sleep-vote.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::crn
{
namespace
{
constexpr int LOWER_STEPS = 30;
constexpr int UPPER_STEPS = 60;

double
ThresholdStep(const SleepProblem& problem)
{
    return problem.samples / 5.0;
}

/// Keeps the best plan that is valid if all the SNRs are the assumed one.
class Grid
{
  public:
    Grid(const SleepProblem& problem, AssumedSnr assumed)
        : m_problem(problem),
          m_model(problem)
    {
        problem.Check();
        const std::vector<double>& db = problem.snrDb;
        auto [lowest, highest] = std::minmax_element(db.begin(), db.end());
        double mean = std::accumulate(db.begin(), db.end(), 0.0) / db.size();
        double snrDb =
            assumed == AssumedSnr::MEAN ? mean : *(assumed == AssumedSnr::MIN ? lowest : highest);
        m_problem.snrDb.assign(db.size(), snrDb);
        m_scale = SignalScale(snrDb);
    }

    /// Only the highest sleeping rate that gives enough right votes can be the best.
    void Try(double lower, double upper)
    {
        auto votes = m_model.At(m_problem.rule == SleepProblem::OR ? upper : lower, m_scale);
        size_t sensors = m_problem.snrDb.size();
        for (int tenths = 9; tenths >= 1; --tenths)
        {
            double sleepRate = tenths / 10.0;
            auto some = [&](double vote) {
                return 1 - std::pow(1 - (1 - sleepRate) * vote, sensors);
            };
            if (some(votes.wrong) > m_model.Limits().wrong)
            {
                return;
            }
            if (some(votes.right) >= m_model.Limits().right)
            {
                Offer({std::vector(sensors, sleepRate), lower, upper});
                return;
            }
        }
    }

    const std::optional<SleepPlan>& GetBest() const
    {
        return m_best;
    }

  private:
    void Offer(const SleepPlan& plan)
    {
        if (PlanOutcome outcome = EvaluatePlan(m_problem, plan);
            outcome.valid && (!m_best || outcome.costNj < m_bestNj))
        {
            m_best = plan;
            m_bestNj = outcome.costNj;
        }
    }

    SleepProblem m_problem;
    VoteModel m_model;
    double m_scale;
    std::optional<SleepPlan> m_best;
    double m_bestNj = 0;
};
} // namespace

double
MaxLowerThreshold(const SleepProblem& problem)
{
    return LOWER_STEPS * ThresholdStep(problem);
}

double
MaxUpperThreshold(const SleepProblem& problem)
{
    return UPPER_STEPS * ThresholdStep(problem);
}

std::optional<SleepPlan>
SearchGrid(const SleepProblem& problem, AssumedSnr assumed)
{
    // The threshold that casts no votes changes only the energy, so it is best at its far end.
    Grid grid(problem, assumed);
    bool isOr = problem.rule == SleepProblem::OR;
    for (int step = 0; step <= (isOr ? UPPER_STEPS : LOWER_STEPS); ++step)
    {
        double threshold = step * ThresholdStep(problem);
        grid.Try(isOr ? 0 : threshold, isOr ? threshold : MaxUpperThreshold(problem));
    }
    return grid.GetBest();
}

std::optional<SleepPlan>
SearchSleepRate(const SleepProblem& problem, AssumedSnr assumed, double lower, double upper)
{
    Grid grid(problem, assumed);
    grid.Try(lower, upper);
    return grid.GetBest();
}
} // namespace ns3::crn
