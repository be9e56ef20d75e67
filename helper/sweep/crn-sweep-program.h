// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SWEEP_PROGRAM_H
#define CRN_SWEEP_PROGRAM_H

#include "ns3/crn-flags.h"

namespace ns3::crn
{
/// All of crn-sweep. A program that calls it can sweep its own TypeIds. Returns the exit status.
int SweepProgram(const Arguments& arguments);
} // namespace ns3::crn

#endif // CRN_SWEEP_PROGRAM_H
