// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-licensed-band.h"

#include "../base/crn-compat.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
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
                          Fixed(MakeDoubleAccessor(&LicensedBand::frequencyHz)),
                          MakeDoubleChecker<double>(1e3, 1e12))
            .AddAttribute("BandwidthHz",
                          "Of one channel",
                          DoubleValue(1e6),
                          Fixed(MakeDoubleAccessor(&LicensedBand::bandwidthHz)),
                          MakeDoubleChecker<double>(1, 1e10))
            .AddAttribute("NoiseFigureDb",
                          "Of every receiver, over thermal noise at 290 K",
                          DoubleValue(7),
                          Live(MakeDoubleAccessor(&LicensedBand::noiseFigureDb)),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("TxPowerDbm",
                          "Of the SUs and the FC",
                          DoubleValue(0),
                          Live(MakeDoubleAccessor(&LicensedBand::txPowerDbm)),
                          MakeDoubleChecker<double>(-100, 100))
            .AddAttribute("PrimaryPowerDbm",
                          "Of the network's own primary users and emulators",
                          DoubleValue(30),
                          Live(MakeDoubleAccessor(&LicensedBand::primaryPowerDbm)),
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
                          Live(MakeDoubleAccessor(&LicensedBand::linkSnrDb)),
                          MakeDoubleChecker<double>(-100, 200))
            .AddAttribute("SinrThresholdDb",
                          "A frame is lost where its SINR falls below this",
                          DoubleValue(5),
                          Live(MakeDoubleAccessor(&LicensedBand::sinrThresholdDb)),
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
LicensedBand::Configure()
{
    Refresh();
    LockAttributes();
}

void
LicensedBand::Refresh()
{
    constexpr double THERMAL_W_PER_HZ = 1.380649e-23 * 290;
    m_noiseWatts = THERMAL_W_PER_HZ * bandwidthHz * DbToLinear(noiseFigureDb);
    m_linkSnr = DbToLinear(linkSnrDb);
    m_sinrThreshold = DbToLinear(sinrThresholdDb);
    std::fill(m_psds.begin(), m_psds.end(), Psds());
}

void
LicensedBand::Attach(Ptr<SpectrumChannel> channel, uint32_t channels, bool lossless)
{
    Bands bands;
    for (uint32_t i = 0; i < channels; ++i)
    {
        auto at = [&](double offset) { return frequencyHz + (i + offset) * bandwidthHz; };
        bands.push_back({at(-0.5), at(0), at(0.5)});
    }
    m_model = ModelFor(channel, bands);
    m_channel = channel;
    m_lossless = lossless;
    m_psds.resize(channels);
}

void
LicensedBand::DoDispose()
{
    m_channel = nullptr;
    Object::DoDispose();
}

bool
LicensedBand::Ignores(const std::string& attribute) const
{
    // Nominal SNRs leave frequencies, powers and noise nothing to decide.
    bool nominal = !m_model || m_lossless;
    return nominal && attribute != "LinkSnrDb" && attribute != "SinrThresholdDb" &&
           attribute != "Collision";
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

bool
LicensedBand::Occupies(const SpectrumValue& psd, uint32_t channel) const
{
    return GetPower(psd, channel) > DbmToWatts(primaryFloorDbm);
}

const Ptr<SpectrumValue>&
LicensedBand::GetPsd(uint32_t channel, bool carrier)
{
    Ptr<SpectrumValue>& psd = m_psds[channel][carrier];
    if (!psd)
    {
        psd = Create<SpectrumValue>(m_model);
        (*psd)[channel] = DbmToWatts(carrier ? primaryPowerDbm : txPowerDbm) / bandwidthHz;
    }
    return psd;
}

void
LicensedBand::NoteFrame(const Ptr<const Packet>& frame) const
{
    m_frameTrace(frame);
}
} // namespace ns3::crn
