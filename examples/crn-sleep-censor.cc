// SPDX-License-Identifier: GPL-2.0-only

// Plans sleeping and censoring for cooperative sensing with the least energy.

#include "ns3/crn-sleep-censor-program.h"

int
main(int argc, char* argv[])
{
    return ns3::crn::Main(argc, argv, ns3::crn::SleepCensorProgram);
}
