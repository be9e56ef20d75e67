// SPDX-License-Identifier: GPL-2.0-only

// The main job: one network, from flags. Try --PrintHelp.

#include "ns3/crn-network-program.h"

#include <iostream>

int
main(int argc, char* argv[])
{
    return ns3::crn::Main(argc, argv, [](const ns3::crn::Arguments& arguments) {
        ns3::crn::RunNetworkProgram(arguments, std::cout);
        return 0;
    });
}
