// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-liar.h"

#include "ns3/boolean.h"

namespace ns3::crn
{
namespace
{
int16_t
HighestReport(const Detector& detector)
{
    return (1 << detector.GetReportBits()) - 1;
}
} // namespace

NS_OBJECT_ENSURE_REGISTERED(Liar);

TypeId
Liar::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::Liar").SetParent<Object>().SetGroupName("Crn");
    return tid;
}

NS_OBJECT_ENSURE_REGISTERED(InvertingLiar);

TypeId
InvertingLiar::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::InvertingLiar")
                            .SetParent<Liar>()
                            .SetGroupName("Crn")
                            .AddConstructor<InvertingLiar>();
    return tid;
}

int16_t
InvertingLiar::Falsify(int16_t value, const Detector& detector, RandomStream&)
{
    return value == NO_REPORT ? value : HighestReport(detector) - value;
}

NS_OBJECT_ENSURE_REGISTERED(ConstantLiar);

TypeId
ConstantLiar::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::ConstantLiar")
                            .SetParent<Liar>()
                            .SetGroupName("Crn")
                            .AddConstructor<ConstantLiar>()
                            .AddAttribute("Busy",
                                          "Report the highest energy, and not the lowest",
                                          BooleanValue(true),
                                          MakeBooleanAccessor(&ConstantLiar::m_busy),
                                          MakeBooleanChecker());
    return tid;
}

int16_t
ConstantLiar::Falsify(int16_t, const Detector& detector, RandomStream&)
{
    return m_busy ? HighestReport(detector) : 0;
}
} // namespace ns3::crn
