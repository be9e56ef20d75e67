// SPDX-License-Identifier: GPL-2.0-only

#include "../../examples/train/crn-log-training.h"

#include "ns3/crn-error.h"

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    try
    {
        using namespace ns3::crn;
        auto file = LogFile::Parse({reinterpret_cast<const char*>(data), size}, "fuzz");
        if (!file.energies.empty())
        {
            Quantise(file, LogSplit::Of(file.log, 0.25).training, {0.1});
        }
    }
    catch (const ns3::crn::Error&)
    {
        // A refusal is a right answer.
    }
    return 0;
}
