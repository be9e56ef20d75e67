// SPDX-License-Identifier: GPL-2.0-only

#include "crn-mean-snrs.h"

#include "ns3/crn-sensing-theory.h"

#include <algorithm>

namespace ns3::crn
{
namespace
{
double
Combine(const std::vector<double>& snrs, const Detector& detector)
{
    auto [least, most] = std::minmax_element(snrs.begin(), snrs.end());
    double low = *least;
    double high = *most;
    double pd = 0;
    for (size_t i = 0; high > low && i < snrs.size(); ++i)
    {
        pd += LocalPoint(detector, snrs[i]).pd / snrs.size();
    }
    while (high > 1.001 * low)
    {
        double middle = std::sqrt(low * high);
        (LocalPoint(detector, middle).pd < pd ? low : high) = middle;
    }
    return high;
}
} // namespace

std::vector<std::vector<double>>
FindMeanSnrs(PropagationLinks& links,
             const std::vector<PrimarySite>& primaries,
             const std::vector<Ptr<SecondaryUser>>& sus,
             uint32_t channels)
{
    std::vector<std::vector<double>> byChannel(channels);
    for (const auto& su : sus)
    {
        std::vector<std::vector<double>> heard(channels);
        for (uint32_t primary = 0; primary < primaries.size(); ++primary)
        {
            if (const PrimarySite& site = primaries[primary]; site.genuine && site.channel)
            {
                heard[*site.channel].push_back(links.GetMeanPrimarySnr(primary, su->GetAddress()));
            }
        }
        for (uint32_t channel = 0; channel < channels; ++channel)
        {
            if (!heard[channel].empty())
            {
                byChannel[channel].push_back(Combine(heard[channel], *su->GetEquipment().detector));
            }
        }
    }
    auto known = std::find_if(byChannel.begin(), byChannel.end(), [](const auto& snrs) {
        return !snrs.empty();
    });
    if (known == byChannel.end())
    {
        return {};
    }
    // A rule watches an empty channel for a primary user like the first channel's.
    std::replace(byChannel.begin(),
                 byChannel.end(),
                 std::vector<double>(),
                 std::vector<double>(*known));
    return byChannel;
}
} // namespace ns3::crn
