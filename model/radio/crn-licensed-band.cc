// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-licensed-band.h"

#include "ns3/crn-compat.h"
#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/net-device.h"
#include "ns3/node.h"
#include "ns3/single-model-spectrum-channel.h"

#include <algorithm>

namespace ns3::crn
{
namespace
{
double
DbmToWatts(double dbm)
{
    return DbToLinear(dbm - 30);
}

/// Kept on a SingleModelSpectrumChannel, whose users must all have the same SpectrumModel.
struct SharedModel : Object
{
    static TypeId GetTypeId()
    {
        static TypeId tid =
            TypeId("ns3::crn::SharedModel").SetParent<Object>().HideFromDocumentation();
        return tid;
    }

    Ptr<const SpectrumModel> model;
};

Ptr<const SpectrumModel>
ModelFor(Ptr<SpectrumChannel> channel, const Bands& bands)
{
    if (!DynamicCast<SingleModelSpectrumChannel>(channel))
    {
        return Create<SpectrumModel>(bands);
    }
    auto shared = channel->GetObject<SharedModel>();
    if (!shared)
    {
        shared = CreateObject<SharedModel>();
        shared->model = Create<SpectrumModel>(bands);
        channel->AggregateObject(shared);
    }
    auto same = [](const BandInfo& a, const BandInfo& b) { return a.fl == b.fl && a.fh == b.fh; };
    if (!std::equal(bands.begin(), bands.end(), shared->model->Begin(), shared->model->End(), same))
    {
        Fail("networks on different frequencies need a MultiModelSpectrumChannel");
    }
    return shared->model;
}
} // namespace

NS_OBJECT_ENSURE_REGISTERED(LicensedBand);

TypeId
LicensedBand::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::LicensedBand")
            .SetParent<Object>()
            .SetGroupName("Crn")
            .AddConstructor<LicensedBand>()
            .AddAttribute("FrequencyHz",
                          "The centre of the first channel; the others lie above it, side by side",
                          DoubleValue(600e6),
                          MakeDoubleAccessor(&LicensedBand::frequencyHz),
                          MakeDoubleChecker<double>(1e3, 1e12))
            .AddAttribute("BandwidthHz",
                          "Of one channel",
                          DoubleValue(1e6),
                          MakeDoubleAccessor(&LicensedBand::bandwidthHz),
                          MakeDoubleChecker<double>(1, 1e10))
            .AddAttribute("NoiseFigureDb",
                          "Of every receiver, over thermal noise at 290 K",
                          DoubleValue(7),
                          MakeDoubleAccessor(&LicensedBand::noiseFigureDb),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("TxPowerDbm",
                          "Of the SUs and the FC",
                          DoubleValue(0),
                          MakeDoubleAccessor(&LicensedBand::txPowerDbm),
                          MakeDoubleChecker<double>(-100, 100))
            .AddAttribute("PrimaryPowerDbm",
                          "Of the network's own primary users and emulators",
                          DoubleValue(30),
                          MakeDoubleAccessor(&LicensedBand::primaryPowerDbm),
                          MakeDoubleChecker<double>(-100, 100))
            .AddAttribute(
                "PrimaryFloorDbm",
                "A foreign primary user occupies a channel when it transmits more than this in it",
                DoubleValue(-30),
                MakeDoubleAccessor(&LicensedBand::primaryFloorDbm),
                MakeDoubleChecker<double>(-200, 100))
            .AddAttribute("LinkSnrDb",
                          "The SNR of the network's own frames, where the sensing SNR is nominal",
                          DoubleValue(20),
                          MakeDoubleAccessor(&LicensedBand::linkSnrDb),
                          MakeDoubleChecker<double>(-100, 200))
            .AddAttribute("SinrThresholdDb",
                          "A frame is lost where its SINR falls below this",
                          DoubleValue(5),
                          MakeDoubleAccessor(&LicensedBand::sinrThresholdDb),
                          MakeDoubleChecker<double>(-100, 100))
            .AddAttribute("Collision",
                          "protocol: any overlap with a primary user destroys a frame; sinr: only "
                          "a low SINR does",
                          EnumValue(PROTOCOL),
                          EnumAccessor(&LicensedBand::collision),
                          MakeEnumChecker(PROTOCOL, "protocol", SINR, "sinr"))
            .AddTraceSource("Frame",
                            "Each of the network's data frames and ACKs, as it starts",
                            MakeTraceSourceAccessor(&LicensedBand::m_frameTrace),
                            "ns3::Packet::TracedCallback");
    return tid;
}

void
LicensedBand::Configure(Ptr<SpectrumChannel> channel, uint32_t channels, bool lossless)
{
    constexpr double THERMAL_W_PER_HZ = 1.380649e-23 * 290;
    Bands bands;
    for (uint32_t i = 0; i < channels; ++i)
    {
        auto at = [&](double offset) { return frequencyHz + (i + offset) * bandwidthHz; };
        bands.push_back({at(-0.5), at(0), at(0.5)});
    }
    m_model = ModelFor(channel, bands);
    m_channel = channel;
    m_lossless = lossless;
    m_noiseWatts = THERMAL_W_PER_HZ * bandwidthHz * DbToLinear(noiseFigureDb);
    channel->TraceConnectWithoutContext("TxSigParams",
                                        MakeCallback(&LicensedBand::NoteTransmission, this));
}

void
LicensedBand::DoDispose()
{
    if (m_channel)
    {
        m_channel->TraceDisconnectWithoutContext(
            "TxSigParams",
            MakeCallback(&LicensedBand::NoteTransmission, this));
        m_channel = nullptr;
    }
}

void
LicensedBand::AddPrimaryNode(uint32_t nodeId)
{
    m_primaryNodes.insert(nodeId);
}

bool
LicensedBand::IsFromPrimary(const SpectrumSignalParameters& signal) const
{
    Ptr<NetDevice> device = signal.txPhy->GetDevice();
    return device && device->GetNode() && m_primaryNodes.count(device->GetNode()->GetId());
}

double
LicensedBand::GetPower(const SpectrumValue& psd, uint32_t channel) const
{
    const BandInfo& ours = m_model->Begin()[channel];
    auto bin = std::partition_point(psd.ConstBandsBegin(), psd.ConstBandsEnd(), [&](auto& b) {
        return b.fh <= ours.fl;
    });
    double watts = 0;
    for (; bin != psd.ConstBandsEnd() && bin->fl < ours.fh; ++bin)
    {
        watts += psd[bin - psd.ConstBandsBegin()] *
                 (std::min(bin->fh, ours.fh) - std::max(bin->fl, ours.fl));
    }
    return watts;
}

Ptr<SpectrumValue>
LicensedBand::MakePsd(uint32_t channel, double dbm) const
{
    auto psd = Create<SpectrumValue>(m_model);
    (*psd)[channel] = DbmToWatts(dbm) / bandwidthHz;
    return psd;
}

void
LicensedBand::NoteTransmission(Ptr<SpectrumSignalParameters> parameters)
{
    Time now = Simulator::Now();
    const Signal* signal = Signal::From(*parameters);
    if (signal && signal->band == this)
    {
        if (signal->packet)
        {
            m_frames.push_back({signal->channel, now, now + signal->duration});
            m_frameTrace(signal->packet);
        }
        else if (signal->primary)
        {
            m_primaries.push_back({signal->channel, now, now + signal->duration});
        }
    }
    else if (IsFromPrimary(*parameters))
    {
        for (uint32_t channel = 0; channel < m_model->GetNumBands(); ++channel)
        {
            if (GetPower(*parameters->psd, channel) > DbmToWatts(primaryFloorDbm))
            {
                m_primaries.push_back({channel, now, now + parameters->duration});
            }
        }
    }
}

bool
LicensedBand::PrimaryOverlaps(uint32_t channel, const Time& start, const Time& end) const
{
    return std::any_of(m_primaries.begin(), m_primaries.end(), [&](const OnAir& primary) {
        return primary.channel == channel && primary.start < end && primary.end > start;
    });
}

LicensedBand::Truth
LicensedBand::CloseSlot(uint32_t channel,
                        const Time& slotStart,
                        const Time& sensingStart,
                        const Time& sensingEnd)
{
    Time now = Simulator::Now();
    Truth truth;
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
