// SPDX-License-Identifier: GPL-2.0-only

#include "crn-wake-search.h"

#include <algorithm>
#include <cmath>

namespace ns3::crn
{
namespace
{
constexpr double INF = std::numeric_limits<double>::infinity();

/// The steps that a search may take.
size_t
WorkLimit(size_t items)
{
    return 4000 + 40 * items;
}
} // namespace

WakeSearch::WakeSearch(double minGain, double maxHarm)
    : m_minGain(minGain),
      m_maxHarm(maxHarm)
{
}

WakeSearch::Choice
WakeSearch::LeastHarm(const std::vector<Sensor>& sensors)
{
    Load(sensors);
    Search(0, 1);
    return m_best;
}

WakeSearch::Choice
WakeSearch::LeastEnergy(const std::vector<Sensor>& sensors)
{
    Load(sensors);
    Search(1, 0);
    if (m_best.awake.empty() || m_best.harm <= m_maxHarm)
    {
        return m_best;
    }
    double lowestNj = m_best.energyNj;
    Search(0, 1);
    if (m_best.harm > m_maxHarm || m_best.energyNj <= lowestNj)
    {
        return m_best;
    }
    // Prices harm so that the relaxed problem just meets its limit: the Lagrange multiplier.
    double high = std::log(m_best.energyNj / m_maxHarm) + 8;
    for (double step = 8; step > 0.01; step /= 2)
    {
        SortByPrice(1, std::exp(high - step));
        high -= RelaxedHarm() <= m_maxHarm ? step : 0;
    }
    Search(1, std::exp(high));
    return m_best;
}

void
WakeSearch::Load(const std::vector<Sensor>& sensors)
{
    m_sensors = sensors.size();
    m_items.clear();
    m_best = {};
    double enough = -std::expm1(-m_minGain);
    for (size_t j = 0; j < sensors.size(); ++j)
    {
        auto [right, wrong] = sensors[j].votes;
        double votes = std::min(enough, sensors[j].maxAwake * right);
        if (votes > 1e-30)
        {
            double njPerVote = sensors[j].awakeNj / right;
            m_items.push_back({j,
                               sensors[j].maxAwake,
                               right,
                               njPerVote,
                               wrong / right,
                               votes < enough ? Hazard(votes) : m_minGain,
                               votes * njPerVote,
                               Hazard(votes * wrong / right),
                               0});
        }
    }
}

void
WakeSearch::SortByPrice(double energyWeight, double harmWeight)
{
    for (Item& item : m_items)
    {
        item.pricePerGain = (energyWeight * item.energyNj + harmWeight * item.harm) / item.gain;
    }
    std::sort(m_items.begin(), m_items.end(), [](const Item& a, const Item& b) {
        return a.pricePerGain != b.pricePerGain ? a.pricePerGain < b.pricePerGain
                                                : a.sensor < b.sensor;
    });
}

double
WakeSearch::RelaxedHarm() const
{
    double harm = 0;
    double gainLeft = m_minGain;
    for (const Item& item : m_items)
    {
        double gain = std::min(gainLeft, item.gain);
        harm += item.harm * gain / item.gain;
        gainLeft -= gain;
    }
    return harm;
}

void
WakeSearch::Search(double energyWeight, double harmWeight)
{
    m_energyWeight = energyWeight;
    m_harmWeight = harmWeight;
    SortByPrice(energyWeight, harmWeight);
    m_gainBefore.assign(1, 0);
    m_priceBefore.assign(1, 0);
    for (const Item& item : m_items)
    {
        m_gainBefore.push_back(m_gainBefore.back() + item.gain);
        m_priceBefore.push_back(m_priceBefore.back() + item.gain * item.pricePerGain);
    }
    m_bestValue = LimitsHarm() ? m_best.energyNj : INF;
    m_work = 0;
    Visit(0, {m_minGain});
}

void
WakeSearch::Visit(size_t first, const Branch& branch)
{
    size_t passedOver = m_passedOver.size();
    for (size_t i = first; i < m_items.size() && ++m_work < WorkLimit(m_items.size()); ++i)
    {
        const Item& item = m_items[i];
        if (Bound(i, branch) >= m_bestValue)
        {
            break;
        }
        if (IsDominated(item))
        {
            continue;
        }
        Branch full = branch;
        full.gainLeft -= item.gain;
        full.energyNj += item.energyNj;
        full.harm += item.harm;
        if (full.gainLeft > 0 && (!LimitsHarm() || full.harm < m_maxHarm))
        {
            m_full.push_back(i);
            Complete(full);
            Visit(i + 1, full);
            m_full.pop_back();
        }
        m_passedOver.push_back(i);
        if (branch.partCount < (LimitsHarm() ? 2U : 1U))
        {
            Branch part = branch;
            part.parts[part.partCount++] = i;
            Complete(part);
            Visit(i + 1, part);
        }
    }
    m_passedOver.resize(passedOver);
}

// An item need not wake while one that is no worse in any way has room left.
bool
WakeSearch::IsDominated(const Item& item)
{
    return std::any_of(m_passedOver.begin(), m_passedOver.end(), [&](size_t index) {
        const Item& other = m_items[index];
        return other.gain >= item.gain &&
               (m_energyWeight == 0 || other.njPerVote <= item.njPerVote) &&
               (m_harmWeight == 0 || other.wrongPerVote <= item.wrongPerVote);
    });
}

// Buys the gain that is left at each item's price when full, which concavity makes its lowest.
double
WakeSearch::Bound(size_t first, const Branch& branch) const
{
    double bound = m_energyWeight * branch.energyNj +
                   m_harmWeight * (branch.harm - (LimitsHarm() ? m_maxHarm : 0));
    double gainLeft = branch.gainLeft;
    for (size_t k = 0; k < branch.partCount; ++k)
    {
        const Item& item = m_items[branch.parts[k]];
        double gain = std::min(gainLeft, item.gain);
        bound += gain * item.pricePerGain;
        gainLeft -= gain;
    }
    double target = m_gainBefore[first] + gainLeft;
    auto end = std::lower_bound(m_gainBefore.begin() + first + 1, m_gainBefore.end(), target);
    if (end == m_gainBefore.end())
    {
        return INF;
    }
    size_t last = end - m_gainBefore.begin() - 1;
    return bound + m_priceBefore[last] - m_priceBefore[first] +
           (target - m_gainBefore[last]) * m_items[last].pricePerGain;
}

void
WakeSearch::Complete(const Branch& branch)
{
    const Item& p = m_items[branch.parts[0]];
    const Item& q = m_items[branch.parts[1]];
    if (branch.partCount == 1 && p.gain >= branch.gainLeft)
    {
        Offer(branch, {-std::expm1(-branch.gainLeft), 0});
    }
    else if (branch.partCount == 2 && p.gain + q.gain >= branch.gainLeft)
    {
        // With both limits met exactly, their probabilities x and y of a right vote satisfy
        // (1 - x)(1 - y) = 1 - right and (1 - rp x)(1 - rq y) = 1 - wrong: a quadratic in x.
        double right = -std::expm1(-branch.gainLeft);
        double wrong = -std::expm1(branch.harm - m_maxHarm * (1 - 1e-9));
        double rp = p.wrongPerVote;
        double rq = q.wrongPerVote;
        double a = rp * (1 - rq);
        double b = rq - rp + rp * rq * right - wrong;
        double c = wrong - rq * right;
        double half = -(b + std::copysign(std::sqrt(b * b - 4 * a * c), b)) / 2;
        for (double x : {half / a, c / half})
        {
            double y = (right - x) / (1 - x);
            if (x > 0 && x < right && Hazard(x) <= p.gain && Hazard(y) <= q.gain)
            {
                Offer(branch, {x, y});
            }
        }
    }
}

void
WakeSearch::Offer(Branch branch, std::array<double, 2> partVotes)
{
    for (size_t k = 0; k < branch.partCount; ++k)
    {
        const Item& item = m_items[branch.parts[k]];
        branch.energyNj += partVotes[k] * item.njPerVote;
        branch.harm += Hazard(partVotes[k] * item.wrongPerVote);
    }
    double value = m_energyWeight > 0 ? branch.energyNj : branch.harm;
    if (value >= m_bestValue || (LimitsHarm() && branch.harm > m_maxHarm))
    {
        return;
    }
    m_bestValue = value;
    m_best.energyNj = branch.energyNj;
    m_best.harm = branch.harm;
    m_best.awake.assign(m_sensors, 0);
    for (size_t index : m_full)
    {
        m_best.awake[m_items[index].sensor] = m_items[index].maxAwake;
    }
    for (size_t k = 0; k < branch.partCount; ++k)
    {
        const Item& item = m_items[branch.parts[k]];
        m_best.awake[item.sensor] = std::min(item.maxAwake, partVotes[k] / item.right);
    }
}
} // namespace ns3::crn
