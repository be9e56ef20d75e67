// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-hmm-fusion.h"

#include "ns3/crn-error.h"

#include "ns3/double.h"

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
                                          MakeDoubleAccessor(&HmmFusion::m_memory),
                                          MakeDoubleChecker<double>(100, 1e9));
    return tid;
}

void
HmmFusion::DoConfigure()
{
    if (!GetModel().sleepRates.empty())
    {
        Fail("a sleeping plan needs censored-or or censored-and, not hmm");
    }
    // Reports are read at 3 bits at most: finer ones add more noise of estimation than evidence.
    const Detector& detector = *GetModel().detector;
    uint32_t shift = std::max(detector.GetReportBits(), 3U) - 3;
    auto symbols = [&](double snr) {
        HmmTracker::Table table{};
        auto values = detector.GetReportProbabilities(snr);
        for (size_t value = 0; value < values.size(); ++value)
        {
            table[value >> shift] += std::max(values[value], 1e-12);
        }
        return table;
    };
    // The first guess is a signal that raises the energy by one standard deviation of the noise.
    double median = detector.ThresholdFor(0.5);
    double snr = detector.ThresholdFor(0.1587) / median - 1;
    m_channels.assign(GetModel().channels,
                      HmmTracker(GetModel().sus, symbols(0), symbols(snr), shift, m_memory));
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
    return m_channels[reports.channel].Update(reports);
}
} // namespace ns3::crn
