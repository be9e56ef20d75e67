// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FIGURES_PROGRAM_H
#define CRN_FIGURES_PROGRAM_H

#include "ns3/crn-flags.h"

namespace ns3::crn
{
/// All of crn-figures. Returns the exit status.
int FiguresProgram(const Arguments& arguments);
} // namespace ns3::crn

#endif // CRN_FIGURES_PROGRAM_H
