// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_NUMBER_H
#define CRN_NUMBER_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::crn
{
/// A finite number that fills the whole text, in any locale.
std::optional<double> ParseNumber(std::string_view text);

/// Comma-separated numbers within [low, high]. @param what names the setting in the Error.
std::vector<double> ParseNumberList(const std::string& text,
                                    const std::string& what,
                                    double low,
                                    double high);

/// One value for all, or one each. @param items what is counted, for the Error: "SUs"
std::vector<double> ParseOneOrEach(const std::string& text,
                                   const std::string& what,
                                   double low,
                                   double high,
                                   size_t count,
                                   const std::string& items);

/// The shortest text that reads back as the same number.
std::string FormatNumber(double value);

double DbToLinear(double db);
double LinearToDb(double linear);
double DbmToWatts(double dbm);
} // namespace ns3::crn

#endif // CRN_NUMBER_H
