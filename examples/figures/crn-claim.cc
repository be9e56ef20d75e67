// SPDX-License-Identifier: GPL-2.0-only

#include "crn-claim.h"

#include "ns3/crn-error.h"

#include <algorithm>
#include <iomanip>

namespace ns3::crn
{
namespace
{
constexpr const char* CONFIRMED = "confirmed";
constexpr const char* CONTRADICTED = "contradicted";
constexpr const char* UNRESOLVED = "unresolved";
constexpr const char* UNDEFINED = "undefined";
} // namespace

Claim::Claim(std::string statement, std::string quantity, double low, double high)
    : m_statement(std::move(statement)),
      m_quantity(std::move(quantity)),
      m_low(low),
      m_high(high)
{
}

Claim&
Claim::At(const std::string& where, const Estimate& estimate)
{
    m_points.push_back({where, estimate});
    return *this;
}

Claim&
Claim::Along(const Curve& curve, const std::string& label)
{
    for (const Curve::Point& point : curve.points)
    {
        At(Concat(label, label.empty() ? "" : ", ", curve.xColumn, ' ', point.x),
           point.GetEstimate());
    }
    return *this;
}

double
Claim::GetConfidence() const
{
    return 1 - 0.05 / m_points.size();
}

std::string
Claim::Judge(const Point& point) const
{
    const auto [least, most] = point.estimate.GetInterval(GetConfidence());
    if (std::isnan(least))
    {
        return UNDEFINED;
    }
    if (least > m_low && most < m_high)
    {
        return CONFIRMED;
    }
    return most < m_low || least > m_high ? CONTRADICTED : UNRESOLVED;
}

size_t
Claim::Count(const std::string& outcome) const
{
    return std::count_if(m_points.begin(), m_points.end(), [&](const Point& point) {
        return Judge(point) == outcome;
    });
}

std::string
Claim::GetVerdict() const
{
    const size_t confirmed = Count(CONFIRMED);
    if (Count(CONTRADICTED) > 0)
    {
        return confirmed > 0 ? "holds in part" : "fails";
    }
    if (confirmed == 0)
    {
        return "undecided";
    }
    return confirmed == m_points.size() ? "holds" : "holds where resolved";
}

std::string
Claim::Describe() const
{
    std::string text = m_quantity + " should be ";
    text += std::isinf(m_high)  ? Concat("above ", m_low)
            : std::isinf(m_low) ? Concat("below ", m_high)
                                : Concat("between ", m_low, " and ", m_high);
    std::vector<Point> defined;
    std::copy_if(m_points.begin(), m_points.end(), std::back_inserter(defined), [&](auto& point) {
        return Judge(point) != UNDEFINED;
    });
    auto show = [&](const Point& point) {
        const Interval interval = point.estimate.GetInterval(GetConfidence());
        return Concat(std::setprecision(4),
                      point.estimate.mean,
                      " [",
                      interval.low,
                      ", ",
                      interval.high,
                      "] (",
                      point.where,
                      ')');
    };
    auto [least, most] = std::minmax_element(defined.begin(), defined.end(), [](auto& a, auto& b) {
        return a.estimate.mean < b.estimate.mean;
    });
    if (!defined.empty())
    {
        text += least == most ? ". It is " + show(*least)
                              : ". It runs from " + show(*least) + " to " + show(*most);
    }
    const char* separator = ". Points: ";
    for (const char* outcome : {CONFIRMED, CONTRADICTED, UNRESOLVED, UNDEFINED})
    {
        if (size_t count = Count(outcome); count > 0)
        {
            text += Concat(separator, count, ' ', outcome);
            separator = ", ";
        }
    }
    return text + '.';
}

std::vector<Row>
Claim::ToRows() const
{
    const std::string verdict = GetVerdict();
    std::vector<Row> rows;
    for (const Point& point : m_points)
    {
        Row& row = rows.emplace_back();
        row.Set("claim", m_statement).Set("verdict", verdict).Set("quantity", m_quantity);
        row.Set("low", std::isinf(m_low) ? NAN : m_low)
            .Set("high", std::isinf(m_high) ? NAN : m_high);
        row.Set("point", point.where).Set("mean", point.estimate.mean);
        row.Set("half_width", point.estimate.GetHalfWidth(GetConfidence()));
        const Interval interval = point.estimate.GetInterval(GetConfidence());
        row.Set("outcome", Judge(point))
            .Set("mean_low", interval.low)
            .Set("mean_high", interval.high);
    }
    return rows;
}
} // namespace ns3::crn
