// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SWEEP_AXES_H
#define CRN_SWEEP_AXES_H

#include <string>
#include <vector>

namespace ns3::crn
{
constexpr size_t MAX_SWEEP_POINTS = 10000;

/// A flag or attribute of crn-network, and the values that a sweep gives it.
struct SweepAxis
{
    std::string name;
    std::vector<std::string> values;
};

/**
 * Reads "snr=-16:2:-6;fusion=half,hmm". Three numbers with colons are FIRST:STEP:LAST, and a
 * backslash makes the next character plain text.
 */
std::vector<SweepAxis> ParseSweepAxes(const std::string& text);
} // namespace ns3::crn

#endif // CRN_SWEEP_AXES_H
