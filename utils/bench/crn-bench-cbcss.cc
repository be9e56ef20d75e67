// SPDX-License-Identifier: GPL-2.0-only

// Our side of torch_cnn.py: the same task, timed around the same two steps. In a program a decision
// costs less than the noise in the slot around it.

#include "../../model/learning/crn-report-classifier.h"

#include "ns3/crn-energy-detectors.h"
#include "ns3/crn-number.h"

#include <algorithm>
#include <ctime>
#include <iostream>

using namespace ns3;
using namespace ns3::crn;

namespace
{
SensingLog
DrawLog(RandomStream& random)
{
    auto detector = CreateObject<ConstantModulusDetector>();
    detector->Configure();
    SensingLog log{10, 1, {}, {}};
    for (int db = -16; db <= -6; ++db)
    {
        const double votesBusy[] = {detector->GetReportProbabilities(0)[1],
                                    detector->GetReportProbabilities(DbToLinear(db))[1]};
        for (int example = 0; example < 2000; ++example)
        {
            log.busy.push_back(random.Below(2));
            for (uint32_t su = 0; su < log.sensors; ++su)
            {
                log.reports.push_back(random.Uniform() < votesBusy[log.busy.back()]);
            }
        }
    }
    return log;
}

double
CpuSeconds()
{
    return double(std::clock()) / CLOCKS_PER_SEC;
}
} // namespace

int
main()
{
    constexpr int PASSES = 200; // one is too short for the clock
    RandomStream random;
    const SensingLog log = DrawLog(random);
    const size_t rows = log.busy.size();

    double start = CpuSeconds();
    auto classifier = ReportClassifier::Train(log, {}, random);
    double trained = CpuSeconds();
    uint64_t saidBusy[2] = {};
    for (int pass = 0; pass < PASSES; ++pass)
    {
        for (size_t row = 0; row < rows; ++row)
        {
            saidBusy[log.busy[row]] += classifier.BusyLogit(&log.reports[row * log.sensors]) > 0;
        }
    }
    double decided = CpuSeconds();

    double busy = std::count(log.busy.begin(), log.busy.end(), 1);
    std::cout << "train_cpu_s=" << trained - start
              << " decisions_per_s=" << PASSES * rows / (decided - trained)
              << " pe=" << 1 + (saidBusy[0] / (rows - busy) - saidBusy[1] / busy) / PASSES << '\n';
}
