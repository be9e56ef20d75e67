// SPDX-License-Identifier: GPL-2.0-only

// Fits the harvest and primary-user models to measurements. Try --PrintHelp.

#include "../../helper/cli/crn-result-files.h"
#include "../../helper/cli/crn-strict-value.h"
#include "../../model/primary/crn-captured-activity.h"
#include "crn-harvest-fit.h"

#include "ns3/crn-defaults.h"
#include "ns3/crn-file.h"
#include "ns3/crn-flags.h"
#include "ns3/crn-measurement-flags.h"
#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/string.h"

#include <iostream>

namespace ns3::crn
{
namespace
{
struct Report
{
    Row summary;
    std::ostringstream text;
    std::string flags;
};

std::string
Show(double value)
{
    return std::isnan(value) ? "undefined" : Concat(value);
}

void
FitSunshine(double slotSeconds, double windowSeconds, Report& report)
{
    auto harvest = CreateObject<MeasuredHarvest>();
    harvest->Configure(slotSeconds, DEFAULT_PACKET_J);
    const IrradianceSeries& series = harvest->GetSeries();
    double start = harvest->GetStartSeconds();
    double left = series.Duration() - start;
    if (windowSeconds > left + SLOT_ROUNDING * slotSeconds)
    {
        Fail("--windowSeconds=",
             FormatNumber(windowSeconds),
             ": must be at most ",
             FormatNumber(left),
             ", which is what ",
             series.source,
             " holds from the start");
    }
    double window = windowSeconds > 0 ? windowSeconds : left;
    auto slots = static_cast<uint64_t>(std::min(window / slotSeconds + SLOT_ROUNDING, 1e18));
    if (slots == 0)
    {
        Fail("the window of ", window, " s is shorter than a slot; lower --slotMs");
    }
    HarvestFit fit = HarvestFit::Of(*harvest, slots);
    double correlation = StepAutocorrelation(series, start, start + window);
    double wattHours = series.energies.back() / 3600;
    report.summary.Set("solar_file", series.source)
        .Set("column", series.column)
        .Set("rows", series.rows)
        .Set("step_s", series.stepSeconds)
        .Set("missing", series.missing)
        .Set("gap_s", series.gapSeconds)
        .Set("duration_s", series.Duration())
        .Set("irradiation_wh_m2", series.isPower ? NAN : wattHours)
        .Set("energy_wh", series.isPower ? wattHours : NAN)
        .Set("window_start_s", start)
        .Set("window_s", window)
        .Set("fitted_slots", fit.slots)
        .Set("harvest_mean_packets", fit.mean)
        .Set("harvest_variance_packets2", fit.variance)
        .Set("harvest_least_packets", fit.least)
        .Set("harvest_min_packets", fit.minimum)
        .Set("log_likelihood_transformed", fit.transformedLogLikelihood)
        .Set("log_likelihood_poisson", fit.poissonLogLikelihood)
        .Set("lag1_autocorrelation", correlation);
    report.text << harvest->Describe() << "\n  Window: " << FormatNumber(window) << " s from "
                << series.calendar.Format(series.originSeconds + start) << ", "
                << FormatNumber(fit.slots) << " measured slots"
                << "\n  Packets per slot: mean " << fit.mean << ", variance " << fit.variance
                << "\n  Transformed Poisson: minimum " << fit.minimum << ", variance "
                << fit.mean - fit.minimum << ", log-likelihood " << fit.transformedLogLikelihood
                << "\n  Plain Poisson: variance " << fit.mean << ", log-likelihood "
                << fit.poissonLogLikelihood
                << "\n  Correlation of each row with the next: " << Show(correlation)
                << " (both models assume 0)\n";
    auto mean = AttributeId::Find("ns3::crn::TransformedPoissonHarvest::Mean").GetInformation();
    if (mean.checker->Check(DoubleValue(fit.mean)))
    {
        report.flags += " --harvestMean=" + FormatNumber(fit.mean) +
                        " --harvestMin=" + FormatNumber(fit.minimum);
    }
    else
    {
        report.text << "  The mean is too high for --harvestMean; lower --panelCm2 or --slotMs\n";
    }
}

void
FitCapture(double slotSeconds, Report& report)
{
    auto activity = CreateObject<CapturedActivity>();
    activity->Configure(slotSeconds);
    auto counts = activity->CountSweeps();
    double toBusy = counts.transitions.ChangeProbability(false);
    double toIdle = counts.transitions.ChangeProbability(true);
    MarkovChain chain = activity->GetChain();
    StringValue file;
    activity->GetAttribute("File", file);
    report.summary.Set("pu_file", file.Get())
        .Set("sweeps", counts.sweeps)
        .Set("busy_sweeps", counts.busy)
        .Set("missing_sweeps", counts.missing)
        .Set("cut_rows", activity->GetCapture().cutRows)
        .Set("skipped_lines", activity->GetCapture().skippedLines)
        .Set("sweep_s", activity->GetCapture().stepSeconds)
        .Set("capture_s", activity->GetCapture().edges.back())
        .Set("p_idle_to_busy", toBusy)
        .Set("p_busy_to_idle", toIdle)
        .Set("p_idle_to_busy_per_slot", chain.idleToBusy)
        .Set("p_busy_to_idle_per_slot", chain.busyToIdle);
    report.text << activity->Describe() << "\n  Per sweep: idle to busy " << Show(toBusy)
                << ", busy to idle " << Show(toIdle) << "\n  Per slot: idle to busy "
                << chain.idleToBusy << ", busy to idle " << chain.busyToIdle << '\n';
    report.flags += " --ns3::crn::MarkovActivity::IdleToBusy=" + FormatNumber(chain.idleToBusy) +
                    " --ns3::crn::MarkovActivity::BusyToIdle=" + FormatNumber(chain.busyToIdle);
}

int
Fit(const Arguments& arguments)
{
    double slotMs = DEFAULT_SLOT_MS;
    double windowSeconds = 0;
    std::string out;
    Flags flags("crn-fit",
                "Says what a file of sunshine or a spectrum capture holds, and fits the harvest "
                "and primary-user models to it.");
    AddMeasurementFlags(flags);
    flags.Add("windowSeconds",
              "Length of the sunshine to fit, from --solarStart; 0 for all the rest",
              windowSeconds,
              0,
              1e11);
    flags.Add("slotMs", "Slot length, in milliseconds", slotMs, 0.001, 3.6e6);
    flags.Add("out", "Folder for summary.csv", out);
    flags.Parse(arguments);
    CheckMeasurementFlags(flags);
    if (!HasSolarFile() && !HasCaptureFile())
    {
        Fail("nothing to fit: give --solarFile or --puFile");
    }

    Report report;
    report.summary.Set("slot_ms", slotMs);
    report.flags = "--slotMs=" + FormatNumber(slotMs);
    flags.NamingFlags([&] {
        if (HasSolarFile())
        {
            FitSunshine(slotMs / 1000, windowSeconds, report);
        }
        if (HasCaptureFile())
        {
            FitCapture(slotMs / 1000, report);
        }
    });
    if (!out.empty())
    {
        ResultFiles{out, {"fitted_slots", "busy_sweeps"}}.Reading(flags).Prepare();
        WriteFile(out + "/summary.csv", ToCsv({report.summary}));
    }
    std::cout << flags.NameFlags(report.text.str()) << "Flags for crn-network: " << report.flags
              << '\n';
    return 0;
}
} // namespace
} // namespace ns3::crn

int
main(int argc, char* argv[])
{
    return ns3::crn::Main(argc, argv, ns3::crn::Fit);
}
