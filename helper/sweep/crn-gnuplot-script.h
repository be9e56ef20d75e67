// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_GNUPLOT_SCRIPT_H
#define CRN_GNUPLOT_SCRIPT_H

#include "ns3/crn-plot.h"

namespace ns3::crn
{
/// A script for gnuplot 5.4 that holds its data, and draws NAME.svg and NAME.pdf where it is run.
std::string ToGnuplotScript(const std::vector<Plot>& panels,
                            const std::string& name,
                            const PlotLayout& layout);
} // namespace ns3::crn

#endif // CRN_GNUPLOT_SCRIPT_H
