// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_NETWORK_FIXTURE_H
#define CRN_NETWORK_FIXTURE_H

#include "../model/base/crn-compat.h"
#include "crn-test.h"

#include "ns3/crn-experiment.h"
#include "ns3/crn-number.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::crn::test
{
/// A helper with these schemes, and no training unless they need it.
NetworkHelper MakeHelper(const std::string& fusion, const std::string& agent = "myopic");

/// One SU at Pd 0.9 and Pf 0.1, as in agents.csv.
NetworkHelper MakeLoneSu(const std::string& agent, double harvestMean = 4);

void SetHarvest(NetworkHelper& helper, double mean, uint32_t minimum);

/// The primary user never transmits, and the FC always says so.
NetworkHelper MakeQuietBand(const std::string& agent = "aes256");

Summary RunPackets(const NetworkHelper& helper, uint32_t sus, uint64_t slots, uint64_t warmup = 1);
Summary RunSlots(const NetworkHelper& helper, uint32_t sus, uint64_t slots, uint64_t warmup = 1);

/// Pd and Pf against their probabilities, for a rule whose slots are independent.
void CheckSensing(Case& t,
                  const Summary& summary,
                  const OperatingPoint& expected,
                  const std::string& what,
                  Place place = Place());

/// The same for the sensing error, with Pd and Pf as measured for its variance.
void CheckError(Case& t,
                const Summary& summary,
                double expected,
                const std::string& what,
                double slack = 0,
                Place place = Place());

/// Every count of a run, for the network and for each SU.
std::string Describe(const Summary& summary);

Ptr<Node> MakeNodeAt(double x, double y = 0);

/// Connects any function to a trace source, which ns-3.35's callbacks cannot do by themselves.
template <typename... Args, typename F>
void
Watch(Ptr<Object> object, const std::string& source, F function)
{
    struct Sink : SimpleRefCount<Sink>
    {
        std::function<void(Args...)> function;

        void Call(Args... args)
        {
            function(args...);
        }
    };

    auto sink = Create<Sink>();
    sink->function = function;
    if (!object->TraceConnectWithoutContext(source, MakeCallback(&Sink::Call, sink)))
    {
        Fail("no trace source ", source);
    }
}
} // namespace ns3::crn::test

#endif // CRN_NETWORK_FIXTURE_H
