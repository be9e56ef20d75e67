// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-configurable.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"

namespace ns3::crn
{
class GuardedAccessor : public AttributeAccessor
{
  public:
    GuardedAccessor(Ptr<const AttributeAccessor> inner, bool live)
        : m_inner(inner),
          m_live(live)
    {
    }

    bool Set(ObjectBase* object, const AttributeValue& value) const override
    {
        auto& configurable = dynamic_cast<Configurable&>(*object);
        if (!configurable.m_locked)
        {
            return m_inner->Set(object, value);
        }
        auto [name, checker] = Identify(object->GetInstanceTypeId());
        Ptr<AttributeValue> before = checker->Create();
        m_inner->Get(object, *before);
        // ConfigStore sets every attribute to the value that it has.
        if (FormatAttribute(*before, checker) == FormatAttribute(value, checker))
        {
            return true;
        }
        if (!m_live)
        {
            Fail(name, " cannot change once it is in use: give it to the helper before Install");
        }
        try
        {
            bool accepted = m_inner->Set(object, value);
            configurable.Refresh();
            return accepted;
        }
        catch (const Error&)
        {
            m_inner->Set(object, *before);
            throw;
        }
    }

    bool Get(const ObjectBase* object, AttributeValue& value) const override
    {
        return m_inner->Get(object, value);
    }

    bool HasGetter() const override
    {
        return true;
    }

    bool HasSetter() const override
    {
        return true;
    }

  private:
    /// ns-3 does not tell an accessor which attribute it serves.
    std::pair<std::string, Ptr<const AttributeChecker>> Identify(TypeId type) const
    {
        for (; type.HasParent(); type = type.GetParent())
        {
            for (size_t i = 0; i < type.GetAttributeN(); ++i)
            {
                if (auto attribute = type.GetAttribute(i); PeekPointer(attribute.accessor) == this)
                {
                    return {type.GetAttributeFullName(i), attribute.checker};
                }
            }
        }
        Fail("an object's TypeId lacks one of its attributes: check its SetParent");
    }

    Ptr<const AttributeAccessor> m_inner;
    bool m_live;
};

bool
Configurable::Ignores(const std::string&) const
{
    return false;
}

void
Configurable::Refresh()
{
}

Ptr<const AttributeAccessor>
Fixed(Ptr<const AttributeAccessor> accessor)
{
    return Create<GuardedAccessor>(accessor, false);
}

Ptr<const AttributeAccessor>
Live(Ptr<const AttributeAccessor> accessor)
{
    return Create<GuardedAccessor>(accessor, true);
}

std::string
FormatAttribute(const AttributeValue& value, Ptr<const AttributeChecker> checker)
{
    auto number = dynamic_cast<const DoubleValue*>(&value);
    return number ? FormatNumber(number->Get()) : value.SerializeToString(checker);
}

std::string
DescribeAttributes(const Object& object)
{
    std::string text = object.GetInstanceTypeId().GetName();
    for (TypeId type = object.GetInstanceTypeId(); type.HasParent(); type = type.GetParent())
    {
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            auto attribute = type.GetAttribute(i);
            Ptr<AttributeValue> value = attribute.checker->Create();
            attribute.accessor->Get(&object, *value);
            text += ' ' + FormatAttribute(*value, attribute.checker);
        }
    }
    return text;
}
} // namespace ns3::crn
