// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-solar-energy-source-helper.h"

#include "ns3/crn-error.h"

namespace ns3::crn
{
SolarEnergySourceHelper::SolarEnergySourceHelper()
{
    m_source.SetTypeId(SolarEnergySource::GetTypeId());
    m_battery.SetTypeId(Battery::GetTypeId());
    m_harvest.SetTypeId(TransformedPoissonHarvest::GetTypeId());
}

void
SolarEnergySourceHelper::Set(std::string name, const AttributeValue& value)
{
    TypeId::AttributeInformation attribute;
    (Battery::GetTypeId().LookupAttributeByName(name, &attribute) ? m_battery : m_source)
        .Set(name, value);
}

void
SolarEnergySourceHelper::SetPeriod(Time period)
{
    if (!period.IsStrictlyPositive())
    {
        Fail("the harvest period must be above 0");
    }
    m_period = period;
}

int64_t
SolarEnergySourceHelper::AssignStreams(const EnergySourceContainer& sources, int64_t first)
{
    for (uint32_t i = 0; i < sources.GetN(); ++i)
    {
        if (auto source = DynamicCast<SolarEnergySource>(sources.Get(i)))
        {
            source->GetBattery()->GetHarvest()->GetRandom().SetStream(first + i);
        }
    }
    return sources.GetN();
}

Ptr<EnergySource>
SolarEnergySourceHelper::DoInstall(Ptr<Node> node) const
{
    auto battery = m_battery.Create<Battery>();
    auto harvest = m_harvest.Create<Harvest>();
    harvest->Configure(m_period.GetSeconds(), battery->GetPacketNj() / 1e9);
    battery->Configure(harvest);
    auto source = m_source.Create<SolarEnergySource>();
    source->SetBattery(battery, m_period, true);
    source->SetNode(node);
    // The node would do this itself, unless it is already running.
    Simulator::ScheduleWithContext(node->GetId(), Time(), &SolarEnergySource::Initialize, source);
    return source;
}

void
AttachEnergySource(Ptr<Node> node, Ptr<EnergySource> source)
{
    if (!node->GetObject<EnergySourceContainer>())
    {
        node->AggregateObject(CreateObject<EnergySourceContainer>());
    }
    node->GetObject<EnergySourceContainer>()->Add(source);
    source->SetNode(node);
}
} // namespace ns3::crn
