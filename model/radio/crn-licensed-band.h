// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_LICENSED_BAND_H
#define CRN_LICENSED_BAND_H

#include "ns3/crn-signal.h"

#include "ns3/spectrum-channel.h"
#include "ns3/traced-callback.h"

#include <set>

namespace ns3::crn
{
/**
 * One network's licensed channels on a SpectrumChannel: their frequencies, powers and noise, and
 * the ground truth of who transmitted on them, for the metrics and the collision model.
 */
class LicensedBand : public Object
{
  public:
    enum Collision
    {
        PROTOCOL, ///< Any overlap with a primary signal destroys a frame
        SINR
    };

    /// What the primary users did on one channel in one slot.
    struct Truth
    {
        bool busy = false;   ///< In the sensing window
        bool active = false; ///< At any time
        bool harmed = false; ///< One of the network's frames overlapped them
    };

    static TypeId GetTypeId();

    /// @param lossless the spectrum channel is this network's alone, and has no loss model
    void Configure(Ptr<SpectrumChannel> channel, uint32_t channels, bool lossless);

    /// Counts whatever this node transmits in the band, above the floor, as a primary user.
    void AddPrimaryNode(uint32_t nodeId);
    bool IsFromPrimary(const SpectrumSignalParameters& signal) const;

    /// In watts; 0 where the signal has no power in that channel.
    double GetPower(const SpectrumValue& psd, uint32_t channel) const;

    /// A flat spectrum over one channel.
    Ptr<SpectrumValue> MakePsd(uint32_t channel, double dbm) const;

    bool PrimaryOverlaps(uint32_t channel, const Time& start, const Time& end) const;

    /// Called at the end of each slot, after which older transmissions are forgotten.
    Truth CloseSlot(uint32_t channel,
                    const Time& slotStart,
                    const Time& sensingStart,
                    const Time& sensingEnd);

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
    struct OnAir
    {
        uint32_t channel;
        Time start;
        Time end;
    };

    void DoDispose() override;
    void NoteTransmission(Ptr<SpectrumSignalParameters> parameters);

    Ptr<SpectrumChannel> m_channel;
    Ptr<const SpectrumModel> m_model;
    bool m_lossless = false;
    double m_noiseWatts = 0;
    std::set<uint32_t> m_primaryNodes;
    std::vector<OnAir> m_primaries;
    std::vector<OnAir> m_frames;
    TracedCallback<Ptr<const Packet>> m_frameTrace;
};
} // namespace ns3::crn

#endif // CRN_LICENSED_BAND_H
