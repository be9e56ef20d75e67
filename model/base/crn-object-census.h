// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_OBJECT_CENSUS_H
#define CRN_OBJECT_CENSUS_H

#include "ns3/crn-attribute-values.h"

#include <map>

namespace ns3::crn
{
/// What the attributes of a set of objects really are, and whether they matter.
class ObjectCensus
{
  public:
    enum Effect
    {
        USED,
        HARMLESS, ///< Nothing uses it, but it is only the default
        IGNORED
    };

    explicit ObjectCensus(const std::vector<Ptr<Object>>& objects);

    /// Of each object that has the attribute.
    std::vector<std::string> ListValues(const AttributeId& attribute) const;

    /// What came of giving the attribute this value.
    Effect Judge(const AttributeId& attribute, const AttributeValue& value) const;

    /// True where some object has the attribute, and does not ignore it.
    bool Uses(const AttributeId& attribute) const;

  private:
    std::vector<Ptr<Object>> ListHolders(const AttributeId& attribute) const;

    std::map<TypeId, std::vector<Ptr<Object>>> m_objects;
};
} // namespace ns3::crn

#endif // CRN_OBJECT_CENSUS_H
