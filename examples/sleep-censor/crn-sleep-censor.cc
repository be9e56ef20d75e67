// SPDX-License-Identifier: GPL-2.0-only

// Plans sleeping and censoring for cooperative sensing with the least energy. Try --PrintHelp.

#include "../../helper/cli/crn-result-files.h"
#include "../../helper/crn-progress.h"
#include "crn-simulated-plan.h"

#include "ns3/crn-error.h"
#include "ns3/crn-file.h"
#include "ns3/crn-flags.h"
#include "ns3/crn-number.h"
#include "ns3/crn-optimal-planner.h"
#include "ns3/crn-settings.h"
#include "ns3/crn-sleep-method.h"
#include "ns3/crn-version.h"

#include "ns3/rng-seed-manager.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>

namespace ns3::crn
{
namespace
{
struct Options
{
    SleepProblem problem;
    std::string rule = "or";
    std::string objective = "total";
    std::string method = "optimal";
    std::string loss = "smooth";
    NeuralPlanner::Training training;
    SleepCases::Settings cases;
    std::string loadModel;
    std::string saveModel;
    uint64_t simulatedSlots = 0;
    std::string out;
};

std::vector<double>
PerSensor(const std::string& text, const std::string& flag, size_t sensors, double high)
{
    return ParseOneOrEach(text, flag, 0, high, sensors, "sensors of --snr");
}

/// A flag that would be ignored is more likely a mistake than meant.
void
RefuseUnusedFlags(const Flags& flags, const Options& s)
{
    if (flags.WasGiven("reportNj") && flags.WasGiven("distanceM"))
    {
        Fail("--reportNj and --distanceM both set the report energy: give one of them");
    }
    for (std::string flag :
         {"loadModel", "saveModel", "loss", "epochs", "trainLowDb", "trainHighDb"})
    {
        if (flags.WasGiven(flag) && !NeedsNetwork(s.method))
        {
            Fail("--", flag, " needs --method=neural or --method=hybrid");
        }
        if (flags.WasGiven(flag) && flag != "loadModel" && !s.loadModel.empty())
        {
            Fail("--", flag, " is for training, which --loadModel skips");
        }
    }
}

Options
ReadOptions(const Arguments& arguments)
{
    constexpr double MAX_DB = SleepProblem::MAX_SNR_DB;
    constexpr double MAX_NJ = SleepProblem::MAX_NJ;
    constexpr double LEAST = SleepProblem::MIN_PROBABILITY;
    constexpr double MAX_DISTANCE_M = 1e6;
    Options s;
    SleepProblem& problem = s.problem;
    std::string snr = "7.7,14.3,2.2,14.2,4.7";
    std::string reportNj = FormatNumber(SleepProblem::PAPER_REPORT_NJ);
    std::string distanceM;
    std::string budgetNj;

    Flags flags(
        "crn-sleep-censor",
        "Plans sleeping rates and censoring thresholds that meet Qd and Qf with the least energy.");
    flags.Add("snr", "Each sensor's SNR in dB, with commas", snr);
    flags.AddChoice("rule", "Fusion rule", s.rule, {"or", "and"});
    flags.Add("alpha", "Highest Qf allowed", problem.alpha, LEAST, 1 - LEAST);
    flags.Add("beta", "Lowest Qd allowed", problem.beta, LEAST, 1 - LEAST);
    flags.Add("pi0", "Probability that the channel is idle", problem.pi0, 0, 1);
    flags.Add("samples",
              "Complex samples in one sensing",
              problem.samples,
              1,
              SleepProblem::MAX_SAMPLES);
    flags.Add("sensingNj", "Energy of one sensing, in nJ", problem.sensingNj, 0, MAX_NJ);
    flags.Add("reportNj", "Energy of one report, in nJ: one value, or one per sensor", reportNj);
    flags.Add("distanceM", "Distance to the FC, in m, in place of --reportNj", distanceM);
    flags.Add("budgetNj",
              "Cap on a sensor's mean energy per slot, in nJ: one value, or one per sensor",
              budgetNj);
    flags.AddChoice("objective", "Energy to minimise", s.objective, {"total", "max"});
    flags.AddChoice("method", "Planner", s.method, PlanMethods());
    flags.AddChoice("loss", "The network's loss", s.loss, {"smooth", "literal"});
    flags.Add("epochs",
              "The network's passes over its training cases",
              s.training.epochs,
              1,
              10000);
    flags.Add("trainLowDb",
              "Lowest SNR of the training cases; with neither given, they cover --snr",
              s.cases.lowDb,
              -MAX_DB,
              MAX_DB);
    flags.Add("trainHighDb", "Highest SNR of the training cases", s.cases.highDb, -MAX_DB, MAX_DB);
    flags.AddAttribute("TrainingRun", "ns3::crn::Settings::TrainingRun");
    flags.Add("saveModel", "File for the trained network", s.saveModel);
    flags.Add("loadModel", "A saved network to use", s.loadModel);
    flags.Add("simulate",
              "Slots for which to run the plan on the packet engine",
              s.simulatedSlots,
              0,
              Settings::MAX_SLOTS);
    flags.Add("out", "Folder for summary.csv and sensors.csv", s.out);
    flags.Parse(arguments);
    RefuseUnusedFlags(flags, s);

    problem.rule = s.rule == "or" ? SleepProblem::OR : SleepProblem::AND;
    problem.objective = s.objective == "total" ? SleepProblem::TOTAL : SleepProblem::MAX;
    s.training.loss = s.loss == "smooth" ? SleepLoss::SMOOTH : SleepLoss::LITERAL;
    problem.snrDb = ParseNumberList(snr, "--snr", -MAX_DB, MAX_DB);
    size_t sensors = problem.snrDb.size();
    problem.reportNj = PerSensor(reportNj, "--reportNj", sensors, MAX_NJ);
    if (flags.WasGiven("distanceM"))
    {
        std::vector<double> distances =
            PerSensor(distanceM, "--distanceM", sensors, MAX_DISTANCE_M);
        std::transform(distances.begin(), distances.end(), problem.reportNj.begin(), ReportNjAt);
    }
    if (flags.WasGiven("budgetNj"))
    {
        problem.budgetNj = PerSensor(budgetNj, "--budgetNj", sensors, MAX_NJ);
    }
    s.cases.trainingRun = CreateObject<Settings>()->GetTrainingRun();
    problem.Check();
    if (NeedsNetwork(s.method) && !flags.WasGiven("trainLowDb") && !flags.WasGiven("trainHighDb"))
    {
        s.cases.Cover(problem.snrDb);
    }
    return s;
}

NeuralPlanner
GetNetwork(const Options& s)
{
    NeuralPlanner::CheckProblem(s.problem);
    if (!s.loadModel.empty())
    {
        return NeuralPlanner::FromModel(ModelFile::Load(s.loadModel, NeuralPlanner::MODEL_KIND),
                                        s.problem);
    }
    // Opened first, so that a bad path costs no training.
    std::optional<AtomicFile> file;
    if (!s.saveModel.empty())
    {
        file.emplace(s.saveModel);
    }
    Progress progress("Training", s.training.epochs);
    auto network =
        NeuralPlanner::Train(s.problem,
                             {s.problem, s.cases},
                             s.training,
                             [&](uint32_t epoch, double, double) { progress.Update(epoch); });
    if (file)
    {
        file->Stream() << network.ToModel().ToText();
        file->Commit();
    }
    return network;
}

std::optional<SleepPlan>
Plan(const Options& s, const std::optional<NeuralPlanner>& network)
{
    RandomStream random = RandomStream::ForTraining(s.cases.trainingRun, PLANNING_RANDOM_PLAN);
    SleepPlan randomPlan = DrawRandomPlan(s.problem, random);
    return FindPlan(s.method, s.problem, {network ? &*network : nullptr, &randomPlan});
}

struct Result
{
    Row summary;
    std::vector<Row> sensors;
};

/// The inputs, and every column of a plan, empty.
Result
Describe(const Options& s)
{
    const SleepProblem& problem = s.problem;
    Result result;
    result.summary.Set("method", s.method)
        .Set("rule", s.rule)
        .Set("objective", s.objective)
        .Set("sensors", problem.snrDb.size())
        .Set("samples", problem.samples)
        .Set("alpha", problem.alpha)
        .Set("beta", problem.beta)
        .Set("pi0", problem.pi0)
        .Set("sensing_nj", problem.sensingNj)
        .Set("rng_seed", RngSeedManager::GetSeed())
        .Set("rng_run", RngSeedManager::GetRun())
        .Set("training_run", s.cases.trainingRun)
        .Set("loss", s.loss)
        .Set("epochs", s.training.epochs)
        .Set("train_low_db", s.cases.lowDb)
        .Set("train_high_db", s.cases.highDb)
        .Set("load_model", s.loadModel)
        .Set("crn_version", GetVersion())
        .Set("ns3_version", GetNs3Version());
    for (auto column :
         {"feasible", "energy_nj", "max_sensor_nj", "qd", "qf", "lower", "upper", "best_qd"})
    {
        result.summary.Set(column, "");
    }
    for (size_t j = 0; j < problem.snrDb.size(); ++j)
    {
        result.sensors.emplace_back()
            .Set("snr_db", problem.snrDb[j])
            .Set("sleep_rate", "")
            .Set("energy_nj", "")
            .Set("report_nj", problem.reportNj[j])
            .Set("budget_nj", problem.budgetNj.empty() ? NAN : problem.budgetNj[j]);
    }
    return result;
}

/// A loaded network's own settings, in place of the flags' defaults.
void
DescribeTraining(const ModelFile& model, Row& summary)
{
    const std::vector<double>& range = model.Get("snr_range_db", 2);
    summary.Set("train_low_db", range[0]).Set("train_high_db", range[1]);
    if (model.Has("epochs"))
    {
        summary.Set("training_run", model.GetCount("training_run", 0, SIZE_MAX / 2))
            .Set("loss", model.GetCount("literal_loss", 0, 1) ? "literal" : "smooth")
            .Set("epochs", model.GetCount("epochs", 0, UINT32_MAX));
    }
    else // version 1 does not record them
    {
        summary.Set("training_run", "").Set("loss", "").Set("epochs", "");
    }
}

void
ReportPlan(const Options& s, const SleepPlan& plan, Result& result)
{
    PlanOutcome outcome = EvaluatePlan(s.problem, plan);
    result.summary.Set("feasible", 1)
        .Set("energy_nj", outcome.energyNj)
        .Set("max_sensor_nj", outcome.maxSensorNj)
        .Set("qd", outcome.qd)
        .Set("qf", outcome.qf)
        .Set("lower", plan.lower)
        .Set("upper", plan.upper);
    std::cout << "Sensor    SNR dB   Sleep rate   Energy nJ\n";
    for (size_t j = 0; j < result.sensors.size(); ++j)
    {
        result.sensors[j]
            .Set("sleep_rate", plan.sleepRates[j])
            .Set("energy_nj", outcome.sensorNj[j]);
        std::cout << std::setw(6) << j + 1 << ' ' << std::setw(9) << s.problem.snrDb[j] << ' '
                  << std::setw(12) << plan.sleepRates[j] << ' ' << std::setw(11)
                  << outcome.sensorNj[j] << '\n';
    }
    std::cout << "Method " << s.method << ", rule " << s.rule << ", thresholds " << plan.lower
              << " and " << plan.upper << "\nEnergy " << outcome.energyNj
              << " nJ per slot, at most " << outcome.maxSensorNj << " for one sensor"
              << "\nQd " << outcome.qd << ", Qf " << outcome.qf << '\n';
}

void
ReportSimulation(const Options& s, const SleepPlan& plan, Result& result)
{
    SimulatedPlan simulated = SimulatePlan(s.problem, plan, s.simulatedSlots);
    result.summary.Set("simulated_slots", s.simulatedSlots)
        .Set("simulated_energy_nj", simulated.energyNj)
        .Set("simulated_qd", simulated.qd)
        .Set("simulated_qf", simulated.qf);
    std::cout << "Simulated for " << s.simulatedSlots << " slots: energy " << simulated.energyNj
              << " nJ per slot, Qd " << simulated.qd << ", Qf " << simulated.qf << '\n';
}

void
ReportNoPlan(const Options& s, Result& result)
{
    const SleepProblem& problem = s.problem;
    std::optional<double> bestQd = FindBestQd(problem);
    result.summary.Set("feasible", 0).Set("best_qd", bestQd.value_or(NAN));
    std::cout << "Method " << s.method << " finds no plan with Qd >= " << problem.beta
              << " and Qf <= " << problem.alpha
              << (problem.budgetNj.empty() ? "" : " within the budgets") << ".\n";
    if (!bestQd)
    {
        std::cout << "No plan that detects the primary user keeps Qf that low.\n";
        return;
    }
    std::cout << "The best Qd at that alpha is " << *bestQd
              << (*bestQd >= problem.beta ? ", so --method=optimal has a plan.\n" : ".\n");
}

int
PlanAndReport(const Arguments& arguments)
{
    Options s = ReadOptions(arguments);
    ResultFiles files{s.out, {"max_sensor_nj"}, {"sensors.csv"}};
    files.inputs = {{"--loadModel", s.loadModel}};
    files.savedModels = {{"--saveModel", s.saveModel}};
    files.Prepare();
    auto network = NeedsNetwork(s.method) ? std::optional(GetNetwork(s)) : std::nullopt;
    std::optional<SleepPlan> plan = Plan(s, network);
    Result result = Describe(s);
    if (!s.loadModel.empty())
    {
        DescribeTraining(network->ToModel(), result.summary);
    }
    if (plan)
    {
        ReportPlan(s, *plan, result);
        if (s.simulatedSlots > 0)
        {
            ReportSimulation(s, *plan, result);
        }
    }
    else
    {
        ReportNoPlan(s, result);
    }
    if (!s.out.empty())
    {
        WriteFile(s.out + "/sensors.csv", ToCsv(result.sensors));
        WriteFile(s.out + "/summary.csv", ToCsv({result.summary}));
    }
    return plan ? 0 : 1;
}
} // namespace
} // namespace ns3::crn

int
main(int argc, char* argv[])
{
    return ns3::crn::Main(argc, argv, ns3::crn::PlanAndReport);
}
