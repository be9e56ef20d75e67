// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_STRICT_VALUE_H
#define CRN_STRICT_VALUE_H

#include "ns3/attribute.h"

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

Ptr<AttributeValue> StrictValue(std::string text, Ptr<const AttributeChecker> checker);
bool IsBoolean(const AttributeChecker& checker);

/// ns-3's default. @param attribute a full name such as ns3::crn::Detector::Samples
std::string GetDefaultText(const std::string& attribute);
} // namespace ns3::crn

#endif // CRN_STRICT_VALUE_H
