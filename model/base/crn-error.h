// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_ERROR_H
#define CRN_ERROR_H

#include <sstream>
#include <stdexcept>

namespace ns3::crn
{
/// Bad input or a bad setting. The message is one line, fit to show to the user.
class Error : public std::runtime_error
{
  public:
    using std::runtime_error::runtime_error;
};

template <typename... Parts>
std::string
Concat(const Parts&... parts)
{
    std::ostringstream text;
    (text << ... << parts);
    return text.str();
}

template <typename... Parts>
[[noreturn]] void
Fail(const Parts&... parts)
{
    throw Error(Concat(parts...));
}
} // namespace ns3::crn

#endif // CRN_ERROR_H
