// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-sensing-phy.h"

#include "ns3/log.h"
#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::crn
{
NS_LOG_COMPONENT_DEFINE("CrnSensingPhy");
NS_OBJECT_ENSURE_REGISTERED(SensingPhy);

TypeId
SensingPhy::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::SensingPhy")
            .SetParent<SpectrumPhy>()
            .SetGroupName("Crn")
            .AddAttribute("Band",
                          "The licensed channels, which all of the network's radios share",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&SensingPhy::m_band),
                          MakePointerChecker<LicensedBand>())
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

SensingPhy::SensingPhy(Ptr<LicensedBand> band,
                       Ptr<const GroundTruth> truth,
                       std::optional<double> nominalSnr,
                       Time memory)
    : m_band(band),
      m_truth(truth),
      m_nominalSnr(nominalSnr),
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
    SpectrumPhy::DoDispose();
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
    signal->sentAt = Simulator::Now();
    signal->psd = m_band->GetPsd(signal->channel, !signal->packet);
    signal->txPhy = this;
    signal->band = PeekPointer(m_band);
    signal->lossless = m_band->IsLossless();
    if (signal->packet)
    {
        m_txBeginTrace(signal->packet);
        m_band->NoteFrame(signal->packet);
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
    bool primary = m_truth->IsFromPrimary(*parameters);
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
    bool meetsPrimary = false;
    double worst = 0;
    for (const Arrival& arrival : m_arrivals)
    {
        if (!during(arrival, start.GetTimeStep(), end.GetTimeStep()))
        {
            continue;
        }
        // The truth leaves out a neighbouring channel's leakage below the floor.
        meetsPrimary = meetsPrimary ||
                       (arrival.primary && m_truth->PrimaryOverlaps(signal.channel, start, end));
        // Interference peaks where some signal starts.
        int64_t moment = std::max(arrival.start, start.GetTimeStep());
        double total = 0;
        for (const Arrival& other : m_arrivals)
        {
            total += during(other, moment, moment + 1) ? other.snr : 0;
        }
        worst = std::max(worst, total);
    }
    double snr = m_nominalSnr ? m_band->GetLinkSnr() : GetSnr(signal, signal.channel);
    if (auto loss = m_band->FindLoss(meetsPrimary, snr, worst))
    {
        return loss;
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
        NS_LOG_INFO("lost a frame: " << *loss);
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
    return nullptr;
}

Ptr<Object>
SensingPhy::GetAntenna() const
{
    return nullptr;
}
} // namespace ns3::crn
