// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TRAINING_H
#define CRN_TRAINING_H

#include "ns3/crn-model-file.h"
#include "ns3/crn-random-stream.h"

#include "ns3/object.h"

namespace ns3::crn
{
/// Where training before the first slot gets its random numbers and keeps its results.
struct TrainingSetup
{
    /// Each has streams of its own.
    enum Purpose
    {
        CALIBRATION,
        CBCSS,
        SOURCE_ACTIVITY,
        SOURCE_HARVEST,
        SOURCE_SENSING,
        SOURCE_AGENT
    };

    uint64_t run = 1;
    std::string cacheFolder;

    RandomStream Stream(Purpose purpose) const;

    /// ModelFile::Cached, with the seed and the run added to the settings.
    ModelFile Cached(const std::string& kind,
                     const std::string& settings,
                     const std::function<ModelFile()>& train) const;
};

/// An object's class and the exact values of its attributes: a key for TrainingSetup::Cached.
std::string DescribeAttributes(const Object& object);
} // namespace ns3::crn

#endif // CRN_TRAINING_H
