// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-links.h"

#include <numeric>

namespace ns3::crn
{
NominalLinks::NominalLinks(Ptr<const LicensedBand> band,
                           const std::vector<double>& sensingSnrs,
                           std::vector<double> linkSnrs)
    : m_band(band),
      m_sensingSnrs{std::accumulate(sensingSnrs.begin(), sensingSnrs.end(), 0.0) /
                    sensingSnrs.size()},
      m_linkSnrs(std::move(linkSnrs)),
      m_linkGains(sensingSnrs.size() + 1)
{
    m_sensingSnrs.insert(m_sensingSnrs.end(), sensingSnrs.begin(), sensingSnrs.end());
}

double
NominalLinks::Fade(Held& gain)
{
    if (m_band->linkFading == Fading::NONE)
    {
        return 1;
    }
    // All are drawn at a slot's first need, so that the engines agree whichever they ask for first.
    auto draw = [this] {
        return Fading{m_band->linkFading, m_band->linkFadingShape}.Draw(GetRandom());
    };
    Hold(m_eavesdropperGain, draw);
    Hold(m_primaryReceiverGain, draw);
    return Hold(gain, draw);
}

double
NominalLinks::GetSnr(uint16_t sender, uint16_t receiver)
{
    if (receiver == EAVESDROPPER)
    {
        return m_band->GetLinear().eveSnr * Fade(m_eavesdropperGain);
    }
    const uint16_t su = std::max(sender, receiver);
    return (m_linkSnrs.empty() ? m_band->GetLinear().linkSnr : m_linkSnrs[su - 1]) *
           Fade(m_linkGains[su]);
}

double
NominalLinks::GetPrimarySnr(uint32_t, uint16_t place)
{
    return m_sensingSnrs[place == EAVESDROPPER ? FC_ADDRESS : place];
}

double
NominalLinks::GetInr(uint16_t, uint32_t)
{
    return m_band->GetLinear().primaryInr * Fade(m_primaryReceiverGain);
}

double
NominalLinks::GetWorstInr(uint16_t sender, uint32_t)
{
    return GetInr(sender, 0);
}

double
NominalLinks::GetDistance(uint16_t, uint16_t) const
{
    return 0;
}

bool
NominalLinks::Reaches(uint16_t)
{
    return true;
}
} // namespace ns3::crn
