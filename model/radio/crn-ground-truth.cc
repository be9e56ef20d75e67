// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-ground-truth.h"

#include "ns3/net-device.h"
#include "ns3/node.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::crn
{
GroundTruth::GroundTruth(Ptr<const LicensedBand> band)
    : m_band(band),
      m_channel(band->GetChannel())
{
    m_channel->TraceConnectWithoutContext("TxSigParams",
                                          MakeCallback(&GroundTruth::NoteTransmission, this));
}

GroundTruth::~GroundTruth()
{
    Detach();
}

void
GroundTruth::Detach()
{
    if (m_channel)
    {
        m_channel->TraceDisconnectWithoutContext(
            "TxSigParams",
            MakeCallback(&GroundTruth::NoteTransmission, this));
        m_channel = nullptr;
    }
}

void
GroundTruth::AddPrimaryNode(uint32_t nodeId)
{
    m_primaryNodes.insert(nodeId);
}

bool
GroundTruth::IsFromPrimary(const SpectrumSignalParameters& signal) const
{
    Ptr<NetDevice> device = signal.txPhy->GetDevice();
    return device && device->GetNode() && m_primaryNodes.count(device->GetNode()->GetId());
}

void
GroundTruth::NoteTransmission(Ptr<SpectrumSignalParameters> parameters)
{
    Time now = Simulator::Now();
    const Signal* signal = Signal::From(*parameters);
    if (signal && signal->band == PeekPointer(m_band))
    {
        if (signal->packet)
        {
            m_frames.push_back({signal->channel, now, now + signal->duration});
        }
        else if (signal->primary)
        {
            m_primaries.push_back({signal->channel, now, now + signal->duration});
        }
    }
    else if (IsFromPrimary(*parameters))
    {
        for (uint32_t channel = 0; channel < m_band->GetModel()->GetNumBands(); ++channel)
        {
            if (m_band->Occupies(*parameters->psd, channel))
            {
                m_primaries.push_back({channel, now, now + parameters->duration});
            }
        }
    }
}

bool
GroundTruth::PrimaryOverlaps(uint32_t channel, const Time& start, const Time& end) const
{
    return std::any_of(m_primaries.begin(), m_primaries.end(), [&](const OnAir& primary) {
        return primary.channel == channel && primary.start < end && primary.end > start;
    });
}

GroundTruth::Slot
GroundTruth::CloseSlot(uint32_t channel,
                       const Time& slotStart,
                       const Time& sensingStart,
                       const Time& sensingEnd)
{
    Time now = Simulator::Now();
    Slot truth;
    truth.busy = PrimaryOverlaps(channel, sensingStart, sensingEnd);
    truth.active = PrimaryOverlaps(channel, slotStart, now);
    for (const OnAir& frame : m_frames)
    {
        truth.harmed = truth.harmed || PrimaryOverlaps(frame.channel, frame.start, frame.end);
    }
    m_frames.clear();
    auto ended = [&](const OnAir& primary) { return primary.end <= now; };
    m_primaries.erase(std::remove_if(m_primaries.begin(), m_primaries.end(), ended),
                      m_primaries.end());
    return truth;
}
} // namespace ns3::crn
