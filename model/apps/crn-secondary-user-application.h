// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SECONDARY_USER_APPLICATION_H
#define CRN_SECONDARY_USER_APPLICATION_H

#include "ns3/crn-secondary-user.h"
#include "ns3/crn-solar-energy-source.h"
#include "ns3/crn-station-application.h"

namespace ns3::crn
{
/// \ingroup crn
/// Gives a SecondaryUser a clock and a radio.
class SecondaryUserApplication : public StationApplication
{
  public:
    static TypeId GetTypeId();
    SecondaryUserApplication(const Attachment& attachment,
                             Ptr<SecondaryUser> role,
                             Ptr<SolarEnergySource> source);

    Ptr<SecondaryUser> GetRole() const;

    /// Begins the SU's slot ahead of its sensing, which otherwise does.
    void Begin();

  private:
    void OnSlotPhase() override;
    void ReceiveControl(const Frame& frame) override;
    std::optional<DropReason> Refuse(uint32_t bytes) const override;
    std::optional<DropReason> Admit(const Frame& frame, const Transmission& transmission) override;
    void NoteDataOutcome(DataOutcome outcome) override;
    void NoteAck() override;
    void Act(uint32_t channel);

    Ptr<SecondaryUser> m_role;
    Ptr<SolarEnergySource> m_source;
    Ptr<SensingPhy> m_phy;
    Time m_sensingEnd; ///< From the start of a slot
};
} // namespace ns3::crn

#endif // CRN_SECONDARY_USER_APPLICATION_H
