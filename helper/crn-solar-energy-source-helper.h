// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SOLAR_ENERGY_SOURCE_HELPER_H
#define CRN_SOLAR_ENERGY_SOURCE_HELPER_H

#include "ns3/crn-defaults.h"
#include "ns3/crn-schemes.h"
#include "ns3/crn-solar-energy-source.h"

#include "ns3/energy-model-helper.h"

namespace ns3::crn
{
/// \ingroup crn
/// Installs a SolarEnergySource that harvests by itself, on any node. A network's SUs have theirs.
class SolarEnergySourceHelper : public EnergySourceHelper
{
  public:
    /// An attribute of Battery or of SolarEnergySource.
    void Set(std::string name, const AttributeValue& value) override;

    /// Takes a short name or a TypeId, and its attributes' names and values in turn.
    template <typename... Attributes>
    void SetHarvester(const std::string& type, Attributes&&... attributes)
    {
        m_harvest = Scheme::Choose<Harvest>(type, attributes...);
    }

    /// The time between harvests: the harvest's "slot".
    void SetPeriod(Time period);

    static int64_t AssignStreams(const EnergySourceContainer& sources, int64_t first);

  private:
    Ptr<EnergySource> DoInstall(Ptr<Node> node) const override;

    AttributeValues m_attributes;
    Scheme m_harvest = Scheme::Choose<Harvest>("poisson");
    Time m_period = Seconds(DEFAULT_SLOT_MS / 1e3);
};
} // namespace ns3::crn

#endif // CRN_SOLAR_ENERGY_SOURCE_HELPER_H
