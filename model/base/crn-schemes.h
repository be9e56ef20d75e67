// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SCHEMES_H
#define CRN_SCHEMES_H

#include "ns3/object-factory.h"

#include <vector>

namespace ns3::crn
{
/**
 * A factory for a detector, fusion rule, agent, harvest or primary activity.
 * @param name a short name such as "hmm", or the TypeId of a subclass of `base`
 */
ObjectFactory FindScheme(const std::string& name, TypeId base);

std::vector<std::string> ListSchemes(TypeId base);
} // namespace ns3::crn

#endif // CRN_SCHEMES_H
