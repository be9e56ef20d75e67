// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CONFIGURABLE_H
#define CRN_CONFIGURABLE_H

#include "ns3/object.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * A second base for objects that work out something from their attributes. From LockAttributes on,
 * a change to a Fixed attribute throws an Error, and a change to a Live one calls Refresh. An
 * attribute that is read at each use needs neither.
 */
class Configurable
{
  public:
    virtual ~Configurable() = default;

    /// Called where the attributes are first relied on.
    void LockAttributes()
    {
        m_locked = true;
    }

    /// True where the object's other settings leave this attribute without effect.
    virtual bool Ignores(const std::string& attribute) const;

  protected:
    /// Works out again what follows from the Live attributes. An Error refuses the change.
    virtual void Refresh();

  private:
    friend class GuardedAccessor;

    bool m_locked = false;
};

/// For an attribute of a Configurable that cannot change once it is in use.
Ptr<const AttributeAccessor> Fixed(Ptr<const AttributeAccessor> accessor);

/// For an attribute of a Configurable whose change needs Refresh.
Ptr<const AttributeAccessor> Live(Ptr<const AttributeAccessor> accessor);

/// As ns-3 writes it, but with every digit of a double.
std::string FormatAttribute(const AttributeValue& value, Ptr<const AttributeChecker> checker);

/// An object's class and the exact values of its attributes: a key for work that can be shared.
std::string DescribeAttributes(const Object& object);
} // namespace ns3::crn

#endif // CRN_CONFIGURABLE_H
