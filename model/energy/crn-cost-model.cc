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

void
CostModel::Refresh()
{
    m_changedTrace();
}
} // namespace ns3::crn
