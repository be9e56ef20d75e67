// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-network-program.h"

#include "../crn-frame-writer.h"
#include "../crn-slot-writer.h"
#include "crn-network-inputs.h"
#include "crn-result-files.h"

#include "ns3/crn-error.h"

#include <iomanip>
#include <set>

namespace ns3::crn
{
namespace
{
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
FindTheory(const NetworkOptions& options, const System::Parts& parts, const Summary& summary)
{
    // A slot that some SU sat out adds at most one error, so a few are lost in the sampling error.
    double errors = summary.decisions[0][1] + summary.decisions[1][0];
    bool ideal = parts.band->IsNominal() && parts.band->sharing != LicensedBand::UNDERLAY &&
                 parts.settings->liars == 0 && parts.settings->assumedSnr.empty() &&
                 options.controlLoss == 0 && options.emulatorShare == 0 &&
                 summary.blindSlots < summary.slots &&
                 summary.shortHandedSlots <= std::sqrt(errors) / 2;
    return ideal ? parts.fusionCenter->GetRule()->GetTheory() : std::nullopt;
}

std::vector<std::string>
ListSettings(const NetworkOptions& options,
             const Experiment& experiment,
             ObjectCensus::Effect wanted)
{
    std::vector<std::string> names;
    for (const auto& [name, effect] : NetworkInputs(options, experiment).JudgeSettings())
    {
        if (effect == wanted)
        {
            names.push_back(name);
        }
    }
    return names;
}

/// Refuses what can be known to be wrong before it trains.
void
Check(const NetworkOptions& options, const Experiment& experiment)
{
    experiment.CheckLasts(options.warmup + options.slots);
    const auto ignored = ListSettings(options, experiment, ObjectCensus::IGNORED);
    if (!ignored.empty() && !options.allowUnused)
    {
        Fail("--",
             ignored[0],
             " has no effect with the other flags: leave it out, or give --allowUnused");
    }
}

void
PrepareFiles(const NetworkOptions& options)
{
    ResultFiles files{options.out, {"reward_per_slot"}, {"sus.csv"}};
    for (auto [name, written] : {std::pair{"slots.csv", options.trace},
                                 {"sensing.csv", options.sensingLog},
                                 {"control.pcap", options.pcap},
                                 {"licensed.pcap", options.pcap},
                                 {"control.tr", options.ascii},
                                 {"licensed.tr", options.ascii}})
    {
        (written ? files.written : files.skipped).emplace_back(name);
    }
    files.savedModels = {{"--saveFusion", options.saveFusion}, {"--saveAgent", options.saveAgent}};
    files.Reading(options.GetFlags()).Prepare();
}

std::string
Remark(const NetworkOptions& options, const Experiment& experiment)
{
    const System::Parts& parts = experiment.GetSystem()->GetParts();
    std::string remarks;
    std::set<std::string> inputs{""};
    auto describe = [&](const std::string& input) {
        remarks += inputs.insert(input).second
                       ? "Input         " + options.GetFlags().NameFlags(input) + '\n'
                       : "";
    };
    size_t mute = 0;
    size_t cutOff = 0;
    for (const auto& su : parts.sus)
    {
        describe(su->GetBattery()->GetHarvest()->Describe());
        cutOff += !parts.adapter->links->Reaches(su->GetAddress());
        mute += su->GetAgent() && !su->CanEverSend(parts.payloadBytes);
    }
    for (const auto& primary : parts.primaries)
    {
        describe(primary->Describe());
    }
    for (const std::string& flag : ListSettings(options, experiment, ObjectCensus::IGNORED))
    {
        remarks += "Note          --" + flag + " has no effect with the other flags\n";
    }
    if (cutOff > 0)
    {
        remarks +=
            Concat("Note          ", cutOff, " of the SUs are out of the fusion center's range\n");
    }
    if (mute > 0)
    {
        remarks += Concat("Note          ",
                          mute,
                          " of the transmitters will send nothing: a full battery (--capacity) "
                          "cannot pay for a frame of ",
                          parts.payloadBytes,
                          " bytes\n");
    }
    return remarks;
}

void
Print(const NetworkOptions& options,
      const Experiment& experiment,
      const std::string& remarks,
      const Summary& summary,
      std::ostream& report)
{
    report << "Network       SUs " << options.sus << ", transmitters "
           << summary.ackedByTransmitter.size() << ", fusion "
           << (experiment.GetSystem()->GetParts().band->sharing == LicensedBand::UNDERLAY
                   ? "none"
                   : options.fusion)
           << ", agent " << options.agent << ", " << options.engine << " engine\n";
    report << remarks;
    if (auto theory = FindTheory(options, experiment.GetSystem()->GetParts(), summary))
    {
        report << Concat(std::setprecision(4),
                         "Theory        Pd ",
                         theory->pd,
                         ", Pf ",
                         theory->pf,
                         ", error ",
                         theory->GetError(),
                         '\n');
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

/// Written out before any file is put in place. summary.csv is named last: it marks a whole result.
void
WriteResults(const std::string& out,
             const Row& summary,
             const std::vector<Row>& sus,
             const std::vector<Ptr<TraceWriter>>& writers)
{
    AtomicFile summaryFile(out + "/summary.csv");
    AtomicFile susFile(out + "/sus.csv");
    summaryFile.Stream() << ToCsv({summary}) << std::flush;
    summaryFile.Check();
    susFile.Stream() << ToCsv(sus) << std::flush;
    susFile.Check();
    for (const auto& writer : writers)
    {
        writer->Finish();
    }
    for (const auto& writer : writers)
    {
        writer->Commit();
    }
    susFile.Commit();
    summaryFile.Commit();
}

Row
RunNetwork(const NetworkOptions& options, std::ostream& report)
{
    Experiment experiment = options.MakeExperiment();
    Check(options, experiment);
    PrepareFiles(options);
    const std::string remarks = Remark(options, experiment);
    const System::Parts& parts = experiment.GetSystem()->GetParts();
    Ptr<FusionRule> rule = parts.fusionCenter->GetRule();
    experiment.GetNetwork() ? experiment.GetNetwork()->Initialize()
                            : experiment.GetSystem()->Initialize();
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
    Print(options, experiment, remarks, summary, report);

    const NetworkInputs inputs(options, experiment);
    Row row = inputs.ToRow().Append(summary.ToRow());
    auto theory = FindTheory(options, parts, summary).value_or(OperatingPoint{NAN, NAN});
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
        std::vector<Row> sus;
        for (uint32_t su = 0; su < options.sus; ++su)
        {
            sus.push_back(inputs.ToRow(su).Append(summary.ToRow(su)));
        }
        WriteResults(options.out, row, sus, writers);
    }
    return row;
}
} // namespace

ArgumentCheck
CheckNetworkArguments(const Arguments& arguments)
{
    NetworkOptions options(arguments);
    return options.GetFlags().NamingFlags([&]() -> ArgumentCheck {
        Experiment experiment = options.MakeExperiment();
        Check(options, experiment);
        return {Remark(options, experiment),
                ListSettings(options, experiment, ObjectCensus::USED),
                ListSettings(options, experiment, ObjectCensus::IGNORED),
                NetworkInputs(options, experiment).ListOverridden()};
    });
}

Row
RunNetworkProgram(const Arguments& arguments, std::ostream& report)
{
    NetworkOptions options(arguments);
    ScopedSettings scope(options.process);
    return options.GetFlags().NamingFlags([&] { return RunNetwork(options, report); });
}
} // namespace ns3::crn
