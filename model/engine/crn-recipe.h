// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_RECIPE_H
#define CRN_RECIPE_H

#include "ns3/crn-sleep-plan.h"
#include "ns3/crn-system.h"

#include "ns3/object-factory.h"

namespace ns3::crn
{
/// The choices from which a network's protocol objects are made, for either engine.
class Recipe
{
  public:
    Recipe();

    /// Takes any attribute of Settings, SlotTiming, Battery, EnergyCosts, FusionCenter,
    /// LicensedBand, Mac or SolarEnergySource.
    void Set(const std::string& name, const AttributeValue& value);

    /// An object with those of the attributes from Set that it has.
    template <typename T, typename... Args>
    Ptr<T> Make(Args&&... args) const
    {
        auto object = CreateObject<T>(std::forward<Args>(args)...);
        for (const Attribute& attribute : m_attributes)
        {
            if (attribute.owner == T::GetTypeId())
            {
                object->SetAttribute(attribute.name, *attribute.value);
            }
        }
        return object;
    }

    Ptr<System> MakeSystem(uint32_t sus) const;

    ObjectFactory detector;
    ObjectFactory fusionRule;
    ObjectFactory agent;
    ObjectFactory harvest;
    ObjectFactory activity;
    std::map<uint32_t, ObjectFactory> activityByChannel; ///< Where it differs from `activity`
    std::optional<SleepPlan> sleepPlan;
    std::vector<double> reportNj; ///< By SU; empty where all pay the ReportNj attribute

  private:
    struct Attribute
    {
        TypeId owner;
        std::string name;
        Ptr<AttributeValue> value;
    };

    Ptr<SecondaryUser> MakeSecondaryUser(const System::Parts& parts, uint32_t sus) const;

    std::vector<Attribute> m_attributes;
};
} // namespace ns3::crn

#endif // CRN_RECIPE_H
