// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-link-adapter.h"

#include <algorithm>
#include <cmath>

namespace ns3::crn
{
namespace
{
constexpr uint32_t ACK_BYTES = Frame::GetSizeOnAir(Frame::ACK);
constexpr uint32_t OVERHEAD_BYTES = Frame::GetSizeOnAir(Frame::DATA) + ACK_BYTES;
} // namespace

LinkAdapter::LinkAdapter(Ptr<const LicensedBand> band, Ptr<const SlotTiming> timing, bool fillsSlot)
    : m_band(band),
      m_timing(timing),
      m_fillsSlot(fillsSlot),
      m_shannonSinr(std::exp2(timing->GetBitRate() / band->bandwidthHz) - 1)
{
}

void
LinkAdapter::SetAirtimes(Transmission& transmission, uint32_t bytes) const
{
    const double watts = m_band->GetLinear().txWatts;
    transmission.data = {bytes,
                         8.0 * Frame::GetSizeOnAir(Frame::DATA, bytes) / transmission.bitRate,
                         transmission.power * watts};
    transmission.ack = {ACK_BYTES - Frame::COMMON_BYTES,
                        8.0 * ACK_BYTES / transmission.bitRate,
                        transmission.ackPower * watts};
}

Transmission
LinkAdapter::GetUsual(uint32_t bytes) const
{
    Transmission usual;
    usual.bitRate = m_timing->GetBitRate();
    usual.requiredSinr = std::max(m_band->GetLinear().sinrThreshold, m_shannonSinr);
    SetAirtimes(usual, bytes);
    return usual;
}

bool
LinkAdapter::Varies() const
{
    return m_band->sharing != LicensedBand::INTERWEAVE || m_band->rate == LicensedBand::ADAPTIVE;
}

Transmission
LinkAdapter::Plan(uint16_t sender,
                  uint16_t receiver,
                  const Decision& decision,
                  uint32_t bytes,
                  double power)
{
    Transmission transmission = GetUsual(bytes);
    transmission.power = power;
    transmission.underlay = m_band->sharing == LicensedBand::UNDERLAY ||
                            (m_band->sharing == LicensedBand::HYBRID && decision.verdict.busy);
    const bool toOne = receiver != BROADCAST_ADDRESS;
    if (transmission.underlay)
    {
        auto allowed = [&](uint16_t address) {
            return std::min(1.0,
                            m_band->GetLinear().inrLimit /
                                links->GetWorstInr(address, decision.channel));
        };
        transmission.power = std::min(power, allowed(sender));
        transmission.ackPower = toOne ? allowed(receiver) : 0;
    }
    transmission.linkSnr = toOne ? links->GetSnr(sender, receiver) : 0;
    const bool fills = m_fillsSlot && sender != FC_ADDRESS;
    const double seconds =
        m_timing->GetExchangeSeconds(toOne ? links->GetDistance(sender, receiver) : 0);
    if (toOne && m_band->rate == LicensedBand::ADAPTIVE)
    {
        // The ACK goes at the frame's rate, so the worse direction decides.
        Adapt(transmission,
              std::min(transmission.power * transmission.linkSnr /
                           (1 + meter(receiver, decision.channel)),
                       transmission.ackPower * links->GetSnr(receiver, sender) /
                           (1 + meter(sender, decision.channel))),
              seconds,
              fills);
    }
    else if (seconds < m_timing->GetExchangeSeconds(0)) // the nodes have moved apart
    {
        const double room = std::floor(seconds * transmission.bitRate / 8) - OVERHEAD_BYTES;
        transmission.data.bytes = fills ? std::clamp<double>(room, 1, bytes) : bytes;
        transmission.fits = transmission.data.bytes <= room;
    }
    SetAirtimes(transmission, transmission.data.bytes);
    return transmission;
}

void
LinkAdapter::Adapt(Transmission& transmission, double sinr, double seconds, bool fills) const
{
    const double shannonRate = m_band->bandwidthHz * std::log1p(sinr) / M_LN2;
    uint32_t& bytes = transmission.data.bytes;
    if (fills)
    {
        bytes = std::clamp<double>(std::floor(shannonRate * seconds / 8) - OVERHEAD_BYTES,
                                   1,
                                   Frame::MAX_PAYLOAD_BYTES);
    }
    transmission.fits = 8 * (bytes + OVERHEAD_BYTES) <= shannonRate * seconds;
    transmission.bitRate = transmission.fits ? shannonRate : transmission.bitRate;
    transmission.requiredSinr =
        std::expm1(M_LN2 * transmission.bitRate / m_band->bandwidthHz) * (1 - 1e-9);
}
} // namespace ns3::crn
