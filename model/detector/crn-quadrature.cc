// SPDX-License-Identifier: GPL-2.0-only

#include "crn-quadrature.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::crn
{
namespace
{
/// Simpson's rule on five even points. Boost's adaptive rules bound the error of one tail only.
struct Panel
{
    double from;
    double width;
    std::array<double, 5> at;

    Panel(const Probability& f, double start, double size, const double* known)
        : from(start),
          width(size),
          at{known[0], f(start + size / 4), known[1], f(start + 3 * size / 4), known[2]}
    {
    }

    double GetArea() const
    {
        return width * (at[0] + 4 * at[1] + 2 * at[2] + 4 * at[3] + at[4]) / 12;
    }

    double GetError() const
    {
        return std::abs(GetArea() - width * (at[0] + 4 * at[2] + at[4]) / 6);
    }
};

/// The logarithm of a gain.
struct LogGain
{
    std::function<double(double)> density;
    double width; ///< Of its peak; 0 for a gain that is always 1

    /// Values and their shares, by the trapezoid rule. Those below `lowest` are moved up to it.
    std::vector<std::pair<double, double>> Tabulate(double step, double lowest) const
    {
        if (width == 0)
        {
            return {{0, 1}};
        }
        std::vector<std::pair<double, double>> points;
        for (int side : {1, -1})
        {
            for (int i = std::min(side, 0); i * step > lowest; i += side)
            {
                points.emplace_back(i * step, step * density(i * step));
                if (points.back().second < 1e-20)
                {
                    break;
                }
            }
        }
        if (double& last = points.back().second; last >= 1e-20) // a tail that falls geometrically
        {
            last /= 1 - last / points[points.size() - 2].second;
        }
        return points;
    }
};
} // namespace

double
AverageOverInterval(const Probability& probability, double tolerance)
{
    constexpr size_t MOST_PANELS = 200;
    const std::array first{probability(-1), probability(0), probability(1)};
    std::vector<Panel> panels{{probability, -1, 2, first.data()}};
    while (true)
    {
        double mean = 0;
        double error = 0;
        for (const Panel& panel : panels)
        {
            mean += panel.GetArea() / 2;
            error += panel.GetError() / 2;
        }
        if (error <= tolerance * std::min(mean, 1 - mean) + 1e-15 || panels.size() == MOST_PANELS)
        {
            return std::min(mean, 1.0);
        }
        auto worst = std::max_element(panels.begin(), panels.end(), [](auto& a, auto& b) {
            return a.GetError() < b.GetError();
        });
        const Panel whole = *worst;
        double half = whole.width / 2;
        *worst = {probability, whole.from, half, &whole.at[0]};
        panels.emplace_back(probability, whole.from + half, half, &whole.at[2]);
    }
}

GainGrid::GainGrid(const Fading& fading, double spreadDb)
{
    const double sigma = spreadDb * M_LN10 / 10;
    LogGain wide{[&](double x) { return std::exp(x) * fading.Density(std::exp(x)); },
                 std::min(1.0, fading.GetDeviation())};
    LogGain narrow{[&](double x) {
                       return std::exp(-x * x / (2 * sigma * sigma)) /
                              (sigma * std::sqrt(2 * M_PI));
                   },
                   sigma};
    if (narrow.width > wide.width)
    {
        std::swap(narrow, wide);
    }
    const auto shifts = narrow.Tabulate(narrow.width / 2, -130);
    auto convolved = [&](double x) {
        double density = 0;
        for (auto [shift, share] : shifts)
        {
            density += share * wide.density(x - shift);
        }
        return density;
    };
    const LogGain both{convolved, std::hypot(wide.width, narrow.width)};
    for (auto [logGain, share] : both.Tabulate(std::min(0.15, both.width / 4), -80))
    {
        m_points.push_back({std::exp(logGain), share});
    }
    std::stable_sort(m_points.begin(), m_points.end(), [](Point a, Point b) {
        return a.weight > b.weight;
    });
}

double
GainGrid::Average(const Probability& probability) const
{
    if (m_points.size() == 1)
    {
        return probability(1);
    }
    // Below a gain that hardly changes the probability, a straight line to no gain serves.
    const double without = probability(0);
    double faint = 0;
    double slope = 0;
    double yes = 0;
    double no = 0;
    for (auto [gain, weight] : m_points)
    {
        if (weight < 1e-7 * std::min(yes, no))
        {
            break;
        }
        double value = gain <= faint ? without + slope * gain : probability(gain);
        if (gain > faint && std::abs(value - without) < 0.01 * std::min(without, 1 - without))
        {
            faint = gain;
            slope = (value - without) / gain;
        }
        yes += weight * value;
        no += weight * (1 - value);
    }
    return yes / (yes + no);
}
} // namespace ns3::crn
