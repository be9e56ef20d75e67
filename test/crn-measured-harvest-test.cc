// SPDX-License-Identifier: GPL-2.0-only

#include "../examples/fit/crn-harvest-fit.h"
#include "../model/energy/crn-measured-harvest.h"
#include "crn-test.h"

#include "ns3/crn-file.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace ns3::crn::test
{
namespace
{
/// Ten seconds each of 100, 300, no value, no row, and 50 W/m^2.
constexpr const char* SUNSHINE = "time,ghi\n2024-06-01 12:00:00,100\n2024-06-01 12:00:10,300\n"
                                 "2024-06-01 12:00:20,-999\n2024-06-01 12:00:40,50\n";

/// The panel collects 0.5 m^2 of light.
Ptr<MeasuredHarvest>
Make(Case& t, const std::string& text, const std::string& start = "", bool repeat = false)
{
    WriteFile(t.TempPath("sun.csv"), text);
    auto harvest = CreateObject<MeasuredHarvest>();
    harvest->SetAttribute("File", StringValue(t.TempPath("sun.csv")));
    harvest->SetAttribute("PanelCm2", DoubleValue(2e4));
    harvest->SetAttribute("PanelEfficiency", DoubleValue(0.25));
    harvest->SetAttribute("Start", StringValue(start));
    harvest->SetAttribute("Repeat", BooleanValue(repeat));
    return harvest;
}

void
IntegratesAnySlot(Case& t)
{
    const double irradiance[] = {100, 300, 0, 0, 50};
    for (int slotTenths : {1, 3, 7, 100, 137, 500, 1234})
    {
        auto harvest = Make(t, SUNSHINE, "2.5", true);
        harvest->Configure(slotTenths / 10.0, 0.01);
        double worst = 0;
        for (int tenth = 25; tenth < 5000;)
        {
            double joules = 0;
            for (int end = tenth + slotTenths; tenth < end; ++tenth)
            {
                joules += irradiance[tenth / 100 % 5] * 0.1 * 0.5;
            }
            worst = std::max(worst, std::abs(harvest->Next() - joules / 0.01));
        }
        t.AtMost(worst, 1e-5, Concat("error in packets with slots of ", slotTenths, " tenths"));
        t.Near(harvest->GetMean(), 90 * 0.5 * slotTenths / 10 / 0.01, 1e-6, "mean");
    }
}

void
EndsWithTheData(Case& t)
{
    for (auto [slotSeconds, slots] : {std::pair{0.1, 500}, {0.3, 167}, {60, 1}})
    {
        auto harvest = Make(t, SUNSHINE);
        harvest->Configure(slotSeconds, 1);
        harvest->CheckLasts(slots);
        uint64_t tooMany = slots + 1;
        t.Refuses([&] { harvest->CheckLasts(tooMany); }, Concat("lasts ", slots, " slots"));
        double joules = 0;
        for (int slot = 0; slot < slots; ++slot)
        {
            joules += harvest->Next();
        }
        t.Near(joules, 4500 * 0.5, 1e-8, "all the energy");
        t.Refuses([&] { harvest->Next(); }, "ns3::crn::MeasuredHarvest::Repeat");
    }
}

void
Starts(Case& t)
{
    for (const char* start : {"10", "12:00:10", "2024-06-01T12:00:10"})
    {
        auto harvest = Make(t, SUNSHINE, start);
        harvest->Configure(1, 1);
        t.Equal(harvest->Next(), 150, start);
        t.Near(harvest->GetMean(), 3500 * 0.5 / 40, 1e-9, "mean of what is left");
    }
    for (const char* start : {"50", "-1", "11:00", "2024-06-02", "noon", "06/01/2024 12:00"})
    {
        t.Refuses([&] { Make(t, SUNSHINE, start)->Configure(1, 1); },
                  "runs from 2024-06-01 12:00:00 to 2024-06-01 12:00:50");
    }
}

void
SharesTheSeries(Case& t)
{
    auto first = Make(t, SUNSHINE);
    auto second = Make(t, SUNSHINE, "10");
    auto other = Make(t, SUNSHINE);
    other->SetAttribute("Column", StringValue("ghi"));
    SharedWork shared;
    for (const auto& harvest : {first, second, other})
    {
        harvest->ShareWork(shared);
    }
    first->Configure(1, 1);
    first->Next();
    std::remove(t.TempPath("sun.csv").c_str());
    second->Configure(1, 1);
    t.True(&first->GetSeries() == &second->GetSeries(), "held once");
    t.Equal(second->Next(), 150, "its own start");
    t.Refuses([&] { other->Configure(1, 1); }, "cannot read");
}

void
PowerNeedsNoPanel(Case& t)
{
    auto harvest = Make(t, "time,power\n0,0.002\n1,0\n");
    harvest->Configure(0.1, 25e-6);
    t.Near(harvest->Next(), 8, 1e-12, "2 mW for 100 ms");
    t.True(harvest->Ignores("PanelCm2") && !harvest->Ignores("Start"), "what has no effect");
    t.Refuses([&] { harvest->SetAttribute("PanelCm2", DoubleValue(3)); }, "no panel applies");
}

void
ThePanelChangesInMidRun(Case& t)
{
    auto harvest = Make(t, SUNSHINE);
    harvest->Configure(2.5, 1);
    t.Equal(harvest->Next(), 125, "before");
    harvest->SetAttribute("PanelEfficiency", DoubleValue(0.5));
    for (double joules : {250, 250, 250, 750})
    {
        t.Equal(harvest->Next(), joules, "twice as much, at the same place in the file");
    }
    t.Refuses([&] { harvest->SetAttribute("Start", StringValue("10")); }, "Start cannot change");
}

void
ThePoissonHarvestChangesInMidRun(Case& t)
{
    auto harvest = CreateObject<TransformedPoissonHarvest>();
    harvest->Configure(1, 1);
    harvest->SetAttribute("Mean", DoubleValue(9));
    harvest->SetAttribute("Minimum", UintegerValue(8));
    t.Refuses([&] { harvest->SetAttribute("Mean", DoubleValue(7)); }, "must not exceed the mean");
    t.Equal(harvest->GetMean(), 9, "a refused change is undone");
    double least = 0;
    for (int slot = 0; slot < 10000; ++slot)
    {
        least += harvest->Next() == 8;
    }
    t.Proportion(least / 10000, std::exp(-1), 10000, "slots with the minimum");
}

void
FitMatchesSlotBySlot(Case& t)
{
    auto harvest = Make(t, "time,ghi\n0,17.3\n10,21.9\n20,26.1\n30,18.7\n40,\n");
    harvest->Configure(0.7, 1);
    std::vector<double> counts;
    double stored = 0;
    double mean = 0;
    while (counts.size() < 58) // the slots that start before 40 s
    {
        double before = std::floor(stored);
        stored += harvest->Next();
        counts.push_back(std::floor(stored + 1e-9) - before);
        mean += counts.back() / 58;
    }
    HarvestFit fit = HarvestFit::Of(*harvest, 70);
    t.Equal(fit.slots, 58, "missing slots are left out");
    t.Near(fit.mean, mean, 1e-9, "mean");

    // Without the slot that is mostly dark, the minimum has room to move.
    counts.pop_back();
    fit = HarvestFit::Of(*harvest, 57);
    std::vector<double> likelihoods;
    for (int minimum = 0; minimum <= *std::min_element(counts.begin(), counts.end()); ++minimum)
    {
        double rate = fit.mean - minimum;
        double product = 1;
        for (double count : counts)
        {
            product *= std::exp(-rate) * std::pow(rate, count - minimum) /
                       std::tgamma(count - minimum + 1);
        }
        likelihoods.push_back(std::log(product));
    }
    auto best = std::max_element(likelihoods.begin(), likelihoods.end());
    t.AtLeast(fit.minimum, 1, "a case that is not plain Poisson");
    t.Equal(fit.minimum, best - likelihoods.begin(), "minimum");
    t.Near(fit.transformedLogLikelihood, *best, 1e-8, "transformed");
    t.Near(fit.poissonLogLikelihood, likelihoods[0], 1e-8, "plain");
}

Suite g_suite("crn-measured-harvest",
              {{"integrates slots of any length", IntegratesAnySlot},
               {"ends with the data", EndsWithTheData},
               {"starts where asked", Starts},
               {"shares the series", SharesTheSeries},
               {"power needs no panel", PowerNeedsNoPanel},
               {"the panel changes in mid-run", ThePanelChangesInMidRun},
               {"the Poisson harvest changes in mid-run", ThePoissonHarvestChangesInMidRun},
               {"the fit matches a count slot by slot", FitMatchesSlotBySlot}});
} // namespace
} // namespace ns3::crn::test
