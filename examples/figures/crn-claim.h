// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CLAIM_H
#define CRN_CLAIM_H

#include "crn-curve.h"

namespace ns3::crn
{
/**
 * A statement that a quantity lies between two bounds at every point compared. The points'
 * intervals are widened (Bonferroni) so that all of them hold together with 95% confidence.
 */
class Claim
{
  public:
    Claim(std::string statement, std::string quantity, double low, double high = HUGE_VAL);

    Claim& At(const std::string& where, const Estimate& estimate);
    Claim& Along(const Curve& curve, const std::string& label = "");

    /**
     * "holds" where every interval is within the bounds. Otherwise, by whether some are within
     * them and some outside: "holds where resolved", "holds in part", "fails" or "undecided".
     */
    std::string GetVerdict() const;

    /// What was measured, with its extremes, and the count of each outcome.
    std::string Describe() const;

    /// A row for each point.
    std::vector<Row> ToRows() const;

    const std::string& GetStatement() const
    {
        return m_statement;
    }

  private:
    struct Point
    {
        std::string where;
        Estimate estimate;
    };

    /// Of each point.
    double GetConfidence() const;
    std::string Judge(const Point& point) const;
    size_t Count(const std::string& outcome) const;

    std::string m_statement;
    std::string m_quantity;
    double m_low;
    double m_high;
    std::vector<Point> m_points;
};
} // namespace ns3::crn

#endif // CRN_CLAIM_H
