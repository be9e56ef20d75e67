// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-flags.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"
#include "ns3/crn-strict-value.h"
#include "ns3/crn-text.h"

#include "ns3/command-line.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

namespace ns3::crn
{
namespace
{
struct Option
{
    std::string name;
    std::optional<std::string> value;
};

Option
Split(const std::string& argument)
{
    size_t start = argument.find_first_not_of('-');
    if (start != 1 && start != 2)
    {
        Fail("'", argument, "' is not a flag: write --name=value");
    }
    size_t equals = argument.find('=');
    if (equals == std::string::npos)
    {
        return {argument.substr(start), std::nullopt};
    }
    return {argument.substr(start, equals - start), argument.substr(equals + 1)};
}

void
Apply(const std::string& argument, const Flags::Setter& set, const std::string& value)
{
    try
    {
        set(value);
    }
    catch (const Error& error)
    {
        Fail(argument.substr(0, 200), ": ", error.what());
    }
}
} // namespace

Flags::Flags(std::string program, std::string usage)
    : m_program(std::move(program)),
      m_usage(std::move(usage))
{
}

void
Flags::AddCustom(const std::string& name,
                 const std::string& help,
                 const std::string& initial,
                 Setter set)
{
    m_flags.push_back({name, help, initial, std::move(set), false, ""});
}

void
Flags::Add(const std::string& name, const std::string& help, std::string& value)
{
    AddCustom(name, help, value, [&value](const std::string& text) { value = text; });
}

void
Flags::Add(const std::string& name, const std::string& help, bool& value)
{
    AddCustom(name, help, value ? "true" : "false", [&value](auto& text) {
        value = StrictBool(text);
    });
    m_flags.back().isSwitch = true;
}

void
Flags::Add(const std::string& name, const std::string& help, double& value, double low, double high)
{
    AddCustom(name, help, FormatNumber(value), [=, &value](auto& text) {
        value = StrictNumber(text, low, high);
    });
}

void
Flags::Add(const std::string& name,
           const std::string& help,
           uint32_t& value,
           double low,
           double high)
{
    AddCustom(name, help, Concat(value), [=, &value](auto& text) {
        value = StrictWhole(text, low, high);
    });
}

void
Flags::Add(const std::string& name,
           const std::string& help,
           uint64_t& value,
           double low,
           double high)
{
    AddCustom(name, help, Concat(value), [=, &value](auto& text) {
        value = StrictWhole(text, low, high);
    });
}

void
Flags::AddChoice(const std::string& name,
                 const std::string& help,
                 std::string& value,
                 const std::vector<std::string>& choices)
{
    AddCustom(name, help + ": " + ListChoices(choices), value, [choices, &value](auto& text) {
        value = StrictChoice(text, choices);
    });
}

void
Flags::AddAttribute(const std::string& name, const std::string& attribute)
{
    AddCustom(name,
              FindAttribute(attribute).help,
              GetDefaultText(attribute),
              [attribute](auto& text) { SetDefaultStrictly(attribute, text); });
    m_flags.back().isSwitch = IsBooleanAttribute(attribute);
    m_flags.back().attribute = attribute;
}

void
Flags::HandlePrintOption(const std::string& argument) const
{
    auto [name, value] = Split(argument);
    if (name != "help" && name != "version" && name.rfind("Print", 0) != 0)
    {
        return;
    }
    if (TypeId type;
        name == "PrintAttributes" && !TypeId::LookupByNameFailSafe(value.value_or(""), &type))
    {
        Fail(argument, ": no such class; see --PrintGroup=Crn");
    }
    CommandLine commandLine(m_program);
    commandLine.Usage(m_usage);
    std::vector<Flag> flags = m_flags;
    for (Flag& flag : flags)
    {
        commandLine.AddValue(flag.name, flag.help, flag.initial);
    }
    commandLine.Parse({m_program, argument});
}

Arguments
Flags::ParseKnown(const Arguments& arguments)
{
    Arguments others;
    for (const std::string& argument : arguments)
    {
        HandlePrintOption(argument);
        Option option = Split(argument);
        auto flag = std::find_if(m_flags.begin(), m_flags.end(), [&](auto& f) {
            return f.name == option.name;
        });
        if (flag == m_flags.end())
        {
            others.push_back(argument);
            continue;
        }
        if (!option.value && !flag->isSwitch)
        {
            Fail(argument, " needs a value: write ", argument, "=VALUE");
        }
        Apply(argument, flag->set, option.value.value_or("true"));
        m_given.Set(option.name, option.value.value_or("true"));
    }
    return others;
}

void
Flags::Parse(const Arguments& arguments)
{
    // Attributes go first, so that a flag overrides its attribute wherever it stands.
    Arguments own;
    for (const std::string& argument : arguments)
    {
        Option option = Split(argument);
        std::string value = option.value.value_or("true");
        if (option.name.find("::") != std::string::npos)
        {
            Apply(
                argument,
                [&](auto& text) { SetDefaultStrictly(option.name, text); },
                value);
            m_givenAttributes.Set(option.name, value);
        }
        else if (IsGlobalValue(option.name))
        {
            Apply(
                argument,
                [&](auto& text) { SetGlobalStrictly(option.name, text); },
                value);
            m_given.Set(option.name, value);
        }
        else
        {
            own.push_back(argument);
        }
    }
    Row before;
    for (const auto& cell : m_givenAttributes.GetCells())
    {
        before.Set(cell.first, GetDefaultText(cell.first));
    }
    if (Arguments unknown = ParseKnown(own); !unknown.empty())
    {
        Fail(unknown.front(), ": no such flag; see --PrintHelp");
    }
    for (const auto& [attribute, value] : before.GetCells())
    {
        if (GetDefaultText(attribute) != value)
        {
            m_givenAttributes.Set(attribute, GetDefaultText(attribute));
            m_overridden.push_back(attribute);
        }
    }
}

const std::vector<std::string>&
Flags::GetOverridden() const
{
    return m_overridden;
}

bool
Flags::WasGiven(const std::string& name) const
{
    return m_given.Has(name);
}

Row
Flags::GetValues() const
{
    Row values;
    for (const Flag& flag : m_flags)
    {
        std::string own = WasGiven(flag.name) ? m_given.GetText(flag.name) : flag.initial;
        values.Set(flag.name, flag.attribute.empty() ? own : GetDefaultText(flag.attribute));
    }
    return values;
}

const Row&
Flags::GetGivenAttributes() const
{
    return m_givenAttributes;
}

int
Main(int argc, char* argv[], const std::function<int(const Arguments&)>& body)
{
    try
    {
        return body(Arguments(argv + 1, argv + argc));
    }
    catch (const std::exception& error)
    {
        std::string message =
            dynamic_cast<const std::bad_alloc*>(&error) ? "out of memory" : error.what();
        std::cerr << std::filesystem::path(argv[0]).filename().string() << ": "
                  << ToOneLine(message) << '\n';
        return 2;
    }
}
} // namespace ns3::crn
