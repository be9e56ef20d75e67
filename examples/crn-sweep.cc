// SPDX-License-Identifier: GPL-2.0-only

// Runs crn-network over a grid of settings, and plots the means. Try --PrintHelp.

#include "ns3/crn-sweep-program.h"

int
main(int argc, char* argv[])
{
    return ns3::crn::Main(argc, argv, ns3::crn::SweepProgram);
}
