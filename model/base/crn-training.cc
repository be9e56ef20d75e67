// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-training.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/rng-seed-manager.h"

namespace ns3::crn
{
RandomStream
TrainingSetup::Stream(Purpose purpose) const
{
    return RandomStream::ForTraining(run, purpose);
}

ModelFile
TrainingSetup::Cached(const std::string& kind,
                      const std::string& settings,
                      const std::function<ModelFile()>& train) const
{
    return ModelFile::Cached(cacheFolder,
                             kind,
                             Concat(RngSeedManager::GetSeed(), ' ', run, ' ', settings),
                             train);
}

std::string
DescribeAttributes(const Object& object)
{
    std::string text = object.GetInstanceTypeId().GetName();
    for (TypeId type = object.GetInstanceTypeId(); type.HasParent(); type = type.GetParent())
    {
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            auto attribute = type.GetAttribute(i);
            Ptr<AttributeValue> value = attribute.checker->Create();
            attribute.accessor->Get(&object, *value);
            auto number = DynamicCast<DoubleValue>(value);
            text += ' ' + (number ? FormatNumber(number->Get())
                                  : value->SerializeToString(attribute.checker));
        }
    }
    return text;
}
} // namespace ns3::crn
