// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SCHEMES_H
#define CRN_SCHEMES_H

#include "ns3/crn-attribute-values.h"

namespace ns3::crn
{
/// A choice of class, such as a detector, fusion rule or agent, with attributes of its own.
struct Scheme
{
    /// @param name a short name such as "hmm", or the TypeId of a subclass of `base`
    Scheme(const std::string& name, TypeId base);

    /// @param attributes names and values in turn
    template <typename Base, typename... Attributes>
    static Scheme Choose(const std::string& name, const Attributes&... attributes)
    {
        Scheme scheme(name, Base::GetTypeId());
        scheme.Set(attributes...);
        return scheme;
    }

    /// The scheme's own attributes win over the `others`.
    template <typename Base>
    Ptr<Base> Make(const AttributeValues& others = {}) const
    {
        return others.Then(attributes).Make<Base>(type);
    }

    TypeId type;
    AttributeValues attributes;

  private:
    void Set()
    {
    }

    template <typename... More>
    void Set(const std::string& name, const AttributeValue& value, const More&... more)
    {
        attributes.Set(AttributeId::Find(type, name), value);
        Set(more...);
    }
};

/// The short names of the subclasses of `base`.
std::vector<std::string> ListSchemes(TypeId base);

/// The short name that makes such an object, or else its class's name.
std::string NameScheme(const Object& object);
} // namespace ns3::crn

#endif // CRN_SCHEMES_H
