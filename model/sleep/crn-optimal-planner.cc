// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-optimal-planner.h"

#include "crn-wake-search.h"

#include <algorithm>
#include <boost/math/tools/roots.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>

namespace ns3::crn
{

namespace
{
constexpr double INF = std::numeric_limits<double>::infinity();

// A threshold with no valid plan scores above every energy, and higher the further it is from one.
constexpr double TOO_MUCH_HARM = 1e30;
constexpr double TOO_LITTLE_GAIN = 1e60;

/// Brackets the root of `f`, whose signs at the two ends differ or are 0.
template <typename F>
std::pair<double, double>
Bracket(F f, double low, double high, double atLow, double atHigh, int bits)
{
    uintmax_t calls = 100;
    return boost::math::tools::toms748_solve(f,
                                             low,
                                             high,
                                             atLow,
                                             atHigh,
                                             boost::math::tools::eps_tolerance<double>(bits),
                                             calls);
}

struct Sample
{
    double looseness;
    double score;
    size_t awakeSensors;
};

/// Searches the one threshold, with the best sleeping rates for each that it tries.
class ThresholdSearch
{
  public:
    explicit ThresholdSearch(const SleepProblem& problem)
        : m_problem(problem),
          m_model(problem),
          // The margins keep rounding from making a plan invalid.
          m_minGain(Hazard(m_model.Limits().right) * (1 + 1e-9) + 1e-11),
          m_maxHarm(Hazard(m_model.Limits().wrong) * (1 - 1e-9) - 1e-11),
          m_search(m_minGain, m_maxHarm),
          m_sensors(problem.snrDb.size())
    {
        for (double snrDb : problem.snrDb)
        {
            m_scales.push_back(SignalScale(snrDb));
        }
    }

    /// @param anyPlan stop at the first valid plan
    std::optional<SleepPlan> Run(bool anyPlan);

  private:
    double Threshold(double looseness) const;
    std::pair<double, double> FindRange();
    void SetThreshold(double looseness);
    void CapEnergy(double capNj);
    double SpareGain() const;
    double LowerTheCap(WakeSearch::Choice& choice);
    Sample Try(double looseness);

