// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-train-program.h"

int
main(int argc, char* argv[])
{
    return ns3::crn::Main(argc, argv, ns3::crn::RunTrain);
}
