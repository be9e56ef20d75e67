// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-primary-activity.h"

#include "ns3/double.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(PrimaryActivity);
NS_OBJECT_ENSURE_REGISTERED(MarkovActivity);

TypeId
PrimaryActivity::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::PrimaryActivity").SetParent<Object>().SetGroupName("Crn");
    return tid;
}

void
PrimaryActivity::Configure(double)
{
    LockAttributes();
}

std::string
PrimaryActivity::Describe() const
{
    return {};
}

MarkovChain
PrimaryActivity::GetChain() const
{
    return {NAN, NAN};
}

void
PrimaryActivity::CheckLasts(uint64_t) const
{
}

TypeId
MarkovActivity::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::MarkovActivity")
                            .SetParent<PrimaryActivity>()
                            .SetGroupName("Crn")
                            .AddConstructor<MarkovActivity>()
                            .AddAttribute("IdleToBusy",
                                          "Probability that an idle slot is followed by a busy one",
                                          DoubleValue(MarkovChain().idleToBusy),
                                          MakeDoubleAccessor(&MarkovActivity::m_idleToBusy),
                                          MakeDoubleChecker<double>(0, 1))
                            .AddAttribute("BusyToIdle",
                                          "Probability that a busy slot is followed by an idle one",
                                          DoubleValue(MarkovChain().busyToIdle),
                                          MakeDoubleAccessor(&MarkovActivity::m_busyToIdle),
                                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

bool
MarkovActivity::Next()
{
    MarkovChain chain{m_idleToBusy, m_busyToIdle};
    double idle = m_busy ? chain.Predict(*m_busy ? 0 : 1) : chain.StationaryIdle();
    m_busy = GetRandom().Uniform() >= idle;
    return *m_busy;
}

MarkovChain
MarkovActivity::GetChain() const
{
    return {m_idleToBusy, m_busyToIdle};
}
} // namespace ns3::crn
