// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-sensing-phy.h"

#include "ns3/crn-number.h"

#include "ns3/node.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <array>

namespace ns3::crn
{
std::ostream&
operator<<(std::ostream& os, DropReason reason)
{
    constexpr std::array NAMES{"primary collision",
                               "low SINR",
                               "error model",
                               "not listening",
                               "no energy",
                               "not authentic",
                               "duplicate",
                               "queue full",
                               "bad length",
                               "not a transmitter",
                               "unaffordable",
                               "no route",
                               "retry limit"};
    return os << NAMES[static_cast<size_t>(reason)];
}

NS_OBJECT_ENSURE_REGISTERED(SensingPhy);

TypeId
SensingPhy::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::SensingPhy")
                            .SetParent<SpectrumPhy>()
                            .SetGroupName("Crn")
                            .AddTraceSource("PhyTxBegin",
                                            "A frame starts",
                                            MakeTraceSourceAccessor(&SensingPhy::m_txBeginTrace),
                                            "ns3::Packet::TracedCallback")
                            .AddTraceSource("PhyRxEnd",
                                            "A frame for this node arrived intact",
                                            MakeTraceSourceAccessor(&SensingPhy::m_rxEndTrace),
                                            "ns3::Packet::TracedCallback")
                            .AddTraceSource("PhyRxDrop",
                                            "A frame for this node was lost",
                                            MakeTraceSourceAccessor(&SensingPhy::m_rxDropTrace),
                                            "ns3::crn::SensingPhy::DropCallback");
    return tid;
}

SensingPhy::SensingPhy(Ptr<LicensedBand> band, std::optional<double> nominalSnr, Time memory)
    : m_band(band),
      m_nominalSnr(nominalSnr),
      m_linkSnr(DbToLinear(band->linkSnrDb)),
      m_sinrThreshold(DbToLinear(band->sinrThresholdDb)),
      m_memory(memory.GetTimeStep())
{
}

void
SensingPhy::DoDispose()
{
    m_device = nullptr;
    m_mobility = nullptr;
    m_accepts = nullptr;
    m_receiver = nullptr;
}

void
SensingPhy::Listen(Filter accepts, Receiver receiver)
{
    m_accepts = std::move(accepts);
    m_receiver = std::move(receiver);
    m_band->GetChannel()->AddRx(this);
}

void
SensingPhy::Transmit(Ptr<Signal> signal)
{
    if (!m_txPsd || m_txChannel != signal->channel)
    {
        m_txChannel = signal->channel;
        m_txPsd = m_band->MakePsd(m_txChannel,
                                  signal->packet ? m_band->txPowerDbm : m_band->primaryPowerDbm);
    }
    signal->sentAt = Simulator::Now();
    signal->psd = m_txPsd;
    signal->txPhy = this;
    signal->txAntenna = m_antenna;
    signal->band = PeekPointer(m_band);
    signal->lossless = m_band->IsLossless();
    if (signal->packet)
    {
        m_txBeginTrace(signal->packet);
    }
    m_band->GetChannel()->StartTx(signal);
}

double
SensingPhy::GetSnr(const SpectrumSignalParameters& signal, uint32_t channel) const
{
    return m_band->GetPower(*signal.psd, channel) / m_band->GetNoiseWatts();
}

void
SensingPhy::StartRx(Ptr<SpectrumSignalParameters> parameters)
{
    const Signal* own = Signal::From(*parameters);
    if (own && own->band == PeekPointer(m_band))
    {
        // The network's frames take turns, so they are never interference to it.
        if (!own->packet)
        {
            // Slots are aligned to the carrier as it arrives. Its delayed tail is not in the next
            // one.
            NoteArrival(own->sentAt,
                        own->duration,
                        own->channel,
                        m_nominalSnr ? *m_nominalSnr : GetSnr(*own, own->channel),
                        own->primary);
        }
        else if (m_accepts(own->destination))
        {
            Simulator::Schedule(own->duration, &SensingPhy::EndRx, this, Ptr<const Signal>(own));
        }
        return;
    }

    // Only ns-3.35 passes on the signals of this node's other radios.
    Ptr<NetDevice> sender = parameters->txPhy->GetDevice();
    if (sender && sender->GetNode() == m_device->GetNode())
    {
        return;
    }
    bool primary = m_band->IsFromPrimary(*parameters);
    for (uint32_t channel = 0; channel < m_band->GetModel()->GetNumBands(); ++channel)
    {
        if (double snr = GetSnr(*parameters, channel); snr > 0)
        {
            NoteArrival(Simulator::Now(), parameters->duration, channel, snr, primary);
        }
    }
}

