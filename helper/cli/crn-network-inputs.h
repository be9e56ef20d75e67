// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_NETWORK_INPUTS_H
#define CRN_NETWORK_INPUTS_H

#include "ns3/crn-network-options.h"

namespace ns3::crn
{
/// The column of a flag, or of an attribute given by name.
std::string ColumnFor(const std::string& flag);

/// The settings of a network that was made from flags, as its objects hold them.
class NetworkInputs
{
  public:
    NetworkInputs(const NetworkOptions& options, const Experiment& experiment);

    /// The input columns of summary.csv.
    Row ToRow() const;

    /// Those of sus.csv. @param su from 0
    Row ToRow(uint32_t su) const;

    /// The flags and attributes that were given, and that no object makes use of.
    std::vector<std::string> ListUnused() const;

    /// The attributes that were given by name, and by a flag too.
    std::vector<std::string> ListOverridden() const;

  private:
    std::vector<Ptr<Object>> ListHolders(const AttributeId& attribute) const;
    bool IsUsed(const AttributeId& attribute) const;
    std::string Describe(const std::vector<AttributeId>& attributes) const;

    const NetworkOptions& m_options;
    const System::Parts& m_parts;
    std::map<TypeId, std::vector<Ptr<Object>>> m_objects;
    std::vector<double> m_snrsDb;
};
} // namespace ns3::crn

#endif // CRN_NETWORK_INPUTS_H
