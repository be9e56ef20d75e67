// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-cost-model.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(CostModel);

TypeId
CostModel::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::CostModel")
                            .SetParent<Object>()
                            .SetGroupName("Crn")
                            .AddTraceSource("Changed",
                                            "The costs are no longer what they were",
                                            MakeTraceSourceAccessor(&CostModel::m_changedTrace),
                                            "ns3::crn::CostModel::ChangedCallback");
    return tid;
}

double
CostModel::GetSendingNj(Action key, const Emission& emission) const
{
    return GetNj(TRANSMIT, key, emission.bytes);
}

double
CostModel::GetReceivingNj(double) const
{
    return 0;
}

void
CostModel::SetTimes(const RadioTimes& times)
{
    m_times = times;
    m_changedTrace();
}

void
CostModel::Refresh()
{
    m_changedTrace();
}

NS_OBJECT_ENSURE_REGISTERED(NoCosts);

TypeId
NoCosts::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::NoCosts")
                            .SetParent<CostModel>()
                            .SetGroupName("Crn")
                            .AddConstructor<NoCosts>();
    return tid;
}

double
NoCosts::GetNj(Activity, Action, uint32_t) const
{
    return 0;
}
} // namespace ns3::crn
