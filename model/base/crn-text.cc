// SPDX-License-Identifier: GPL-2.0-only

#include "crn-text.h"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>

namespace ns3::crn
{
std::string
ListChoices(const std::vector<std::string>& choices)
{
    return boost::join(choices, ", ");
}

std::string
ToOneLine(std::string text)
{
    auto isControl = [](unsigned char c) { return c < ' '; };
    std::replace_if(text.begin(), text.end(), isControl, ' ');
    return text;
}

std::string
ShellWord(const std::string& text)
{
    bool plain = !text.empty() && boost::all(text, boost::is_alnum() || boost::is_any_of("/._-"));
    return plain ? text : '\'' + boost::replace_all_copy(text, "'", "'\\''") + '\'';
}
} // namespace ns3::crn
