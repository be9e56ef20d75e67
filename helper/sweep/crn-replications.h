// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_REPLICATIONS_H
#define CRN_REPLICATIONS_H

#include "crn-estimate.h"

#include <map>

namespace ns3::crn
{
/// The numbers of independent runs of one setting. Knows which columns of summary.csv are shares
/// and counts, and of what.
class Replications
{
  public:
    void Add(const Row& run);

    /// Undefined unless every run has the value.
    Estimate GetEstimate(const std::string& column) const;

  private:
    /// Empty unless every run has the value.
    std::vector<double> Get(const std::string& column) const;

    double GetMean(const std::string& column) const;

    /// Run by run, what a column is a share of. Empty if it is no share, or the runs do not say.
    std::vector<double> ListTrials(const std::string& column) const;

    std::vector<Estimate::Share> ListShares(const std::string& column) const;
    double GetEventSize(const std::string& column) const;

    std::map<std::string, std::vector<double>> m_values;
    size_t m_runs = 0;
};
} // namespace ns3::crn

#endif // CRN_REPLICATIONS_H
