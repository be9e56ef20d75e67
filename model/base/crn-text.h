// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TEXT_H
#define CRN_TEXT_H

#include <string>
#include <vector>

namespace ns3::crn
{
/// As "a, b, c", for a message.
std::string ListChoices(const std::vector<std::string>& choices);

/// With a space for each control character.
std::string ToOneLine(std::string text);

/// As one word of a shell command, quoted where needed.
std::string ShellWord(const std::string& text);
} // namespace ns3::crn

#endif // CRN_TEXT_H
