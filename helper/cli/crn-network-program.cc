// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-network-program.h"

#include "ns3/crn-actor-critic-agent.h"
#include "ns3/crn-cbcss-fusion.h"
#include "ns3/crn-counting-fusion.h"
#include "ns3/crn-error.h"
#include "ns3/crn-experiment.h"
#include "ns3/crn-frame-writer.h"
#include "ns3/crn-network-options.h"
#include "ns3/crn-planning-agents.h"
#include "ns3/crn-slot-writer.h"

#include "ns3/uinteger.h"

#include <iomanip>

namespace ns3::crn
{
namespace
{
Experiment
Prepare(const NetworkOptions& options)
{
    NetworkHelper helper;
    options.Apply(helper);
    return {helper, options.sus, options.engine == "slot" ? Experiment::SLOT : Experiment::PACKET};
}

std::vector<Ptr<TraceWriter>>
OpenTraces(const NetworkOptions& options, const Experiment& experiment)
{
    std::vector<Ptr<TraceWriter>> writers;
    if (options.trace)
    {
        writers.push_back(WriteSlots(experiment.GetSystem(), options.out + "/slots.csv"));
    }
    if (options.sensingLog)
    {
        writers.push_back(WriteSensingLog(experiment.GetSystem(), options.out + "/sensing.csv"));
    }
    for (bool pcap : {true, false})
    {
        if (pcap ? options.pcap : options.ascii)
        {
            auto both = WriteFrames(*experiment.GetNetwork(), options.out + '/', pcap);
            writers.insert(writers.end(), both.begin(), both.end());
        }
    }
    return writers;
}

/// The closed forms hold for honest reports that all arrive, from a primary user alone.
std::optional<OperatingPoint>
FindTheory(const NetworkOptions& options, const System::Parts& parts)
{
    bool ideal = parts.settings->liars == 0 && parts.settings->assumedSnr.empty() &&
                 options.controlLoss == 0 && options.emulatorShare == 0;
    return ideal ? parts.fusionCenter->GetRule()->GetTheory() : std::nullopt;
}

/// Such flags are not errors, as a sweep passes them to every scheme.
void
NoteUnusedFlags(const NetworkOptions& options, const System::Parts& parts, std::ostream& report)
{
    Ptr<FusionRule> rule = parts.fusionCenter->GetRule();
    Ptr<Agent> agent = parts.sus[0]->GetAgent();
    bool poisson = static_cast<bool>(
        DynamicCast<TransformedPoissonHarvest>(parts.sus[0]->GetBattery()->GetHarvest()));
    for (auto [flag, used] :
         {std::pair<const char*, bool>{"k",
                                       options.fusion == "k-of-n" ||
                                           options.fusion == CountingFusion::GetTypeId().GetName()},
          {"fusionModel", static_cast<bool>(DynamicCast<CbcssFusion>(rule))},
          {"maySleep", static_cast<bool>(DynamicCast<PlanningAgent>(agent))},
          {"transferFrom", static_cast<bool>(DynamicCast<TlacAgent>(agent))},
          {"harvestMean", poisson},
          {"harvestMin", poisson},
          {"puSwitch", static_cast<bool>(DynamicCast<MarkovActivity>(parts.primaries[0]))}})
    {
        if (options.GetFlags().WasGiven(flag) && !used)
        {
            report << "Note          --" << flag << " has no effect with the other flags\n";
        }
    }
}

void
Remark(const NetworkOptions& options, const System::Parts& parts, std::ostream& report)
{
    for (const std::string& input :
         {parts.sus[0]->GetBattery()->GetHarvest()->Describe(), parts.primaries[0]->Describe()})
    {
        report << (input.empty() ? "" : "Input         " + input + '\n');
    }
    NoteUnusedFlags(options, parts, report);
    if (parts.sus[0]->GetAgent() && !parts.sus[0]->CanEverSend(parts.payloadBytes))
    {
        report << "Note          nothing is sent: a full battery (--capacity) cannot pay for a "
                  "frame of "
               << parts.payloadBytes << " bytes\n";
    }
}

void
Print(const NetworkOptions& options,
      const System::Parts& parts,
      const Summary& summary,
      std::ostream& report)
{
    report << "Network       SUs " << options.sus << ", transmitters "
           << summary.ackedByTransmitter.size() << ", fusion " << options.fusion << ", agent "
           << options.agent << ", " << options.engine << " engine\n";
    Remark(options, parts, report);
    if (auto theory = FindTheory(options, parts))
    {
        report << Concat(std::setprecision(4),
                         "Theory        Pd ",
                         theory->pd,
                         ", Pf ",
                         theory->pf,
                         ", error ",
                         theory->GetError(),
                         " if every SU senses in every slot\n");
    }
    report << summary;
}

/// Proves before the run that the model can be saved after it.
template <typename Learner>
void
CheckSavable(const char* flag, const std::string& path, const Ptr<Learner>& learner)
{
    try
    {
        if (!path.empty())
        {
            learner ? learner->ToModel() : throw Error("no SU has an agent");
            AtomicFile probe(path);
        }
    }
    catch (const Error& error)
    {
        Fail(flag, ": ", error.what());
    }
}
} // namespace

ArgumentCheck
CheckNetworkArguments(const Arguments& arguments)
{
    NetworkOptions options(arguments);
    Experiment experiment = Prepare(options);
    experiment.CheckLasts(options.warmup + options.slots);
    std::ostringstream remarks;
    Remark(options, experiment.GetSystem()->GetParts(), remarks);
    return {remarks.str(), options.GetFlags().GetOverridden()};
}

Row
RunNetworkProgram(const Arguments& arguments, std::ostream& report)
{
    NetworkOptions options(arguments);
    Experiment experiment = Prepare(options);
    experiment.CheckLasts(options.warmup + options.slots);
    if (!options.out.empty())
    {
        PrepareFolder(options.out, "--out");
    }
    const System::Parts& parts = experiment.GetSystem()->GetParts();
    Ptr<FusionRule> rule = parts.fusionCenter->GetRule();
    experiment.GetSystem()->Initialize();
    CheckSavable("--saveFusion", options.saveFusion, rule);
    CheckSavable("--saveAgent", options.saveAgent, parts.sus[0]->GetAgent());

    auto writers = OpenTraces(options, experiment);
    experiment.ShowProgress("simulating", [&writers] {
        for (const auto& writer : writers)
        {
            writer->Check();
        }
    });
    Summary summary = experiment.Run(options.slots, options.warmup);
    Print(options, parts, summary, report);

    Row row = options.ToRow();
    UintegerValue k;
    row.Set("k", options.fusion == "k-of-n" && rule->GetAttributeFailSafe("K", k) ? k.Get() : NAN);
    row.Set("training_run", parts.settings->GetTrainingRun());
    row.Append(summary.ToRow());
    auto theory = FindTheory(options, parts).value_or(OperatingPoint{NAN, NAN});
    row.Set("pd_theory", theory.pd).Set("pf_theory", theory.pf).Set("pe_theory", theory.GetError());

    if (!options.saveFusion.empty())
    {
        rule->ToModel().Save(options.saveFusion);
    }
    if (!options.saveAgent.empty())
    {
        parts.sus[0]->GetAgent()->ToModel().Save(options.saveAgent);
    }
    if (!options.out.empty())
    {
        // Written out before any trace is put in place, and named last: it marks a whole result.
        AtomicFile file(options.out + "/summary.csv");
        file.Stream() << ToCsv({row}) << std::flush;
        file.Check();
        for (const auto& writer : writers)
        {
            writer->Finish();
        }
        for (const auto& writer : writers)
        {
            writer->Commit();
        }
        file.Commit();
    }
    return row;
}
} // namespace ns3::crn
