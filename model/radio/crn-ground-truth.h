// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_GROUND_TRUTH_H
#define CRN_GROUND_TRUTH_H

#include "ns3/crn-licensed-band.h"

#include <set>

namespace ns3::crn
{
/// Who transmitted on one network's licensed channels, and when. No detector, rule or agent sees
/// it.
class GroundTruth : public SimpleRefCount<GroundTruth>
{
  public:
    /// What the primary users did on one channel in one slot.
    struct Slot
    {
        bool busy = false;   ///< In the sensing window
        bool active = false; ///< At any time
        bool harmed = false; ///< One of the network's frames overlapped them
    };

    /// Watches the band's spectrum channel, until Detach.
    explicit GroundTruth(Ptr<const LicensedBand> band);
    ~GroundTruth();
    GroundTruth(const GroundTruth&) = delete;
    GroundTruth& operator=(const GroundTruth&) = delete;

    void Detach();

    /// Counts whatever this node transmits in the band, above the floor, as a primary user.
    void AddPrimaryNode(uint32_t nodeId);
    bool IsFromPrimary(const SpectrumSignalParameters& signal) const;

    bool PrimaryOverlaps(uint32_t channel, const Time& start, const Time& end) const;

    /// Called at the end of each slot, after which older transmissions are forgotten.
    Slot CloseSlot(uint32_t channel,
                   const Time& slotStart,
                   const Time& sensingStart,
                   const Time& sensingEnd);

  private:
    struct OnAir
    {
        uint32_t channel;
        Time start;
        Time end;
    };

    void NoteTransmission(Ptr<SpectrumSignalParameters> parameters);

    Ptr<const LicensedBand> m_band;
    Ptr<SpectrumChannel> m_channel;
    std::set<uint32_t> m_primaryNodes;
    std::vector<OnAir> m_primaries;
    std::vector<OnAir> m_frames;
};
} // namespace ns3::crn

#endif // CRN_GROUND_TRUTH_H
