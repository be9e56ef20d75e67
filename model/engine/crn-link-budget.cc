// SPDX-License-Identifier: GPL-2.0-only

#include "crn-link-budget.h"

#include "ns3/crn-block-fading-loss-model.h"
#include "ns3/crn-number.h"

namespace ns3::crn
{
std::vector<double>
MeanSnrs(const LicensedBand& band, Ptr<Node> primaryUser, const NodeContainer& receivers)
{
    // Stock random models draw afresh at each call, so average them. Block fading would repeat
    // one draw; its mean is 1.
    constexpr int CALLS = 256;
    Ptr<PropagationLossModel> loss = band.GetChannel()->GetPropagationLossModel();
    auto suspendFading = [&](bool suspended) {
        for (auto model = loss; model; model = model->GetNext())
        {
            if (auto fading = DynamicCast<BlockFadingLossModel>(model))
            {
                fading->SetSuspended(suspended);
            }
        }
    };
    if (!loss)
    {
        return {};
    }
    suspendFading(true);
    std::vector<double> snrs;
    auto from = primaryUser->GetObject<MobilityModel>();
    for (auto node = receivers.Begin(); node != receivers.End(); ++node)
    {
        auto to = (*node)->GetObject<MobilityModel>();
        double watts = 0;
        for (int call = 0; call < CALLS; ++call)
        {
            watts += DbToLinear(loss->CalcRxPower(band.primaryPowerDbm, from, to) - 30) / CALLS;
        }
        snrs.push_back(std::max(watts / band.GetNoiseWatts(), 1e-10));
    }
    suspendFading(false);
    return snrs;
}
} // namespace ns3::crn
