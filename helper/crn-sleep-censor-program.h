// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SLEEP_CENSOR_PROGRAM_H
#define CRN_SLEEP_CENSOR_PROGRAM_H

#include "ns3/crn-flags.h"

namespace ns3::crn
{
/// The body of crn-sleep-censor. Returns 1 where the method finds no valid plan.
int SleepCensorProgram(const Arguments& arguments);
} // namespace ns3::crn

#endif // CRN_SLEEP_CENSOR_PROGRAM_H
