// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_STRICT_VALUE_H
#define CRN_STRICT_VALUE_H

#include "ns3/type-id.h"

#include <string>
#include <vector>

// ns-3 misreads some values (-5 as 1.8e19, 1e6 as 1) and aborts on others. These functions take
// only what they understand; their Error says what is allowed.

namespace ns3::crn
{
double StrictNumber(const std::string& text, double low, double high);
int64_t StrictWhole(const std::string& text, double low, double high);
bool StrictBool(const std::string& text);
std::string StrictChoice(const std::string& text, const std::vector<std::string>& choices);

/// @param attribute a full name such as ns3::crn::Detector::Samples; a base class's is found too
TypeId::AttributeInformation FindAttribute(const std::string& attribute);
bool IsBooleanAttribute(const std::string& attribute);
std::string GetDefaultText(const std::string& attribute);
void SetDefaultStrictly(const std::string& attribute, const std::string& text);

bool IsGlobalValue(const std::string& name);
void SetGlobalStrictly(const std::string& name, const std::string& text);
} // namespace ns3::crn

#endif // CRN_STRICT_VALUE_H
