// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-block-fading-loss-model.h"

#include "../base/crn-compat.h"

#include "ns3/crn-defaults.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/mobility-model.h"

#include <algorithm>

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(BlockFadingLossModel);

TypeId
BlockFadingLossModel::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::BlockFadingLossModel")
                            .SetParent<PropagationLossModel>()
                            .SetGroupName("Crn")
                            .AddConstructor<BlockFadingLossModel>()
                            .AddAttribute("Fading",
                                          "none, rayleigh, rice or nakagami",
                                          EnumValue(Fading::RAYLEIGH),
                                          EnumAccessor(&BlockFadingLossModel::m_kind),
                                          Fading::MakeKindChecker())
                            .AddAttribute("FadingShape",
                                          "Rice's linear K factor, or Nakagami's m",
                                          DoubleValue(2),
                                          MakeDoubleAccessor(&BlockFadingLossModel::m_shape),
                                          MakeDoubleChecker<double>(0.01, 1000))
                            .AddAttribute("BlockLength",
                                          "How long a gain holds; blocks start at time 0",
                                          TimeValue(Seconds(DEFAULT_SLOT_MS / 1e3)),
                                          MakeTimeAccessor(&BlockFadingLossModel::m_blockLength),
                                          MakeTimeChecker(NanoSeconds(1)));
    return tid;
}

void
BlockFadingLossModel::SetSuspended(bool suspended)
{
    m_suspended = suspended;
}

bool
BlockFadingLossModel::Ignores(const std::string& attribute) const
{
    return (attribute == "FadingShape" && !Fading{m_kind, m_shape}.HasShape()) ||
           (attribute == "BlockLength" && m_kind == Fading::NONE);
}

double
BlockFadingLossModel::DoCalcRxPower(double txPowerDbm,
                                    Ptr<MobilityModel> a,
                                    Ptr<MobilityModel> b) const
{
    if (m_suspended)
    {
        return txPowerDbm;
    }
    Block& block = m_links[std::minmax<const MobilityModel*>(PeekPointer(a), PeekPointer(b))];
    if (int64_t number = Simulator::Now().GetTimeStep() / m_blockLength.GetTimeStep();
        number != block.number)
    {
        block = {number, LinearToDb(Fading{m_kind, m_shape}.Draw(m_random))};
    }
    return txPowerDbm + block.gainDb;
}

int64_t
BlockFadingLossModel::DoAssignStreams(int64_t stream)
{
    m_random.SetStream(stream);
    m_links.clear();
    return 1;
}
} // namespace ns3::crn
