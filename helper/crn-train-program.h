// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TRAIN_PROGRAM_H
#define CRN_TRAIN_PROGRAM_H

#include "ns3/crn-flags.h"

namespace ns3::crn
{
/// The body of crn-train.
int RunTrain(const Arguments& arguments);
} // namespace ns3::crn

#endif // CRN_TRAIN_PROGRAM_H
