// SPDX-License-Identifier: GPL-2.0-only

#include "../../helper/sweep/crn-sweep-axes.h"

#include "ns3/crn-error.h"

#include <cstdint>
#include <cstdlib>

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    try
    {
        size_t points = 1;
        for (const auto& axis : ns3::crn::ParseSweepAxes({data, data + size}))
        {
            points *= axis.values.size();
        }
        if (points == 0 || points > ns3::crn::MAX_SWEEP_POINTS)
        {
            std::abort();
        }
    }
    catch (const ns3::crn::Error&)
    {
        // A refusal is a right answer.
    }
    return 0;
}
