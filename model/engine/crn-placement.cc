// SPDX-License-Identifier: GPL-2.0-only

#include "crn-placement.h"

#include "ns3/crn-block-fading-loss-model.h"
#include "ns3/crn-defaults.h"
#include "ns3/crn-error.h"
#include "ns3/crn-number.h"
#include "ns3/crn-shadowing-loss-model.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/double.h"
#include "ns3/enum.h"
#include "ns3/string.h"

namespace ns3::crn
{
namespace
{
Ptr<Node>
MakeNode(const Vector& place)
{
    auto mobility = CreateObject<ConstantPositionMobilityModel>();
    mobility->SetPosition(place);
    auto node = CreateObject<Node>();
    node->AggregateObject(mobility);
    return node;
}
} // namespace

NS_OBJECT_ENSURE_REGISTERED(Placement);

TypeId
Placement::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::Placement")
            .SetParent<Object>()
            .SetGroupName("Crn")
            .AddConstructor<Placement>()
            .AddAttribute("PositionsFile",
                          "A CSV file of role, x and y in metres: su, fc, eve, pu for a primary "
                          "transmitter, and pr for a receiver",
                          StringValue(""),
                          Fixed(MakeStringAccessor(&Placement::m_file)),
                          MakeStringChecker())
            .AddAttribute("PathLossExponent",
                          "With positions: of the loss beyond free space's at 1 m",
                          DoubleValue(3),
                          Fixed(MakeDoubleAccessor(&Placement::m_exponent)),
                          MakeDoubleChecker<double>(1, 10))
            .AddAttribute("ShadowingDb",
                          "With positions: standard deviation of log-normal shadowing, in dB",
                          DoubleValue(0),
                          Fixed(MakeDoubleAccessor(&Placement::m_shadowingDb)),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("ShadowingDistanceM",
                          "Where the shadowing's correlation has fallen to 1/e, in metres",
                          DoubleValue(20),
                          Fixed(MakeDoubleAccessor(&Placement::m_shadowingDistanceM)),
                          MakeDoubleChecker<double>(1e-3, 1e9));
    return tid;
}

std::pair<uint32_t, uint32_t>
Placement::Load()
{
    m_positions = Positions::Load(m_file);
    LockAttributes();
    uint32_t channels = 1;
    for (const auto& primary : m_positions.primaries)
    {
        channels = std::max(channels, primary.channel + 1);
    }
    return {m_positions.sus.size(), channels};
}

void
Placement::Deploy(Deployment& deployment, LicensedBand& band, const Time& slot)
{
    if (deployment.loss || deployment.channel || !deployment.emulators.empty())
    {
        Fail("ns3::crn::Placement::PositionsFile brings its own loss model, and has no place for "
             "an emulator");
    }
    for (const Vector& place : m_positions.sus)
    {
        deployment.secondaryUsers.Add(MakeNode(place));
    }
    deployment.fusionCenter = MakeNode(m_positions.fusionCenter);
    for (const auto& primary : m_positions.primaries)
    {
        deployment.primaries.push_back({MakeNode(primary.place), primary.channel});
        for (const Vector& place : primary.receivers)
        {
            deployment.primaries.back().receivers.push_back(MakeNode(place));
        }
    }
    deployment.eavesdropper =
        m_positions.eavesdropper ? MakeNode(*m_positions.eavesdropper) : nullptr;
    deployment.placement = this;

    Ptr<PropagationLossModel> last = deployment.loss =
        CreateObjectWithAttributes<LogDistancePropagationLossModel>(
            "Exponent",
            DoubleValue(m_exponent),
            "ReferenceDistance",
            DoubleValue(1),
            "ReferenceLoss",
            DoubleValue(2 * LinearToDb(4 * M_PI * band.frequencyHz / LIGHT_M_PER_S)));
    if (m_shadowingDb > 0)
    {
        last->SetNext(CreateObjectWithAttributes<CorrelatedShadowingLossModel>(
            "SigmaDb",
            DoubleValue(m_shadowingDb),
            "CorrelationDistanceM",
            DoubleValue(m_shadowingDistanceM)));
        last = last->GetNext();
    }
    if (band.linkFading != Fading::NONE)
    {
        last->SetNext(
            CreateObjectWithAttributes<BlockFadingLossModel>("Fading",
                                                             EnumValue(band.linkFading),
                                                             "FadingShape",
                                                             DoubleValue(band.linkFadingShape),
                                                             "BlockLength",
                                                             TimeValue(slot)));
    }
    band.fadesByLossModel = true;
}

bool
Placement::Ignores(const std::string& attribute) const
{
    return attribute == "ShadowingDistanceM" && m_shadowingDb == 0;
}
} // namespace ns3::crn
