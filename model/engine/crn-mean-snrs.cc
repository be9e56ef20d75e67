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

/// The SNRs by SU of each of the channel's primary users that some SU can tell from noise; or of
/// them all, if there is none. No rule could find the others, and trying would cost false alarms.
std::vector<std::vector<double>>
ListAudible(PropagationLinks& links,
            const std::vector<PrimarySite>& primaries,
            const std::vector<Ptr<SecondaryUser>>& sus,
            uint32_t channel)
{
    constexpr double LEAST_LIFT = 0.01; // of Pd over Pf
    std::vector<std::vector<double>> all;
    std::vector<std::vector<double>> audible;
    for (uint32_t primary = 0; primary < primaries.size(); ++primary)
    {
        if (!primaries[primary].genuine || primaries[primary].channel != channel)
        {
            continue;
        }
        std::vector<double>& snrs = all.emplace_back();
        bool heard = false;
        for (const auto& su : sus)
        {
            snrs.push_back(links.GetMeanPrimarySnr(primary, su->GetAddress()));
            heard = heard || LocalPoint(*su->GetEquipment().detector, snrs.back()).GetError() <
                                 1 - LEAST_LIFT;
        }
        if (heard)
        {
            audible.push_back(snrs);
        }
    }
    return audible.empty() ? all : audible;
}
} // namespace

std::vector<std::vector<double>>
FindMeanSnrs(PropagationLinks& links,
             const std::vector<PrimarySite>& primaries,
             const std::vector<Ptr<SecondaryUser>>& sus,
             uint32_t channels)
{
    std::vector<std::vector<double>> byChannel(channels);
    for (uint32_t channel = 0; channel < channels; ++channel)
    {
        const auto towers = ListAudible(links, primaries, sus, channel);
        for (size_t su = 0; !towers.empty() && su < sus.size(); ++su)
        {
            std::vector<double> snrs(towers.size());
            std::transform(towers.begin(), towers.end(), snrs.begin(), [su](const auto& tower) {
                return tower[su];
            });
            byChannel[channel].push_back(Combine(snrs, *sus[su]->GetEquipment().detector));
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
