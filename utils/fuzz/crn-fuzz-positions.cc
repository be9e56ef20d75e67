// SPDX-License-Identifier: GPL-2.0-only

#include "../../model/readers/crn-positions.h"

#include "ns3/crn-error.h"

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    try
    {
        ns3::crn::Positions::Parse({reinterpret_cast<const char*>(data), size}, "fuzz");
    }
    catch (const ns3::crn::Error&)
    {
        // A refusal is a right answer.
    }
    return 0;
}
