// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_COMPAT_H
#define CRN_COMPAT_H

// Bridges the ns-3 API changes that touch this module (3.35 to 3.48) without version checks.

#include "ns3/enum.h"
#include "ns3/simulator.h"

namespace ns3::crn
{
namespace detail
{
template <typename E, typename M>
auto
EnumAccessor(M member, int) -> decltype(MakeEnumAccessor<E>(member)) // from 3.41
{
    return MakeEnumAccessor<E>(member);
}

template <typename E, typename M>
auto
EnumAccessor(M member, long)
{
    return MakeEnumAccessor(member);
}
} // namespace detail

template <typename C, typename E>
Ptr<const AttributeAccessor>
EnumAccessor(E C::*member)
{
    return detail::EnumAccessor<E>(member, 0);
}

/// 3.35 cannot schedule a lambda directly.
template <typename F>
EventId
Schedule(Time delay, F action)
{
    return Simulator::Schedule(
        delay,
        +[](F f) { f(); },
        action);
}
} // namespace ns3::crn

#endif // CRN_COMPAT_H
