// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_STATION_APPLICATION_H
#define CRN_STATION_APPLICATION_H

#include "ns3/crn-control-channel.h"
#include "ns3/crn-mac.h"
#include "ns3/crn-slot-clock.h"

#include "ns3/application.h"

namespace ns3::crn
{
/// What the SU and FC applications share: a place on the clock and the control channel, and a Mac.
class StationApplication : public Application,
                           protected SlotListener,
                           protected ControlReceiver,
                           protected MacUser
{
  public:
    struct Attachment
    {
        Ptr<SlotClock> clock;
        Ptr<ControlChannel> control;
        Ptr<Mac> mac;
    };

    static TypeId GetTypeId();

  protected:
    StationApplication(const Attachment& attachment, SlotClock::Phase phase);

    bool IsRunning() const
    {
        return m_running;
    }

    Attachment m_attachment;

  private:
    void StartApplication() override;
    void StopApplication() override;
    void SetRunning(bool running);

    SlotClock::Phase m_phase;
    bool m_running = false;
};
} // namespace ns3::crn

#endif // CRN_STATION_APPLICATION_H
