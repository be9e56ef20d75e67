// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-agent.h"

#include "ns3/crn-error.h"

#include "ns3/double.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(Agent);

TypeId
Agent::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::Agent")
            .SetParent<Object>()
            .SetGroupName("Crn")
            .AddAttribute("AssumedIdleToBusy",
                          "The primary user's chain as the agent assumes it; -1 for the true value",
                          DoubleValue(-1),
                          Fixed(MakeDoubleAccessor(&Agent::m_assumedIdleToBusy)),
                          MakeDoubleChecker<double>(-1, 1))
            .AddAttribute("AssumedBusyToIdle",
                          "The primary user's chain as the agent assumes it; -1 for the true value",
                          DoubleValue(-1),
                          Fixed(MakeDoubleAccessor(&Agent::m_assumedBusyToIdle)),
                          MakeDoubleChecker<double>(-1, 1));
    return tid;
}

void
Agent::Configure(const AgentContext&)
{
}

double
Agent::ChoosePower(const Situation& situation, Action)
{
    return situation.maxPower;
}

bool
Agent::Requests(const Situation& situation) const
{
    return CanPay(situation);
}

bool
Agent::CanPay(const Situation& situation) const
{
    return situation.Affords(AES128) || situation.Affords(AES192) || situation.Affords(AES256);
}

bool
Agent::Sleeps(const Situation&) const
{
    return false;
}

void
Agent::Learn(const Experience&)
{
}

ModelFile
Agent::ToModel() const
{
    Fail(GetInstanceTypeId().GetName(), " has no policy to save; ac and tlac have one");
}

MarkovChain
Agent::Assume(const MarkovChain& actual) const
{
    return {m_assumedIdleToBusy < 0 ? actual.idleToBusy : m_assumedIdleToBusy,
            m_assumedBusyToIdle < 0 ? actual.busyToIdle : m_assumedBusyToIdle};
}
} // namespace ns3::crn
