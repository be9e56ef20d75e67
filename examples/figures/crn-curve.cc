// SPDX-License-Identifier: GPL-2.0-only

#include "crn-curve.h"

#include "../../helper/sweep/crn-replications.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include <algorithm>

namespace ns3::crn
{
Curve::Curve(const std::vector<Row>& rows, std::string x, std::string y)
    : xColumn(std::move(x)),
      yColumn(std::move(y))
{
    std::map<std::string, Replications> runs;
    for (const Row& row : rows)
    {
        const std::string& text = row.GetText(xColumn);
        auto point =
            std::find_if(points.begin(), points.end(), [&](auto& p) { return p.x == text; });
        if (point == points.end())
        {
            point = points.insert(point, {text, {}});
        }
        point->values.push_back(row.GetNumber(yColumn));
        runs[text].Add(row);
    }
    for (Point& point : points)
    {
        point.measured = runs[point.x].GetEstimate(yColumn);
    }
}

Curve
Curve::Combine(const Curve& other, const std::function<double(double, double)>& combine) const
{
    Curve result = *this;
    for (size_t i = 0; i < points.size(); ++i)
    {
        Point& point = result.points[i];
        point.measured.reset();
        const Point& partner = other.points.at(i);
        for (size_t run = 0; run < point.values.size(); ++run)
        {
            double value = combine(point.values[run], partner.values.at(run));
            point.values[run] = std::isfinite(value) ? value : NAN;
        }
        point.x += point.x == partner.x ? "" : " against " + partner.x;
    }
    return result;
}

Curve
Curve::operator-(const Curve& other) const
{
    return Combine(other, std::minus());
}

Curve
Curve::operator/(const Curve& other) const
{
    return Combine(other, std::divides());
}

Curve
Curve::Scale(double factor, const std::string& y) const
{
    Curve result = Combine(*this, [=](double value, double) { return factor * value; });
    result.yColumn = y;
    return result;
}

Curve
Curve::GetSteps() const
{
    Curve later = *this;
    later.points.erase(later.points.begin());
    return later - *this;
}

Curve
Curve::Pool(double low, double high) const
{
    std::vector<double> sums(points.at(0).values.size());
    double count = 0;
    for (const Point& point : points)
    {
        if (double x = ParseNumber(point.x).value_or(NAN); x >= low && x <= high)
        {
            std::transform(sums.begin(),
                           sums.end(),
                           point.values.begin(),
                           sums.begin(),
                           std::plus());
            ++count;
        }
    }
    Curve result = *this;
    result.points = {{low == high ? Concat(low) : Concat(low, " to ", high), sums}};
    return result.Scale(1 / count, yColumn);
}

std::vector<Row>
Curve::ToRows() const
{
    std::vector<Row> rows;
    for (const Point& point : points)
    {
        rows.emplace_back().Set(xColumn, point.x).Append(point.GetEstimate().ToRow(yColumn));
    }
    return rows;
}

std::vector<Row>
Select(const std::vector<Row>& rows, const std::string& column, const std::string& text)
{
    std::vector<Row> selected;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(selected), [&](const Row& row) {
        return row.GetText(column) == text;
    });
    return selected;
}
} // namespace ns3::crn