void
SensingPhy::NoteArrival(const Time& start,
                        const Time& duration,
                        uint32_t channel,
                        double snr,
                        bool primary)
{
    int64_t now = start.GetTimeStep();
    if (m_arrivals.size() == m_arrivals.capacity())
    {
        auto forgotten = [&](const Arrival& arrival) { return arrival.end < now - m_memory; };
        m_arrivals.erase(std::remove_if(m_arrivals.begin(), m_arrivals.end(), forgotten),
                         m_arrivals.end());
    }
    m_arrivals.push_back({now, now + duration.GetTimeStep(), snr, channel, primary});
}

double
SensingPhy::MeasureSnr(uint32_t channel, const Time& start, const Time& end) const
{
    int64_t from = start.GetTimeStep();
    int64_t to = end.GetTimeStep();
    double snr = 0;
    for (const Arrival& arrival : m_arrivals)
    {
        int64_t overlap = std::min(arrival.end, to) - std::max(arrival.start, from);
        if (overlap > 0 && arrival.channel == channel)
        {
            snr += arrival.snr * (static_cast<double>(overlap) / (to - from));
        }
    }
    return snr;
}

std::optional<DropReason>
SensingPhy::FindLoss(const Signal& signal) const
{
    Time end = Simulator::Now();
    Time start = end - signal.duration;
    auto during = [&](const Arrival& arrival, int64_t from, int64_t to) {
        return arrival.channel == signal.channel && arrival.start < to && arrival.end > from;
    };
    double worst = 0;
    for (const Arrival& arrival : m_arrivals)
    {
        if (!during(arrival, start.GetTimeStep(), end.GetTimeStep()))
        {
            continue;
        }
        // The band's check leaves out a neighbouring channel's leakage below the floor.
        if (arrival.primary && m_band->collision == LicensedBand::PROTOCOL &&
            m_band->PrimaryOverlaps(signal.channel, start, end))
        {
            return DropReason::PRIMARY_COLLISION;
        }
        // Interference peaks where some signal starts.
        int64_t moment = std::max(arrival.start, start.GetTimeStep());
        double total = 0;
        for (const Arrival& other : m_arrivals)
        {
            total += during(other, moment, moment + 1) ? other.snr : 0;
        }
        worst = std::max(worst, total);
    }
    if ((m_nominalSnr ? m_linkSnr : GetSnr(signal, signal.channel)) < m_sinrThreshold * (1 + worst))
    {
        return DropReason::LOW_SINR;
    }
    if (m_errors && m_errors->IsCorrupt(signal.packet->Copy()))
    {
        return DropReason::ERROR_MODEL;
    }
    return std::nullopt;
}

void
SensingPhy::EndRx(Ptr<const Signal> signal)
{
    auto loss = FindLoss(*signal);
    if (loss)
    {
        m_rxDropTrace(signal->packet, *loss);
    }
    else
    {
        m_rxEndTrace(signal->packet);
    }
    m_receiver(*signal, !loss);
}

void
SensingPhy::SetErrorModel(Ptr<ErrorModel> errors)
{
    m_errors = errors;
}

void
SensingPhy::SetAntenna(Ptr<AntennaModel> antenna)
{
    m_antenna = antenna;
}

void
SensingPhy::SetDevice(Ptr<NetDevice> device)
{
    m_device = device;
}

Ptr<NetDevice>
SensingPhy::GetDevice() const
{
    return m_device;
}

void
SensingPhy::SetMobility(Ptr<MobilityModel> mobility)
{
    m_mobility = mobility;
}

Ptr<MobilityModel>
SensingPhy::GetMobility() const
{
    return m_mobility;
}

void
SensingPhy::SetChannel(Ptr<SpectrumChannel> channel)
{
    NS_ABORT_MSG_IF(channel != m_band->GetChannel(),
                    "pass the channel to NetworkHelper::SetChannel");
}

Ptr<const SpectrumModel>
SensingPhy::GetRxSpectrumModel() const
{
    return m_band->GetModel();
}

Ptr<AntennaModel>
SensingPhy::GetRxAntenna() const
{
    return m_antenna;
}

Ptr<Object>
SensingPhy::GetAntenna() const
{
    return m_antenna;
}
} // namespace ns3::crn
