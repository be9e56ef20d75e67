// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_LICENSED_BAND_H
#define CRN_LICENSED_BAND_H

#include "ns3/crn-configurable.h"
#include "ns3/crn-drop-reason.h"
#include "ns3/crn-signal.h"

#include "ns3/spectrum-channel.h"
#include "ns3/traced-callback.h"

#include <array>
#include <optional>

namespace ns3::crn
{
/**
 * \ingroup crn
 * One network's licensed channels: their frequencies, powers and noise, and what a frame survives.
 */
class LicensedBand : public Object, public Configurable
{
  public:
    enum Collision
    {
        PROTOCOL, ///< Any overlap with a primary signal destroys a frame
        SINR
    };

    static TypeId GetTypeId();

    void Configure();

    /**
     * Puts the channels on a spectrum channel, for the packet engine.
     * @param lossless it is this network's alone, and has no loss model
     */
    void Attach(Ptr<SpectrumChannel> channel, uint32_t channels, bool lossless);

    /**
     * Why a receiver loses a frame, in either engine; nothing where it does not.
     * @param meetsPrimary a primary user's signal overlaps the frame
     * @param snr the frame's, linear
     * @param interference the most that arrives beside it, over the noise
     */
    std::optional<DropReason> FindLoss(bool meetsPrimary, double snr, double interference) const
    {
        if (meetsPrimary && collision == PROTOCOL)
        {
            return DropReason::PRIMARY_COLLISION;
        }
        if (snr < m_sinrThreshold * (1 + interference))
        {
            return DropReason::LOW_SINR;
        }
        return std::nullopt;
    }

    bool Ignores(const std::string& attribute) const override;

    /// In watts; 0 where the signal has no power in that channel.
    double GetPower(const SpectrumValue& psd, uint32_t channel) const;

    /// True where a foreign transmission has more than PrimaryFloorDbm in the channel.
    bool Occupies(const SpectrumValue& psd, uint32_t channel) const;

    /// Flat over one channel, at the power of a primary user's carrier or of a frame.
    const Ptr<SpectrumValue>& GetPsd(uint32_t channel, bool carrier);

    /// Traces one of the network's frames, as it starts.
    void NoteFrame(const Ptr<const Packet>& frame) const;

    /// Linear, of the network's own frames where the sensing SNR is nominal.
    double GetLinkSnr() const
    {
        return m_linkSnr;
    }

    const Ptr<SpectrumChannel>& GetChannel() const
    {
        return m_channel;
    }

    const Ptr<const SpectrumModel>& GetModel() const
    {
        return m_model;
    }

    double GetNoiseWatts() const
    {
        return m_noiseWatts;
    }

    bool IsLossless() const
    {
        return m_lossless;
    }

    double frequencyHz;
    double bandwidthHz;
    double noiseFigureDb;
    double txPowerDbm;
    double primaryPowerDbm;
    double primaryFloorDbm;
    double linkSnrDb;
    double sinrThresholdDb;
    Collision collision;

  private:
    using Psds = std::array<Ptr<SpectrumValue>, 2>; ///< Of a frame and a carrier, once needed

    void DoDispose() override;
    void Refresh() override;

    Ptr<SpectrumChannel> m_channel;
    Ptr<const SpectrumModel> m_model;
    bool m_lossless = false;
    double m_noiseWatts = 0;
    double m_linkSnr = 0;
    double m_sinrThreshold = 0;
    std::vector<Psds> m_psds; ///< By channel
    TracedCallback<Ptr<const Packet>> m_frameTrace;
};
} // namespace ns3::crn

#endif // CRN_LICENSED_BAND_H
