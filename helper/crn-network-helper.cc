// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-network-helper.h"

#include "ns3/crn-error.h"
#include "ns3/crn-frame-writer.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::crn
{
void
NetworkHelper::SetSleepPlan(const SleepProblem& problem, const SleepPlan& plan)
{
    problem.Check();
    auto isRate = [](double rate) { return rate >= 0 && rate <= 1; };
    if (plan.sleepRates.size() != problem.snrDb.size() ||
        !std::all_of(plan.sleepRates.begin(), plan.sleepRates.end(), isRate) ||
        !(plan.lower <= plan.upper))
    {
        Fail("a plan needs a sleeping rate from 0 to 1 for each SNR, and lower <= upper");
    }
    std::string snrs;
    for (double db : problem.snrDb)
    {
        snrs += (snrs.empty() ? "" : ",") + FormatNumber(db);
    }
    Set("Snr", StringValue(snrs), "SensingNj", DoubleValue(problem.sensingNj));
    SetDetector("complex-gaussian", "Samples", UintegerValue(problem.samples));
    SetFusionRule(problem.rule == SleepProblem::OR ? "censored-or" : "censored-and");
    m_recipe.reportNj = problem.reportNj;
    m_recipe.sleepPlan = plan;
}

void
NetworkHelper::SetChannel(Ptr<SpectrumChannel> channel)
{
    m_site.channel = channel;
}

void
NetworkHelper::SetPropagationLoss(Ptr<PropagationLossModel> loss)
{
    m_site.loss = loss;
    Set("Snr", StringValue("geometry"));
}

void
NetworkHelper::SetControlErrorModel(Ptr<ErrorModel> errors)
{
    m_site.controlErrors = errors;
    m_site.controlLoss = 0;
}

void
NetworkHelper::SetDataErrorModel(Ptr<ErrorModel> errors)
{
    m_site.dataErrors = errors;
    m_site.dataLoss = 0;
}

void
NetworkHelper::SetLoss(double control, double data)
{
    if (!(control >= 0 && control <= 1 && data >= 0 && data <= 1))
    {
        Fail("a loss is a share from 0 to 1");
    }
    m_site.controlErrors = m_site.dataErrors = nullptr;
    m_site.controlLoss = control;
    m_site.dataLoss = data;
}

Ptr<Network>
NetworkHelper::Install(const NodeContainer& secondaryUsers,
                       Ptr<Node> fusionCenter,
                       const NodeContainer& primaryUsers,
                       Ptr<Node> eavesdropper)
{
    Network::Site site = m_site;
    site.secondaryUsers = secondaryUsers;
    site.fusionCenter = fusionCenter;
    site.primaryUsers = primaryUsers;
    site.eavesdropper = eavesdropper;
    if (!m_networks.empty() && m_networks.back().network->HasEnded())
    {
        m_networks.clear();
    }
    m_networks.push_back({CreateObject<Network>(m_recipe, site), {}});
    return m_networks.back().network;
}

Ptr<Network>
NetworkHelper::Install(uint32_t sus)
{
    NodeContainer secondaryUsers;
    secondaryUsers.Create(std::min(sus, Settings::MAX_SUS + 1));
    auto fusionCenter = CreateObject<Node>();
    NodeContainer primaryUsers;
    primaryUsers.Create(m_recipe.Make<Settings>()->channels);
    return Install(secondaryUsers, fusionCenter, primaryUsers, CreateObject<Node>());
}

SlotEngine
NetworkHelper::MakeSlotEngine(uint32_t sus) const
{
    auto settings = m_recipe.Make<Settings>();
    auto band = m_recipe.Make<LicensedBand>();
    for (auto [needsRadio, what] :
         {std::pair{settings->UsesGeometry(), "geometry"},
          {static_cast<bool>(m_site.channel), "a shared channel's foreign signals"},
          {!m_site.emulators.empty(), "an emulator"},
          {m_site.controlErrors || m_site.dataErrors || m_site.controlLoss + m_site.dataLoss > 0 ||
               band->linkSnrDb < band->sinrThresholdDb,
           "link loss"},
          {band->collision == LicensedBand::SINR, "the sinr collision model"},
          {!settings->saturated, "IP or other NetDevice traffic"}})
    {
        if (needsRadio)
        {
            Fail("--engine=slot has no radio, so it cannot model ", what, ": use --engine=packet");
        }
    }
    return SlotEngine(m_recipe.MakeSystem(sus));
}

int64_t
NetworkHelper::AssignStreams(Ptr<Network> network, int64_t first)
{
    return network->AssignStreams(first);
}

int64_t
NetworkHelper::AssignStreams(const SlotEngine& engine, int64_t first)
{
    return engine.GetSystem()->AssignStreams(first);
}

void
NetworkHelper::EnablePcapAll(const std::string& prefix)
{
    EnableFrameTraces(prefix, true);
}

void
NetworkHelper::EnableAsciiAll(const std::string& prefix)
{
    EnableFrameTraces(prefix, false);
}

void
NetworkHelper::EnableFrameTraces(const std::string& prefix, bool pcap)
{
    if (m_networks.empty() || m_networks.back().network->HasEnded())
    {
        Fail("enable traces after Install");
    }
    for (size_t i = 0; i < m_networks.size(); ++i)
    {
        if (!m_networks[i].traces.emplace(prefix, pcap).second)
        {
            continue;
        }
        std::string numbered = i == 0 ? prefix + '-' : Concat(prefix, '-', i + 1, '-');
        for (const auto& writer : WriteFrames(*m_networks[i].network, numbered, pcap))
        {
            Simulator::ScheduleDestroy(&TraceWriter::Commit, writer);
        }
    }
}
} // namespace ns3::crn
