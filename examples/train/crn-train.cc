// SPDX-License-Identifier: GPL-2.0-only

// Trains the CBCSS fusion rule on a sensing log. Try --PrintHelp.

#include "../../helper/cli/crn-result-files.h"
#include "../../model/base/crn-text.h"
#include "../../model/fusion/crn-cbcss-scope.h"
#include "../../model/learning/crn-report-classifier.h"
#include "../../model/readers/crn-table.h"
#include "crn-log-training.h"

#include "ns3/crn-energy-detectors.h"
#include "ns3/crn-file.h"
#include "ns3/crn-flags.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>

namespace ns3::crn
{
namespace
{
/// A shorter log is repeated, since an epoch of it holds too few steps of gradient descent.
constexpr size_t LEAST_ROWS_OF_EACH_STATE = 2000;

size_t
CountBusy(const SensingLog& log)
{
    return std::count(log.busy.begin(), log.busy.end(), 1);
}

void
RequireBothStates(const SensingLog& log, const std::string& source, const char* part)
{
    size_t busy = CountBusy(log);
    if (busy == 0 || busy == log.busy.size())
    {
        Fail(source,
             ": the ",
             log.busy.size(),
             " rows ",
             part,
             " have no ",
             busy ? "idle" : "busy",
             " slot; use a longer log or another --holdOut");
    }
}

/// Adds each rule's held-out figures to the summary, and returns them as a table.
std::string
Compare(const ReportClassifier& classifier,
        const SensingLog& log,
        const SensingLog& heldOut,
        Row& summary)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(4) << "  Pd      Pf      Pe      Rule\n";
    auto add = [&](const std::string& name, const std::string& label, const auto& isBusy) {
        auto [pd, pf] = DetectionScore::Of(heldOut, isBusy);
        summary.Set("pd" + name, pd).Set("pf" + name, pf).Set("pe" + name, pf + 1 - pd);
        text << "  " << pd << "  " << pf << "  " << pf + 1 - pd << "  " << label << '\n';
    };
    add("", "cbcss", [&](const int16_t* reports) { return classifier.BusyLogit(reports) > 0; });
    auto addCount = [&](const std::string& name, const std::string& label, VoteThreshold rule) {
        add(name,
            label + (log.bits > 1 ? Concat(", voting busy from level ", rule.level) : ""),
            rule);
    };
    addCount("_or", "or", VoteThreshold::Best(log, 1));
    addCount("_and", "and", VoteThreshold::Best(log, log.sensors));
    addCount("_half", "half", VoteThreshold::Best(log, log.sensors / 2.0));
    VoteThreshold best = VoteThreshold::Best(log);
    addCount("_best_k",
             Concat(best.votes, " of ", log.sensors, " (the best count in training)"),
             best);
    summary.Set("best_k", best.votes).Set("best_level", best.level);
    return text.str();
}

/// Makes the file's reports as the detector would, and says at which energies.
std::string
QuantiseLike(const Detector& detector, LogFile& file, const LogRows& training)
{
    std::vector<std::string> busyAbove;
    for (const auto& thresholds : Quantise(file, training, detector.GetNoiseExceeds()))
    {
        busyAbove.push_back(FormatNumber(thresholds[detector.GetBusyReport() - 1]));
    }
    return ListChoices(busyAbove);
}

/// What crn-network needs where this detector is unlike the log's.
std::optional<std::string>
GetDetectorFlag(const ModelFile& model, const SensingLog& log, Ptr<Detector> detector)
{
    SensingModel defaults;
    defaults.detector = detector;
    defaults.sus = log.sensors;
    if (!DiffersFromLog(model, defaults))
    {
        return std::nullopt;
    }
    if (log.bits > 1)
    {
        return " --ns3::crn::CbcssFusion::AnySettings=true";
    }
    std::string flag;
    for (double pf : model.Get("mean_idle_report", log.sensors))
    {
        flag += Concat(flag.empty() ? " --localPf=" : ",",
                       std::setprecision(3),
                       std::clamp(pf, 0.001, 0.999));
    }
    return flag;
}

int
Train(const Arguments& arguments)
{
    std::string file;
    std::string out;
    double holdOut = 0.25;
    double localPf = 0.1;
    std::string sensors;
    LogFormat format;
    ReportClassifier::Training training;
    Flags flags("crn-train",
                "Trains the CBCSS fusion rule on a sensing log, and compares it with the counting "
                "rules on rows that it has not seen.");
    flags.Add("log", "A table of one row per slot: su1, su2 and so on, and busy", file);
    flags.Add("truth", "The column that is 1 in a busy slot, if not named busy", format.truth);
    flags.Add("sensors", "The sensors' columns, with commas, if not su1, su2 and so on", sensors);
    flags.Add("missing", "The number that marks a missing report, or none", format.missing);
    flags.Add("holdOut", "Share of the rows, at the end, kept for testing", holdOut, 0.01, 0.99);
    flags.Add("localPf",
              "For energies: the share of a sensor's idle training rows that it calls busy. If "
              "given, whole numbers are energies too",
              localPf,
              1e-6,
              0.999);
    flags.Add("reportBits",
              "Bits in a report; 0 for the fewest that hold every report, or 1 for energies",
              format.bits,
              0,
              SensingLog::MAX_BITS);
    flags.Add("epochs", "Passes over the training rows", training.epochs, 1, 1000);
    flags.Add("out", "Folder for cbcss.model and summary.csv", out);
    flags.Parse(arguments);
    if (file.empty())
    {
        Fail("nothing to train on: give --log=FILE");
    }
    format.sensors = sensors.empty() ? format.sensors : SplitList(sensors);
    format.energies = flags.WasGiven("localPf");
    LogFile read = LogFile::Parse(ReadTextFile(file, MAX_TABLE_BYTES), file, format);
    size_t rows = read.log.busy.size();
    size_t busy = CountBusy(read.log);
    size_t missing = std::count(read.log.reports.begin(), read.log.reports.end(), -1);
    LogSplit split = LogSplit::Of(read.log, holdOut);
    size_t blind = rows - split.training.size() - split.heldOut.size();
    RequireBothStates(Select(read.log, split.training), file, "for training");
    RequireBothStates(Select(read.log, split.heldOut), file, "held out");
    auto detector =
        CreateObjectWithAttributes<ConstantModulusDetector>("ReportBits",
                                                            UintegerValue(read.log.bits),
                                                            "LocalPf",
                                                            DoubleValue(localPf));
    detector->Configure();
    bool energies = !read.energies.empty();
    std::string busyAbove = energies ? QuantiseLike(*detector, read, split.training) : "";
    SensingLog log = Select(read.log, split.training);
    SensingLog heldOut = Select(read.log, split.heldOut);
    ResultFiles{out, {"held_out_rows"}, {"cbcss.model"}, {}, {{"--log", file}}}.Prepare();

    RandomStream random = RandomStream::ForTraining(RngSeedManager::GetRun(), 0);
    auto classifier =
        ReportClassifier::Train(Balance(log, LEAST_ROWS_OF_EACH_STATE), training, random);
    Row summary;
    summary.Set("log", file)
        .Set("rows", rows)
        .Set("busy_rows", busy)
        .Set("missing_reports", missing)
        .Set("blind_slots", blind)
        .Set("truth", read.truth)
        .Set("sensors", ListChoices(read.sensors))
        .Set("sus", log.sensors)
        .Set("local_pf", energies ? localPf : NAN)
        .Set("report_bits", log.bits)
        .Set("epochs", training.epochs)
        .Set("rng_seed", RngSeedManager::GetSeed())
        .Set("rng_run", RngSeedManager::GetRun())
        .Set("held_out_rows", heldOut.busy.size())
        .Set("held_out_busy_rows", CountBusy(heldOut));
    std::string comparison = Compare(classifier, log, heldOut, summary);
    std::string next = "Give --out=FOLDER to save the model";
    if (!out.empty())
    {
        ModelFile model = classifier.ToModel();
        RecordScope(model, log);
        model.Save(out + "/cbcss.model");
        WriteFile(out + "/summary.csv", ToCsv({summary}));
        next = Concat("Flags for crn-network: --fusionModel=",
                      ShellWord(out + "/cbcss.model"),
                      " --sus=",
                      log.sensors,
                      " --reportBits=",
                      log.bits,
                      GetDetectorFlag(model, log, detector)
                          .value_or(energies ? " --localPf=" + FormatNumber(localPf) : ""));
    }
    std::cout << file << ": " << rows << " slots, " << busy << " busy; " << log.sensors
              << " sensors, " << log.bits << "-bit reports, " << missing << " missing\n"
              << "  Truth: " << read.truth << "\n  Sensors: " << ListChoices(read.sensors)
              << (read.unused.empty() ? "" : "\n  Not used: " + ListChoices(read.unused))
              << (energies
                      ? Concat("\n  Energies, at --localPf=", localPf, " busy above: ", busyAbove)
                      : "")
              << (blind ? Concat("\n  Left out: ", blind, " slots with no report") : "")
              << (split.byState ? "\nOn the last slots of each state, " : "\nOn the last ")
              << heldOut.busy.size() << " slots, of which " << CountBusy(heldOut) << " are busy:\n"
              << comparison << next << '\n';
    return 0;
}
} // namespace
} // namespace ns3::crn

int
main(int argc, char* argv[])
{
    return ns3::crn::Main(argc, argv, ns3::crn::Train);
}
