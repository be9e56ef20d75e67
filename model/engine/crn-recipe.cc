// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-recipe.h"

#include "ns3/crn-error.h"
#include "ns3/crn-mac.h"
#include "ns3/crn-schemes.h"
#include "ns3/crn-solar-energy-source.h"

#include "ns3/double.h"

namespace ns3::crn
{
Recipe::Recipe()
    : detector(FindScheme("constant-modulus", Detector::GetTypeId())),
      fusionRule(FindScheme("cbcss", FusionRule::GetTypeId())),
      agent(FindScheme("tlac", Agent::GetTypeId())),
      harvest(TransformedPoissonHarvest::GetTypeId().GetName()),
      activity(MarkovActivity::GetTypeId().GetName())
{
}

void
Recipe::Set(const std::string& name, const AttributeValue& value)
{
    for (const TypeId& owner : {Settings::GetTypeId(),
                                SlotTiming::GetTypeId(),
                                Battery::GetTypeId(),
                                EnergyCosts::GetTypeId(),
                                FusionCenter::GetTypeId(),
                                LicensedBand::GetTypeId(),
                                Mac::GetTypeId(),
                                SolarEnergySource::GetTypeId()})
    {
        if (TypeId::AttributeInformation attribute; owner.LookupAttributeByName(name, &attribute))
        {
            Ptr<AttributeValue> valid = attribute.checker->CreateValidValue(value);
            if (!valid)
            {
                Fail(owner.GetName(),
                     "::",
                     name,
                     " must be a valid ",
                     attribute.checker->GetUnderlyingTypeInformation());
            }
            m_attributes.push_back({owner, name, valid});
            return;
        }
    }
    Fail("a network has no attribute '",
         name,
         "'; those of a detector, fusion rule, agent, harvest or primary activity go with its own "
         "setter");
}

Ptr<System>
Recipe::MakeSystem(uint32_t sus) const
{
    System::Parts parts;
    parts.settings = Make<Settings>();
    const Settings& settings = *parts.settings;
    if (sus < 1 || sus > Settings::MAX_SUS)
    {
        Fail("a network has from 1 to ", Settings::MAX_SUS, " SUs, not ", sus);
    }
    for (auto [flag, count] :
         {std::pair{"--transmitters=", settings.transmitters}, {"--liars=", settings.liars}})
    {
        if (count > sus)
        {
            Fail(flag, count, ": must be from 0 to the number of SUs, ", sus);
        }
    }
    parts.nominalSnrs = settings.GetNominalSnrs(sus);
    parts.assumedSnrs = settings.GetAssumedSnrs(sus);

    parts.detector = detector.Create<Detector>();
    if (sleepPlan)
    {
        if (sleepPlan->sleepRates.size() != sus)
        {
            Fail("the sleeping plan is for ", sleepPlan->sleepRates.size(), " SUs, not ", sus);
        }
        parts.sleepRates = sleepPlan->sleepRates;
        parts.detector->ConfigureCensoring(sleepPlan->lower, sleepPlan->upper);
    }
    else
    {
        parts.detector->Configure();
    }

    parts.timing = Make<SlotTiming>();
    parts.timing->Configure(sus, parts.detector->GetSamples(), settings.channels);
    const auto& layout = parts.timing->GetLayout();
    parts.payloadBytes = settings.payloadBytes ? settings.payloadBytes : layout.largestPayload;
    parts.timing->CheckPayloadFits(parts.payloadBytes);

    std::vector<MarkovChain> chains;
    for (uint32_t channel = 0; channel < settings.channels; ++channel)
    {
        auto own = activityByChannel.find(channel);
        parts.primaries.push_back(
            (own == activityByChannel.end() ? activity : own->second).Create<PrimaryActivity>());
        parts.primaries.back()->Configure(layout.slot.GetSeconds());
        chains.push_back(parts.primaries.back()->GetChain());
    }
    parts.fusionCenter = Make<FusionCenter>();
    parts.fusionCenter->Configure(fusionRule.Create<FusionRule>(), sus, chains, settings.firstSlot);

    parts.costs = Make<EnergyCosts>();
    while (parts.sus.size() < sus)
    {
        parts.sus.push_back(MakeSecondaryUser(parts, sus));
    }
    return CreateObject<System>(std::move(parts));
}

Ptr<SecondaryUser>
Recipe::MakeSecondaryUser(const System::Parts& parts, uint32_t sus) const
{
    const Settings& settings = *parts.settings;
    const uint32_t index = parts.sus.size();
    SecondaryUser::Parts su;
    su.address = index + 1;
    su.detector = parts.detector;
    su.firstSlot = settings.firstSlot;
    su.sleepRate = sleepPlan ? sleepPlan->sleepRates[index] : 0;
    su.falsifier = {settings.liarKind, index < sus - settings.liars ? 0 : settings.liarProbability};

    su.battery = Make<Battery>();
    auto sunshine = harvest.Create<Harvest>();
    double slotSeconds = parts.timing->GetLayout().slot.GetSeconds();
    double packetJoules = su.battery->GetPacketNj() / 1e9;
    sunshine->ShareWork(parts.shared);
    sunshine->Configure(slotSeconds, packetJoules);
    su.battery->Configure(sunshine);

    su.costs = parts.costs;
    if (!reportNj.empty())
    {
        // A request that travels alone is the same frame over the same distance.
        auto costs = Make<EnergyCosts>();
        costs->SetAttribute("ReportNj", DoubleValue(reportNj.at(index)));
        costs->SetAttribute("RequestNj", DoubleValue(reportNj.at(index)));
        su.costs = costs;
    }

    if (index < settings.transmitters || !settings.saturated)
    {
        su.agent = agent.Create<Agent>();
        for (const auto& primary : parts.primaries)
        {
            su.chains.push_back(su.agent->Assume(primary->GetChain()));
        }
    }
    return CreateObject<SecondaryUser>(su);
}
} // namespace ns3::crn
