// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SYSTEM_H
#define CRN_SYSTEM_H

#include "ns3/crn-fusion-center.h"
#include "ns3/crn-licensed-band.h"
#include "ns3/crn-primary-activity.h"
#include "ns3/crn-secondary-user.h"
#include "ns3/crn-settings.h"
#include "ns3/crn-slot-timing.h"

namespace ns3::crn
{
/// What happened in one slot, on the channel that the fusion center chose.
struct SlotRecord
{
    uint64_t slot = 0;
    uint32_t channel = 0;
    bool busy = false;   ///< A primary user transmitted in the sensing window
    bool active = false; ///< ... or at any time
    bool harmed = false; ///< One of the network's frames overlapped it

    std::optional<Decision> decision; ///< None while the FC is off
    uint32_t reports = 0;             ///< That reached the FC
    uint32_t absentSus = 0;           ///< Those that took no part
    bool blind = false; ///< The rule had nothing to go on, so this was no trial of sensing

    Action key = SILENT; ///< Of the data frame that the granted SU sent
    bool acked = false;
    uint32_t payloadBytes = 0;

    Action overheard = SILENT; ///< The key length of the frame that the eavesdropper received
    bool decrypted = false;
};

/// \ingroup crn
/// The protocol objects of one network, which either engine drives. Initialize trains them.
class System : public Object
{
  public:
    using SlotCallback = void (*)(const SlotRecord& record);

    struct Parts
    {
        Ptr<Settings> settings;
        Ptr<SlotTiming> timing;
        Ptr<LicensedBand> band;
        Ptr<FusionCenter> fusionCenter;
        std::vector<Ptr<PrimaryActivity>> primaries; ///< By channel
        std::vector<Ptr<SecondaryUser>> sus;
        std::vector<double> nominalSnrs; ///< Linear; empty under geometry
        std::vector<double> assumedSnrs;
        std::vector<double> sleepRates; ///< Empty without a sleeping plan
        TrainingSetup training;
        bool trainingFollowsRun = false;
        uint32_t payloadBytes = 0;
    };

    /// The first streams of a network's block, which are for the packet engine, but for one.
    static constexpr int64_t RADIO_STREAMS = 64;
    static constexpr int64_t SCHEDULER_STREAM = 1;

    static TypeId GetTypeId();
    explicit System(Parts parts);

    /// Gives each node and purpose its own stream, and returns the number set aside.
    int64_t AssignStreams(int64_t first);

    /// What the fusion rule is told, unless AssumedSnr says otherwise. Before Initialize.
    void EstimateSnrs(const std::vector<double>& snrs);

    /// Before Initialize: the activities drive no transmitter, so the default chain says nothing.
    void ExpectForeignPrimaries()
    {
        m_foreignPrimaries = true;
    }

    /// Tells the harvests how long the run is. Fails where measured data would end before it.
    void ExpectSlots(uint64_t slots) const;

    /// Completes the record from the SUs and the FC, ends their slot, and traces the record.
    void CloseSlot(SlotRecord& record);

    const Parts& GetParts() const
    {
        return m_parts;
    }

    /// Linear: the nominal SNR at which nodes that do not sense meet the primary user.
    double GetMeanSnr() const
    {
        return m_meanSnr;
    }

    uint64_t GetSlotsDone() const
    {
        return m_slot - m_parts.settings->firstSlot;
    }

    /// Every object that the parts hold, with those of the SUs in order.
    std::vector<Ptr<Object>> ListObjects() const;

  private:
    void DoInitialize() override;

    /// Returns the chain of each channel.
    std::vector<MarkovChain> ConfigureSus();
    void ConfigureAgents(const MarkovChain& chain);

    Parts m_parts;
    uint64_t m_slot;
    double m_meanSnr;
    bool m_foreignPrimaries = false;
    TracedCallback<const SlotRecord&> m_slotTrace;
};
} // namespace ns3::crn

#endif // CRN_SYSTEM_H
