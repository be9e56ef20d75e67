// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CURVE_H
#define CRN_CURVE_H

#include "../../helper/sweep/crn-estimate.h"

#include <functional>
#include <optional>

namespace ns3::crn
{
/// One measure at each x, run by run. Arithmetic pairs the runs, which share random numbers.
class Curve
{
  public:
    struct Point
    {
        std::string x;
        std::vector<double> values;
        std::optional<Estimate> measured{}; ///< Until arithmetic changes the values

        Estimate GetEstimate() const
        {
            return measured ? *measured : Estimate::Of(values);
        }
    };

    /// Groups the rows by `x`, in order of first use.
    Curve(const std::vector<Row>& rows, std::string x, std::string y);

    Curve operator-(const Curve& other) const;
    Curve operator/(const Curve& other) const;

    /// Each value times `factor`, under a new column name.
    Curve Scale(double factor, const std::string& y) const;

    /// From each x to the next, the rise.
    Curve GetSteps() const;

    /// One point: each run's mean over the x in [low, high].
    Curve Pool(double low, double high) const;

    /// The columns x and y, and those of y's interval.
    std::vector<Row> ToRows() const;

    std::string xColumn;
    std::string yColumn;
    std::vector<Point> points;

  private:
    Curve Combine(const Curve& other, const std::function<double(double, double)>& combine) const;
};

/// The rows whose cell in `column` is `text`.
std::vector<Row> Select(const std::vector<Row>& rows,
                        const std::string& column,
                        const std::string& text);
} // namespace ns3::crn

#endif // CRN_CURVE_H
