// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-energy-costs.h"

#include "ns3/double.h"

namespace ns3::crn
{
namespace
{
constexpr double PAPER_TRANSMISSION_NJ = 1e6;
} // namespace

NS_OBJECT_ENSURE_REGISTERED(EnergyCosts);

TypeId
EnergyCosts::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::EnergyCosts")
                            .SetParent<CostModel>()
                            .SetGroupName("Crn")
                            .AddConstructor<EnergyCosts>()
                            .AddAttribute("SensingNj",
                                          "One sensing, in nJ",
                                          DoubleValue(25000),
                                          Live(MakeDoubleAccessor(&EnergyCosts::m_sensingNj)),
                                          MakeDoubleChecker<double>(0, 1e12))
                            .AddAttribute("ReportNj",
                                          "One report, in nJ; the first paper counts it as sensing",
                                          DoubleValue(0),
                                          Live(MakeDoubleAccessor(&EnergyCosts::m_reportNj)),
                                          MakeDoubleChecker<double>(0, 1e12))
                            .AddAttribute("RequestNj",
                                          "A request that travels without a report, in nJ",
                                          DoubleValue(278),
                                          Live(MakeDoubleAccessor(&EnergyCosts::m_requestNj)),
                                          MakeDoubleChecker<double>(0, 1e12))
                            .AddAttribute("HandoffNj",
                                          "One change of channel, in nJ",
                                          DoubleValue(5000),
                                          Live(MakeDoubleAccessor(&EnergyCosts::m_handoffNj)),
                                          MakeDoubleChecker<double>(0, 1e12))
                            .AddAttribute("Aes128Nj",
                                          "Each 16-byte block under AES-128, in nJ",
                                          DoubleValue(100000),
                                          Live(MakeDoubleAccessor(&EnergyCosts::m_aes128Nj)),
                                          MakeDoubleChecker<double>(0, 1e12))
                            .AddAttribute("Aes192Nj",
                                          "Each 16-byte block under AES-192, in nJ",
                                          DoubleValue(150000),
                                          Live(MakeDoubleAccessor(&EnergyCosts::m_aes192Nj)),
                                          MakeDoubleChecker<double>(0, 1e12))
                            .AddAttribute("Aes256Nj",
                                          "Each 16-byte block under AES-256, in nJ",
                                          DoubleValue(200000),
                                          Live(MakeDoubleAccessor(&EnergyCosts::m_aes256Nj)),
                                          MakeDoubleChecker<double>(0, 1e12))
                            .AddAttribute("TransmissionNj",
                                          "Sending 16 bytes of payload, in nJ",
                                          DoubleValue(PAPER_TRANSMISSION_NJ),
                                          Live(MakeDoubleAccessor(&EnergyCosts::m_transmissionNj)),
                                          MakeDoubleChecker<double>(0, 1e12));
    return tid;
}

double
EnergyCosts::GetNj(Activity activity, Action key, uint32_t bytes) const
{
    constexpr uint32_t BLOCK_BYTES = 16;
    switch (activity)
    {
    case SENSE:
        return m_sensingNj;
    case REPORT:
        return m_reportNj;
    case REQUEST:
        return m_requestNj;
    case HANDOFF:
        return m_handoffNj;
    case ENCRYPT: {
        uint32_t blocks = (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES;
        return blocks * std::array{0.0, m_aes128Nj, m_aes192Nj, m_aes256Nj}[key];
    }
    case TRANSMIT:
        return m_transmissionNj * bytes / BLOCK_BYTES;
    default:
        return 0;
    }
}

double
EnergyCosts::GetSendingNj(Action key, const Emission& emission) const
{
    constexpr double INCLUDED_WATTS = 1e-3;
    const double excessNj = std::max(0.0, emission.watts - INCLUDED_WATTS) * emission.seconds * 1e9;
    return GetNj(TRANSMIT, key, emission.bytes) +
           excessNj * m_transmissionNj / PAPER_TRANSMISSION_NJ;
}
} // namespace ns3::crn
