// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FLAGS_H
#define CRN_FLAGS_H

#include "ns3/crn-csv.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace ns3::crn
{
using Arguments = std::vector<std::string>;

/**
 * The programs' front end to ns3::CommandLine. It reads values strictly, attributes and globals
 * too, and throws an Error that names the flag, the value and what is allowed.
 */
class Flags
{
  public:
    using Setter = std::function<void(const std::string&)>;

    Flags(std::string program, std::string usage);

    void Add(const std::string& name, const std::string& help, std::string& value);
    void Add(const std::string& name, const std::string& help, bool& value);
    void Add(const std::string& name,
             const std::string& help,
             double& value,
             double low,
             double high);
    void Add(const std::string& name,
             const std::string& help,
             uint32_t& value,
             double low,
             double high);
    void Add(const std::string& name,
             const std::string& help,
             uint64_t& value,
             double low,
             double high);
    void AddChoice(const std::string& name,
                   const std::string& help,
                   std::string& value,
                   const std::vector<std::string>& choices);

    /// A flag with its own reader. An Error from `set` gets the flag and value put before it.
    void AddCustom(const std::string& name,
                   const std::string& help,
                   const std::string& initial,
                   Setter set);

    /// A short name for an attribute, whose default, range and help it shows.
    void AddAttribute(const std::string& name, const std::string& attribute);

    /// Handles --PrintHelp and ns-3's other --Print options, which exit.
    void Parse(const Arguments& arguments);

    /// As Parse, but returns the arguments that are not this program's own flags, untouched.
    Arguments ParseKnown(const Arguments& arguments);

    bool WasGiven(const std::string& name) const;

    /// Each flag's value, given or not, under its name.
    Row GetValues() const;

    /// The attributes that were set by their full names.
    const Row& GetGivenAttributes() const;

    /// Those of them that a flag then changed.
    const std::vector<std::string>& GetOverridden() const;

  private:
    struct Flag
    {
        std::string name;
        std::string help;
        std::string initial;
        Setter set;
        bool isSwitch;
        std::string attribute; ///< Empty unless the flag stands for one
    };

    void HandlePrintOption(const std::string& argument) const;

    std::string m_program;
    std::string m_usage;
    std::vector<Flag> m_flags;
    Row m_given;
    Row m_givenAttributes;
    std::vector<std::string> m_overridden;
};

/// Runs a program's body. An exception becomes one line on standard error and exit status 2.
int Main(int argc, char* argv[], const std::function<int(const Arguments&)>& body);
} // namespace ns3::crn

#endif // CRN_FLAGS_H