    const SleepProblem& m_problem;
    VoteModel m_model;
    double m_minGain;
    double m_maxHarm;
    WakeSearch m_search;
    std::vector<WakeSearch::Sensor> m_sensors;
    std::vector<double> m_scales;
    std::optional<SleepPlan> m_plan;
    double m_planNj = INF;
};

// Votes grow likelier with the looseness. Equal steps of it lie closest around the noise's mean.
double
ThresholdSearch::Threshold(double looseness) const
{
    double deviations = std::sinh(m_problem.rule == SleepProblem::OR ? -looseness : looseness);
    return 2.0 * m_problem.samples * std::exp(deviations / std::sqrt(m_problem.samples));
}

// From where all the sensors together gain enough to where even the best does too much harm.
std::pair<double, double>
ThresholdSearch::FindRange()
{
    auto close = [](double a, double b) { return b - a < 1e-9; };
    auto spareGain = [&](double looseness) {
        SetThreshold(looseness);
        return SpareGain();
    };
    double bestScale = *std::max_element(m_scales.begin(), m_scales.end());
    auto spareHarm = [&](double looseness) {
        auto [right, wrong] = m_model.At(Threshold(looseness), bestScale);
        double votes = std::min(right, m_model.Limits().right);
        return m_maxHarm - m_minGain * Hazard(votes * wrong / right) / Hazard(votes);
    };
    double end = std::asinh(35 * std::sqrt(m_problem.samples));
    double low = boost::math::tools::bisect(spareGain, -end, end, close).second;
    if (spareHarm(low) < 0)
    {
        return {low, low};
    }
    return {low,
            spareHarm(end) >= 0 ? end
                                : boost::math::tools::bisect(spareHarm, low, end, close).first};
}

void
ThresholdSearch::SetThreshold(double looseness)
{
    double threshold = Threshold(looseness);
    double noiseTail = EnergyTail(m_problem.samples, threshold);
    for (size_t j = 0; j < m_sensors.size(); ++j)
    {
        auto votes =
            m_model.FromTails(noiseTail, EnergyTail(m_problem.samples, threshold / m_scales[j]));
        m_sensors[j] = {votes,
                        m_problem.sensingNj + m_problem.reportNj[j] * m_model.Sends(votes),
                        1};
    }
}

void
ThresholdSearch::CapEnergy(double capNj)
{
    for (size_t j = 0; j < m_sensors.size(); ++j)
    {
        double mostNj = m_problem.budgetNj.empty() ? capNj : std::min(capNj, m_problem.budgetNj[j]);
        double awakeNj = m_sensors[j].awakeNj;
        m_sensors[j].maxAwake = awakeNj > 0 ? std::clamp(mostNj / awakeNj - 1e-14, 0.0, 1.0) : 1;
    }
}

double
ThresholdSearch::SpareGain() const
{
    double silence = 1;
    for (const WakeSearch::Sensor& sensor : m_sensors)
    {
        silence *= 1 - sensor.maxAwake * sensor.votes.right;
    }
    // Asks for a little more than WakeSearch, which rounds differently.
    return -std::log(std::max(silence, 1e-30)) - m_minGain * (1 + 1e-9) - 1e-12;
}

// The least cap on every sensor's energy that leaves a valid choice, given one that is valid.
double
ThresholdSearch::LowerTheCap(WakeSearch::Choice& choice)
{
    double validNj = 0;
    for (size_t j = 0; j < m_sensors.size(); ++j)
    {
        validNj = std::max(validNj, choice.awake[j] * m_sensors[j].awakeNj);
    }
    auto spareGain = [&](double capNj) {
        CapEnergy(capNj);
        return SpareGain();
    };
    auto spareHarm = [&](double capNj) {
        CapEnergy(capNj);
        WakeSearch::Choice capped = m_search.LeastHarm(m_sensors);
        double spare = std::max(m_maxHarm - capped.harm, -m_minGain);
        if (spare >= 0 && capNj < validNj)
        {
            validNj = capNj;
            choice = std::move(capped);
        }
        return spare;
    };
    double highNj = validNj;
    double harmLeft = m_maxHarm - choice.harm;
    double gainAtZero = spareGain(0);
    double gainAtHigh = spareGain(highNj);
    if (highNj > 0 && gainAtHigh > 0)
    {
        double lowNj =
            gainAtZero >= 0 ? 0 : Bracket(spareGain, 0, highNj, gainAtZero, gainAtHigh, 24).second;
        if (double atLow = spareHarm(lowNj); atLow < 0 && lowNj < highNj)
        {
            Bracket(spareHarm, lowNj, highNj, atLow, std::max(harmLeft, 1e-300), 20);
        }
    }
    return validNj;
}

Sample
ThresholdSearch::Try(double looseness)
{
    SetThreshold(looseness);
    CapEnergy(INF);
    bool total = m_problem.objective == SleepProblem::TOTAL;
    auto choice = total ? m_search.LeastEnergy(m_sensors) : m_search.LeastHarm(m_sensors);
    if (choice.awake.empty())
    {
        return {looseness, TOO_LITTLE_GAIN * (1 - SpareGain() / m_minGain), 0};
    }
    size_t awake = choice.awake.size() - std::count(choice.awake.begin(), choice.awake.end(), 0);
    if (choice.harm > m_maxHarm)
    {
        return {looseness, TOO_MUCH_HARM * choice.harm / m_maxHarm, awake};
    }
    double costNj = total ? choice.energyNj : LowerTheCap(choice);
    if (costNj < m_planNj)
    {
        for (double& rate : choice.awake)
        {
            rate = 1 - rate;
        }
        m_planNj = costNj;
        m_plan = m_model.MakePlan(std::move(choice.awake), Threshold(looseness));
    }
    return {looseness, costNj, awake};
}

/**
 * The gaps between samples that may hide the optimum. The score has a dip wherever a sensor is just
 * fully awake and a cliff wherever a limit begins to bind, so one descent would not do.
 */
std::vector<bool>
PromisingGaps(const std::vector<Sample>& samples)
{
    constexpr size_t DIPS = 3;
    constexpr size_t FEW_AWAKE = 8; // with more the dips are shallow
    std::vector<bool> gaps(samples.size());
    std::vector<std::pair<double, size_t>> dips;
    for (size_t i = 0; i < samples.size(); ++i)
    {
        double score = samples[i].score;
        double before = i > 0 ? samples[i - 1].score : INF;
        double after = i + 1 < samples.size() ? samples[i + 1].score : INF;
        if (score < before && score <= after)
        {
            dips.emplace_back(score, i);
        }
        if (i + 1 < samples.size())
        {
            bool cliff = (score < TOO_MUCH_HARM) != (after < TOO_MUCH_HARM);
            auto [fewer, more] = std::minmax(samples[i].awakeSensors, samples[i + 1].awakeSensors);
            gaps[i] = cliff || (fewer != more && fewer <= FEW_AWAKE);
        }
    }
    std::sort(dips.begin(), dips.end());
    dips.resize(std::min(dips.size(), DIPS));
    for (auto [score, i] : dips)
    {
        gaps[i] = true;
        gaps[i > 0 ? i - 1 : 0] = true;
    }
    return gaps;
}

std::optional<SleepPlan>
ThresholdSearch::Run(bool anyPlan)
{
    constexpr int FIRST_GAPS = 64;
    constexpr int HALVINGS = 14;
    auto [low, high] = FindRange();
    std::vector<Sample> samples;
    for (int i = 0; i <= (high > low ? FIRST_GAPS : 0) && !(anyPlan && m_plan); ++i)
    {
        samples.push_back(Try(low + (high - low) * i / FIRST_GAPS));
    }
    for (int halving = 0; halving < HALVINGS && !(anyPlan && m_plan); ++halving)
    {
        std::vector<bool> gaps = PromisingGaps(samples);
        for (size_t i = samples.size() - 1; i-- > 0;)
        {
            if (gaps[i])
            {
                double middle = (samples[i].looseness + samples[i + 1].looseness) / 2;
                samples.insert(samples.begin() + i + 1, Try(middle));
            }
        }
    }
    return m_plan;
}
} // namespace

std::optional<SleepPlan>
PlanOptimal(const SleepProblem& problem)
{
    problem.Check();
    return ThresholdSearch(problem).Run(false);
}

std::optional<double>
FindBestQd(SleepProblem problem)
{
    problem.Check();
    problem.objective = SleepProblem::TOTAL;
    // Only validity matters, so without budgets the energies may as well be equal, which is quick.
    if (problem.budgetNj.empty())
    {
        problem.reportNj.assign(problem.reportNj.size(), 0);
    }
    std::optional<double> best;
    problem.beta = 0.5;
    for (int halving = 2; halving <= 16; ++halving)
    {
        bool reached = ThresholdSearch(problem).Run(true).has_value();
        best = reached ? problem.beta : best;
        problem.beta += std::ldexp(reached ? 1 : -1, -halving);
    }
    return best;
}
} // namespace ns3::crn
