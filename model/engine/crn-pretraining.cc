// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-pretraining.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"
#include "ns3/crn-slot-engine.h"

#include "ns3/double.h"
#include "ns3/object-factory.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::crn
{
namespace
{
/// Stands for the whole network's sensing.
class FixedPointDetector : public Detector
{
  public:
    explicit FixedPointDetector(const OperatingPoint& point)
        : m_point(point)
    {
    }

    double Exceeds(double, double snr) const override
    {
        return snr > 0 ? m_point.pd : m_point.pf;
    }

  private:
    OperatingPoint m_point;
};

class PassThroughFusion : public FusionRule
{
  public:
    bool IsBusy(const Reports& reports) override
    {
        return reports.values[0] > 0;
    }

    std::optional<OperatingPoint> GetTheory() const override
    {
        return LocalPoint(*GetModel().detector, 1);
    }
};

double
FindLeast(const Harvest& harvest)
{
    auto distribution = harvest.GetDistribution();
    return std::find_if(distribution.begin(), distribution.end(), [](double p) { return p > 0; }) -
           distribution.begin();
}

void
Pretrain(AgentContext context,
         System::Parts parts,
         Ptr<Agent> agent,
         uint64_t slots,
         double extraHarvest)
{
    constexpr double MOST_HARVEST = 1e5;
    const TrainingSetup& training = context.training;
    const double packetNj = parts.sus[0]->GetBattery()->GetPacketNj();

    auto harvest = CreateObjectWithAttributes<TransformedPoissonHarvest>(
        "Mean",
        DoubleValue(std::min(context.harvest->GetMean() + extraHarvest, MOST_HARVEST)),
        "Minimum",
        UintegerValue(std::min(FindLeast(*context.harvest), MOST_HARVEST)));
    harvest->Configure(0, 0);
    harvest->GetRandom() = training.Stream(TrainingSetup::SOURCE_HARVEST);
    auto battery = CreateObjectWithAttributes<Battery>("Capacity",
                                                       DoubleValue(std::max(context.capacity, 1.0)),
                                                       "InitialLevel",
                                                       DoubleValue(0),
                                                       "PacketNj",
                                                       DoubleValue(packetNj));
    battery->Configure(harvest);

    auto primary =
        CreateObjectWithAttributes<MarkovActivity>("IdleToBusy",
                                                   DoubleValue(context.chain.idleToBusy),
                                                   "BusyToIdle",
                                                   DoubleValue(context.chain.busyToIdle));
    primary->GetRandom() = training.Stream(TrainingSetup::SOURCE_ACTIVITY);

    parts.detector = CreateObject<FixedPointDetector>(context.sensing);
    parts.detector->SetAttribute("Fading", StringValue("none"));
    parts.detector->SetAttribute("SnrSpreadDb", DoubleValue(0));
    parts.detector->SetAttribute("NoiseUncertaintyDb", DoubleValue(0));
    parts.detector->ConfigureCensoring(1, 1);
    auto rule = CreateObject<PassThroughFusion>();
    rule->Configure({parts.detector, 1, 1, {}, {}, training});
    parts.fusionCenter = CreateObject<FusionCenter>();
    parts.fusionCenter->Configure(rule, 1, {context.chain}, 0);

    context.harvest = harvest;
    agent->Configure(context);
    agent->GetRandom() = training.Stream(TrainingSetup::SOURCE_AGENT);
    auto su = CreateObject<SecondaryUser>(SecondaryUser::Parts{1,
                                                               parts.detector,
                                                               battery,
                                                               parts.costs,
                                                               agent,
                                                               {context.chain},
                                                               0,
                                                               0,
                                                               {}});
    su->GetSensingRandom() = training.Stream(TrainingSetup::SOURCE_SENSING);

    parts.primaries = {primary};
    parts.sus = {su};
    parts.nominalSnrs = {1};
    RunSlots(*CreateObject<System>(std::move(parts)), slots);
}
} // namespace

void
OfferPretraining(AgentContext& context, const System::Parts& network)
{
    context.pretrainSettings = DescribeAttributes(*network.costs);
    for (double number : {context.capacity,
                          context.costs[AES256],
                          context.sensingCost,
                          context.sensing.pd,
                          context.sensing.pf,
                          context.chain.idleToBusy,
                          context.chain.busyToIdle,
                          context.harvest->GetMean(),
                          FindLeast(*context.harvest)})
    {
        context.pretrainSettings += ' ' + FormatNumber(number);
    }
    context.pretrain = [context, &network](Ptr<Agent> agent, uint64_t slots, double extraHarvest) {
        Pretrain(context, network, agent, slots, extraHarvest);
    };
}
} // namespace ns3::crn
