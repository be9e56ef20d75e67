// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TEST_H
#define CRN_TEST_H

#include "ns3/crn-csv.h"
#include "ns3/crn-error.h"

#include "ns3/test.h"

#include <functional>
#include <vector>

namespace ns3::crn::test
{
/// Where a check was written, for its failure message.
struct Place
{
    explicit Place(const char* f = __builtin_FILE(), int l = __builtin_LINE())
        : file(f),
          line(l)
    {
    }

    const char* file;
    int line;
};

/// A test case written as a function. It starts and ends with ns-3's defaults, seed 1 and run 1.
class Case : public TestCase
{
  public:
    using Body = std::function<void(Case&)>;

    Case(const std::string& name, Body body);

    void True(bool condition, const std::string& what, Place place = Place());
    void Near(double actual,
              double expected,
              double tolerance,
              const std::string& what,
              Place place = Place());
    void Equal(double actual, double expected, const std::string& what, Place place = Place());
    void Equal(const std::string& actual,
               const std::string& expected,
               const std::string& what,
               Place place = Place());
    void AtLeast(double actual, double bound, const std::string& what, Place place = Place());
    void AtMost(double actual, double bound, const std::string& what, Place place = Place());

    /// Checks a measured share of `trials` against its probability, within ProportionTolerance.
    void Proportion(double actual,
                    double expected,
                    double trials,
                    const std::string& what,
                    Place place = Place());

    /// Checks that `action` throws an Error whose message holds `words`.
    void Refuses(const std::function<void()>& action,
                 const std::string& words,
                 Place place = Place());

    /// A path in a scratch folder.
    std::string TempPath(const std::string& name);

  private:
    void DoRun() override;
    void Check(bool passed,
               const std::string& actual,
               const std::string& limit,
               const std::string& what,
               Place place);

    Body m_body;
};

/// A LONG case takes many seconds in a debug build, and is EXTENSIVE to ns-3.
enum Length
{
    SHORT,
    LONG
};

class Suite : public TestSuite
{
  public:
    struct Entry
    {
        std::string name;
        Case::Body body;
        Length length = SHORT;
    };

    Suite(const std::string& name, const std::vector<Entry>& cases);
};

/// 4.5 standard errors, and two counts for probabilities near 0 or 1.
double ProportionTolerance(double probability, double trials);

/// The rows of a file in test/reference.
std::vector<Row> ReadReference(const std::string& name);
} // namespace ns3::crn::test

#endif // CRN_TEST_H
