// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-training.h"

#include "ns3/crn-error.h"

namespace ns3::crn
{
RandomStream
TrainingSetup::Stream(Purpose purpose) const
{
    return RandomStream::ForTraining(run, purpose, seed);
}

const ModelFile&
TrainingSetup::Cached(const std::string& kind,
                      const std::string& settings,
                      const std::function<ModelFile()>& train) const
{
    std::string problem = Concat(seed, ' ', run, ' ', settings);
    return *shared.Get(kind + problem,
                       [&] { return ModelFile::Cached(cacheFolder, kind, problem, train); });
}
} // namespace ns3::crn
