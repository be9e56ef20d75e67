// SPDX-License-Identifier: GPL-2.0-only

#include "crn-test.h"

#include "ns3/crn-file.h"
#include "ns3/crn-number.h"

#include "ns3/config.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"

#include <cmath>
#include <filesystem>

namespace ns3::crn::test
{
Case::Case(const std::string& name, Body body)
    : TestCase(name),
      m_body(std::move(body))
{
}

void
Case::DoRun()
{
    RngSeedManager::SetSeed(1);
    RngSeedManager::SetRun(1);
    try
    {
        m_body(*this);
    }
    catch (const std::exception& error)
    {
        True(false, Concat("unexpected exception: ", error.what()));
    }
    Simulator::Destroy();
    Config::Reset();
}

void
Case::Check(bool passed,
            const std::string& actual,
            const std::string& limit,
            const std::string& what,
            Place place)
{
    if (!passed)
    {
        ReportTestFailure(what, actual, limit, what, place.file, place.line);
    }
}

void
Case::True(bool condition, const std::string& what, Place place)
{
    Check(condition, "false", "true", what, place);
}

void
Case::Near(double actual, double expected, double tolerance, const std::string& what, Place place)
{
    Check(std::abs(actual - expected) <= tolerance,
          FormatNumber(actual),
          Concat(FormatNumber(expected), " +- ", tolerance),
          what,
          place);
}

void
Case::Equal(double actual, double expected, const std::string& what, Place place)
{
    Check(actual == expected, FormatNumber(actual), FormatNumber(expected), what, place);
}

void
Case::Equal(const std::string& actual,
            const std::string& expected,
            const std::string& what,
            Place place)
{
    Check(actual == expected, actual, expected, what, place);
}

void
Case::AtLeast(double actual, double bound, const std::string& what, Place place)
{
    Check(actual >= bound, FormatNumber(actual), Concat("at least ", bound), what, place);
}

void
Case::AtMost(double actual, double bound, const std::string& what, Place place)
{
    Check(actual <= bound, FormatNumber(actual), Concat("at most ", bound), what, place);
}

void
Case::Proportion(double actual,
                 double expected,
                 double trials,
                 const std::string& what,
                 Place place)
{
    Near(actual, expected, ProportionTolerance(expected, trials), what, place);
}

void
Case::Refuses(const std::function<void()>& action, const std::string& words, Place place)
{
    try
    {
        action();
        Check(false, "accepted", words, "refusal", place);
    }
    catch (const Error& error)
    {
        std::string message = error.what();
        Check(message.find(words) != std::string::npos, message, words, "refusal", place);
    }
}

std::string
Case::TempPath(const std::string& name)
{
    return CreateTempDirFilename(name);
}

/// ns-3.42 renames the type of a duration.
template <typename Duration>
Duration DurationOf(void (TestCase::*add)(TestCase*, Duration));

Suite::Suite(const std::string& name, const std::vector<Entry>& cases)
    : TestSuite(name, Type::UNIT)
{
    using Kind = decltype(DurationOf(&Suite::AddTestCase));
    for (const Entry& entry : cases)
    {
        AddTestCase(new Case(entry.name, entry.body),
                    entry.length == LONG ? Kind::EXTENSIVE : Kind::QUICK);
    }
}

double
ProportionTolerance(double probability, double trials)
{
    return 4.5 * std::sqrt(std::max(0.0, probability * (1 - probability)) / trials) + 2 / trials;
}

std::vector<Row>
ReadReference(const std::string& name)
{
    // waf compiles in build/, so __FILE__ is relative to that, and runs tests from the folder
    // above.
    auto folder = std::filesystem::path(__FILE__).parent_path();
    folder = folder.is_absolute() ? folder : "build" / folder;
    std::istringstream lines(ReadTextFile((folder / "reference" / name).string(), 1 << 20));
    std::string header;
    std::getline(lines, header);
    std::vector<Row> rows;
    for (std::string line; std::getline(lines, line);)
    {
        std::istringstream columns(header);
        std::istringstream cells(line);
        Row& row = rows.emplace_back();
        for (std::string column, cell;
             std::getline(columns, column, ',') && std::getline(cells, cell, ',');)
        {
            row.Set(column, cell);
        }
    }
    return rows;
}
} // namespace ns3::crn::test
