// SPDX-License-Identifier: GPL-2.0-only

#include "crn-inversion-screen.h"

#include "ns3/crn-fusion-rule.h"

#include <algorithm>
#include <cmath>

namespace ns3::crn
{
namespace
{
constexpr double MEAN_SLOTS = 500;

/// The standard errors from which an SU's camp is clear.
constexpr double CLEAR = 3.5;

double
GetSide(double agreement)
{
    return std::clamp(agreement / CLEAR, -1.0, 1.0);
}
} // namespace

double
InversionScreen::SensorState::GetAgreement() const
{
    return products / std::sqrt(squares + 1); // an SU that never varies is in neither camp
}

InversionScreen::InversionScreen(size_t sus)
    : m_sensors(sus)
{
}

void
InversionScreen::Observe(const std::vector<int16_t>& symbols)
{
    double total = 0;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (SensorState& sensor = m_sensors[su]; symbols[su] != NO_REPORT)
        {
            double step = 1 / std::min(++sensor.reports, MEAN_SLOTS);
            sensor.mean += step * (symbols[su] + 1e-30 - sensor.mean); // never denormal
            total += sensor.weight * (symbols[su] - sensor.mean);
        }
    }
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        if (SensorState& sensor = m_sensors[su]; symbols[su] != NO_REPORT)
        {
            double excess = symbols[su] - sensor.mean;
            double product = excess * (total - sensor.weight * excess);
            sensor.products += product;
            sensor.squares += product * product;
        }
    }
}

void
InversionScreen::Review(double kept, std::vector<bool>& liars)
{
    double majority = 0;
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        majority += liars[su] ? 0 : GetSide(m_sensors[su].GetAgreement());
    }
    for (size_t su = 0; su < m_sensors.size(); ++su)
    {
        SensorState& sensor = m_sensors[su];
        sensor.products *= majority < 0 ? -1 : 1;
        const double agreement = sensor.GetAgreement();
        sensor.weight = GetSide(agreement + 1); // honest, until shown not to be
        // The lower limit for the way back stops an SU from changing sides at every review.
        sensor.inverted = agreement < (sensor.inverted ? -CLEAR / 2 : -CLEAR);
        liars[su] = liars[su] || sensor.inverted;
        sensor.products = sensor.products * kept + 1e-30;
        sensor.squares = sensor.squares * kept * kept + 1e-30;
    }
}
} // namespace ns3::crn
