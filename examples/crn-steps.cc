// SPDX-License-Identifier: GPL-2.0-only

// Holds the slot loop and chooses for one SU, as an outside learner would, among SUs that differ.

#include "ns3/crn-experiment.h"
#include "ns3/crn-flags.h"

#include "ns3/double.h"
#include "ns3/rng-seed-manager.h"

#include <cstdio>

using namespace ns3;

namespace
{
/// SU 1's reward per slot, where it sends only at this belief or above.
double
RunEpisode(crn::Experiment& experiment, double certainty)
{
    crn::Engine& engine = experiment.GetEngine();
    crn::SecondaryUser& su = *experiment.GetSystem()->GetParts().sus[0];
    crn::Metrics metrics(experiment.GetSystem());
    for (int slot = 0; slot < 20000; ++slot)
    {
        su.Supply(crn::Intent{false, crn::AES256}); // stay awake, and ask if AES-256 is affordable
        engine.Begin();
        engine.Observe();
        su.Supply(su.GetSituation().idle >= certainty ? crn::AES256 : crn::SILENT);
        engine.Act();
    }
    return metrics.Summarize().ToRow(0).GetNumber("reward_per_slot");
}
} // namespace

int
main(int argc, char* argv[])
{
    return crn::Main(argc, argv, [](const crn::Arguments& arguments) {
        crn::Flags("crn-steps", "Chooses for one SU from outside, step by step.").Parse(arguments);
        crn::NetworkHelper helper;
        helper.SetAgent("myopic");
        helper.ForSu(1).SetAgent("adaptive").SetHarvester("poisson", "Mean", DoubleValue(8));
        helper.ForSu(2).SetDetector("constant-modulus", "LocalPf", DoubleValue(0.01));
        helper.ForSu(2).Set("Capacity", DoubleValue(20));

        crn::Experiment experiment(helper, 10, crn::Experiment::SLOT);
        uint64_t run = RngSeedManager::GetRun();
        std::printf("Least belief  Reward per slot\n");
        for (double certainty : {0.0, 0.8, 0.95})
        {
            std::printf("%12.2f  %15.3f\n", certainty, RunEpisode(experiment, certainty));
            experiment.Reset(++run);
        }
        return 0;
    });
}
