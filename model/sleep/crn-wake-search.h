// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_WAKE_SEARCH_H
#define CRN_WAKE_SEARCH_H

#include "ns3/crn-sleep-vote.h"

#include <array>

namespace ns3::crn
{
/**
 * Chooses how often each sensor wakes at one threshold.
 *
 * A sensor's gain and harm are the hazards of its right and wrong votes. The gains must add up to
 * one limit and the harms stay under another. Energy and harm are concave in the gain, so at an
 * optimum every sensor is asleep or as awake as it may be, but for one, or two where the harm
 * limit binds. That is a knapsack problem, solved by branch and bound within a limit on work.
 */
class WakeSearch
{
  public:
    struct Sensor
    {
        VoteModel::Votes votes;
        double awakeNj; ///< The mean energy of a slot awake.
        double maxAwake;
    };

    struct Choice
    {
        std::vector<double> awake; ///< Empty where the gains cannot reach their limit.
        double energyNj = 0;
        double harm = std::numeric_limits<double>::infinity();
    };

    WakeSearch(double minGain, double maxHarm);

    Choice LeastHarm(const std::vector<Sensor>& sensors);

    /// The least energy within the harm limit or, where none is within it, the least harm.
    Choice LeastEnergy(const std::vector<Sensor>& sensors);

  private:
    /// A sensor at its most awake.
    struct Item
    {
        size_t sensor;
        double maxAwake;
        double right;
        double njPerVote;
        double wrongPerVote;
        double gain;
        double energyNj;
        double harm;
        double pricePerGain;
    };

    /// The sums over m_full, and the items that share the gain that is left.
    struct Branch
    {
        double gainLeft;
        double energyNj = 0;
        double harm = 0;
        size_t partCount = 0;
        std::array<size_t, 2> parts{};
    };

    void Load(const std::vector<Sensor>& sensors);
    void SortByPrice(double energyWeight, double harmWeight);
    double RelaxedHarm() const;
    void Search(double energyWeight, double harmWeight);
    void Visit(size_t first, const Branch& branch);
    bool IsDominated(const Item& item);
    double Bound(size_t first, const Branch& branch) const;
    void Complete(const Branch& branch);
    void Offer(Branch branch, std::array<double, 2> partVotes);

    bool LimitsHarm() const
    {
        return m_energyWeight > 0 && m_harmWeight > 0;
    }

    double m_minGain;
    double m_maxHarm;
    double m_energyWeight = 0;
    double m_harmWeight = 0;
    size_t m_sensors = 0;
    size_t m_work = 0;
    std::vector<Item> m_items;
    std::vector<double> m_gainBefore;
    std::vector<double> m_priceBefore;
    std::vector<size_t> m_full;
    std::vector<size_t> m_passedOver;
    Choice m_best;
    double m_bestValue = 0;
};
} // namespace ns3::crn

#endif // CRN_WAKE_SEARCH_H
