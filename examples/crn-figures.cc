// SPDX-License-Identifier: GPL-2.0-only

// Reproduces both papers' figures, and tests their claims. Try --PrintHelp.

#include "ns3/crn-figures-program.h"

int
main(int argc, char* argv[])
{
    return ns3::crn::Main(argc, argv, ns3::crn::FiguresProgram);
}
