// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-solar-energy-source-helper.h"

#include "ns3/crn-error.h"

#include "ns3/simulator.h"

namespace ns3::crn
{
void
SolarEnergySourceHelper::Set(std::string name, const AttributeValue& value)
{
    TypeId::AttributeInformation attribute;
    bool ofBattery = Battery::GetTypeId().LookupAttributeByName(name, &attribute);
    m_attributes.Set(
        AttributeId::Find(ofBattery ? Battery::GetTypeId() : SolarEnergySource::GetTypeId(), name),
        value);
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
    auto battery = m_attributes.Make<Battery>();
    auto harvest = m_harvest.Make<Harvest>();
    if (harvest->TakesRadio())
    {
        Fail("only a network's nodes can harvest radio power");
    }
    harvest->Configure(m_period.GetSeconds(), battery->GetPacketNj() / 1e9);
    battery->Configure(harvest, m_period.GetSeconds());
    auto source = m_attributes.Make<SolarEnergySource>();
    source->SetBattery(battery, m_period, true);
    source->SetNode(node);
    // The node would do this itself, unless it is already running.
    Simulator::ScheduleWithContext(node->GetId(), Time(), &SolarEnergySource::Initialize, source);
    return source;
}
} // namespace ns3::crn
