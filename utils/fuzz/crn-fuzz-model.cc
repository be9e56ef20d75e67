// SPDX-License-Identifier: GPL-2.0-only

#include "../../model/agent/crn-actor-critic-agent.h"
#include "../../model/fusion/crn-cbcss-scope.h"
#include "../../model/learning/crn-report-classifier.h"

#include "ns3/crn-energy-detectors.h"
#include "ns3/crn-error.h"
#include "ns3/crn-neural-planner.h"

#include "ns3/abort.h"
#include "ns3/uinteger.h"

#include <cmath>
#include <numeric>

using namespace ns3;
using namespace ns3::crn;

namespace
{
void
UseClassifier(const ModelFile& model)
{
    auto classifier = ReportClassifier::FromModel(model);
    std::vector<int16_t> reports(classifier.GetSensors());
    for (size_t su = 0; su < reports.size(); ++su)
    {
        reports[su] = su % ((1 << classifier.GetBits()) + 1) - 1;
    }
    NS_ABORT_MSG_UNLESS(std::isfinite(classifier.BusyLogit(reports.data())), "no finite logit");

    auto detector = CreateObject<ConstantModulusDetector>();
    detector->Configure();
    SensingModel sensing;
    sensing.detector = detector;
    sensing.sus = classifier.GetSensors();
    sensing.snrs.assign(sensing.sus, 0.1);
    CheckScope(model, sensing);
}

/// Takes a policy as TlacAgent does, without a file.
struct Pupil : ActorCriticAgent
{
    void Take(const ModelFile& model)
    {
        TransferFrom(std::make_shared<Policy>(ReadPolicy(model)), 0.5, 1);
    }
};

void
UsePolicy(const ModelFile& model)
{
    auto agent = CreateObject<Pupil>();
    agent->SetAttribute("BeliefBins", UintegerValue(1));
    AgentContext context;
    context.capacity = 4;
    agent->Configure(context);
    agent->Take(model);
    Experience experience;
    experience.granted = true;
    for (int slot = 0; slot < 8; ++slot)
    {
        experience.situation.energy = slot % 2 * context.capacity;
        auto probabilities = agent->GetProbabilities(experience.situation);
        double sum = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
        NS_ABORT_MSG_UNLESS(std::abs(sum - 1) < 1e-9, "the probabilities add up to " << sum);
        agent->Learn(experience);
    }
}

void
UsePlanner(const ModelFile& model)
{
    SleepProblem problem;
    problem.snrDb = {7};
    problem.reportNj = {SleepProblem::PAPER_REPORT_NJ};
    SleepPlan plan = NeuralPlanner::FromModel(model, problem).Propose(problem);
    NS_ABORT_MSG_UNLESS(plan.sleepRates[0] >= 0 && plan.sleepRates[0] <= 1 &&
                            plan.lower <= plan.upper,
                        "not a plan");
    EvaluatePlan(problem, plan);
}
} // namespace

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    const std::string text(reinterpret_cast<const char*>(data), size);
    for (auto [kind, use] : {std::pair{"cbcss", &UseClassifier},
                             {"policy", &UsePolicy},
                             {NeuralPlanner::MODEL_KIND, &UsePlanner}})
    {
        std::string saved;
        try
        {
            ModelFile model = ModelFile::Parse(text, "fuzz", kind);
            saved = model.ToText();
            use(model);
        }
        catch (const Error&)
        {
            // A refusal is a right answer.
        }
        NS_ABORT_MSG_UNLESS(saved.empty() ||
                                ModelFile::Parse(saved, "saved", kind).ToText() == saved,
                            "the round trip changed the model");
    }
    return 0;
}
