// SPDX-License-Identifier: GPL-2.0-only

#include "crn-hmm-fusion.h"

#include "ns3/crn-error.h"

#include "ns3/double.h"

#include <cmath>

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(HmmFusion);

TypeId
HmmFusion::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::HmmFusion")
                            .SetParent<FusionRule>()
                            .SetGroupName("Crn")
                            .AddConstructor<HmmFusion>()
                            .AddAttribute("Memory",
                                          "Slots over which old observations fade",
                                          DoubleValue(5000),
                                          Fixed(MakeDoubleAccessor(&HmmFusion::m_memory)),
                                          MakeDoubleChecker<double>(100, 1e9));
    return tid;
}

void
HmmFusion::DoConfigure()
{
    const SensingModel& model = GetModel();
    if (!model.sleepRates.empty())
    {
        Fail("a sleeping plan needs censored-or or censored-and, not hmm");
    }
    // Reports are read at 3 bits at most: finer ones add more noise of estimation than evidence.
    m_shift = std::max(model.detector.GetReportBits(), 3U) - 3;
    std::vector<HmmTracker::Kind> kinds;
    for (const auto& detector : model.detector.GetKinds())
    {
        auto symbols = [&](double snr) {
            SymbolTable table{};
            auto values = model.GetReportProbabilities(*detector, snr);
            for (size_t value = 0; value < values.size(); ++value)
            {
                table[value >> m_shift] += std::max(values[value], 1e-12);
            }
            return table;
        };
        // The first guess raises each energy by a standard deviation of the noise, or less among
        // many SUs: too strong a guess would call every slot idle, and learn nothing.
        double deviation = detector->ThresholdFor(0.1587) / detector->ThresholdFor(0.5) - 1;
        double snr = deviation * std::min(1.0, 3 / std::sqrt(model.sus));
        kinds.push_back({symbols(0), symbols(snr), {}});
    }
    for (uint32_t su = 0; su < model.sus; ++su)
    {
        kinds[model.detector.GetKind(su)].sus.push_back(su);
    }
    m_channels.assign(model.channels, HmmTracker(kinds, m_memory));
}

OperatingPoint
HmmFusion::Calibrate()
{
    return HmmTracker::FIRST_POINT;
}

bool
HmmFusion::IsBusy(const Reports& reports)
{
    return Fuse(reports).busy;
}

Verdict
HmmFusion::Fuse(const Reports& reports)
{
    NS_ASSERT(reports.channel < m_channels.size());
    m_symbols = reports;
    for (int16_t& value : m_symbols.values)
    {
        value = value == NO_REPORT ? value : value >> m_shift;
    }
    return m_channels[reports.channel].Update(m_symbols);
}
} // namespace ns3::crn
