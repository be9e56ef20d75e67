// SPDX-License-Identifier: GPL-2.0-only

#include "../model/primary/crn-captured-activity.h"
#include "crn-test.h"

#include "ns3/crn-file.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/string.h"

#include <map>

namespace ns3::crn::test
{
namespace
{
/// One row of two 1 MHz bins.
std::string
Hop(int second, int lowMhz, const std::string& values)
{
    return Concat("2024-06-01, 12:00:",
                  second / 10,
                  second % 10,
                  ", ",
                  lowMhz,
                  "000000.0, ",
                  lowMhz + 2,
                  "000000.0, 1000000.00, 20, ",
                  values,
                  '\n');
}

SpectrumCapture
Read(const std::string& text, const std::string& bandMhz = "")
{
    return SpectrumCapture::Parse(text, "pu.csv", Band::ParseMhz(bandMhz));
}

/// Sweeps at the given seconds, with the given strongest bins; busy is above 0 dB.
Ptr<CapturedActivity>
Make(Case& t,
     const std::vector<std::pair<int, std::string>>& sweeps,
     double slotSeconds,
     bool repeat = false)
{
    std::string text;
    for (const auto& [second, db] : sweeps)
    {
        text += Hop(second, 100, "nan, " + db);
    }
    WriteFile(t.TempPath("pu.csv"), text);
    auto activity = CreateObject<CapturedActivity>();
    activity->SetAttribute("File", StringValue(t.TempPath("pu.csv")));
    t.Refuses([&] { activity->Configure(slotSeconds); },
              "give ns3::crn::CapturedActivity::ThresholdDb");
    activity->SetAttribute("ThresholdDb", DoubleValue(0));
    activity->SetAttribute("Repeat", BooleanValue(repeat));
    activity->Configure(slotSeconds);
    return activity;
}

std::string
Replay(Ptr<PrimaryActivity> activity, size_t slots)
{
    std::string states;
    while (states.size() < slots)
    {
        states += activity->Next() ? '#' : '.';
    }
    return states;
}

void
BinsAndSweeps(Case& t)
{
    // Hops out of order; the third value of a row is rtl_power's repeat, and no bin.
    std::string text = Hop(0, 102, "-3, -4, 99") + Hop(0, 100, "-1, -2, 99") +
                       Hop(5, 102, "-nan(ind), -1.#J, 99") + Hop(5, 100, "-6, -5, 99");
    t.True(Read(text).peaksDb == std::vector<double>{-1, -5}, "whole capture");
    t.True(Read(text, "101:102").peaksDb == std::vector<double>{-2, -5}, "centres on the edges");
    t.True(Read(text, "101.6:104").peaksDb == std::vector<double>{-3, -HUGE_VAL}, "no power");
    t.True(Read(text).edges == std::vector<double>{0, 5, 10}, "the last sweep lasts as the others");
    t.Equal(Read(text + Hop(9, 102, "-2")).peaksDb.size(), 3, "a last row cut short");
    t.True(std::isnan(Read(text + Hop(9, 102, "-2")).peaksDb[2]), "whose last number may be cut");
    t.Refuses([&] { Read(text, "200:201"); }, "the capture covers 100:104 MHz");
    t.Refuses([&] { Read(text, "101-102"); }, "must be LOW:HIGH");
    t.Refuses([&] { Read(Hop(0, 100, "-1,50, -2,50, -2,50")); }, "pu.csv:1: this row, like most");
    t.Refuses([&] { Read(text + Hop(1, 102, "1, 1")); }, "pu.csv:5: the time is out of order");
    t.Refuses([&] { Read(Hop(0, 100, "1, x")); }, "'x' in column 8 is not a number");
    t.Refuses([&] { Read("time,ghi\n0,1\n"); }, "no row of date, time");
}

void
SavedByASpreadsheet(Case& t)
{
    auto capture = Read("date;time;low;high;step;n;dB\r\n"
                        "01.06.2024;23:59:59;1E+08;1,02E+08;1000000;20;-1,5;-2,25;\r\n"
                        "02.06.2024;00:00:01;1E+08;1,02E+08;1000000;20;-7;-6,125;\r\n");
    t.True(capture.peaksDb == std::vector<double>{-1.5, -6.125}, "peaks");
    t.Equal(capture.stepSeconds, 2, "step");
}

void
HoldsUntilTheNextSweep(Case& t)
{
    std::vector<std::pair<int, std::string>> sweeps{{0, "0"}, {2, "1"}, {4, "nan"}, {9, "-inf"}};
    auto activity = Make(t, sweeps, 1);
    activity->CheckLasts(11);
    t.Refuses([&] { activity->CheckLasts(12); }, "lasts 11 slots");
    t.Equal(Replay(activity, 11), "..#######..", "replay");
    t.Refuses([&] { activity->Next(); }, "ns3::crn::CapturedActivity::Repeat");
    t.Equal(activity->CountSweeps().missing, 1, "missing");
    t.Equal(activity->CountSweeps().busy, 1, "a missing sweep is not counted as busy");
    t.Equal(Replay(Make(t, sweeps, 3, true), 8), ".##..##.", "longer slots, repeated");
    t.Equal(Replay(Make(t, {{0, "1"}, {0, "0"}, {1, "1"}, {1, "0"}}, 0.25), 8),
            "##..##..",
            "sweeps share a second");
}

void
ChainMatchesTheReplay(Case& t)
{
    RandomStream random;
    random.SetStream(1);
    std::vector<std::pair<int, std::string>> sweeps;
    for (int second = 0; second < 57; second += 1 + random.Below(3))
    {
        sweeps.emplace_back(second, random.Below(2) ? "1" : "-1");
    }
    for (double slotSeconds : {0.1, 0.7, 2.5})
    {
        auto activity = Make(t, sweeps, slotSeconds);
        double seconds = activity->GetCapture().edges.back();
        std::string states = Replay(activity, std::ceil(seconds / slotSeconds - 1e-9));
        std::map<std::string, double> pairs;
        for (size_t slot = 0; slot + 1 < states.size(); ++slot)
        {
            ++pairs[states.substr(slot, 2)];
        }
        MarkovChain chain = activity->GetChain();
        t.Near(chain.idleToBusy, pairs[".#"] / (pairs[".#"] + pairs[".."]), 1e-12, "to busy");
        t.Near(chain.busyToIdle, pairs["#."] / (pairs["#."] + pairs["##"]), 1e-12, "to idle");
    }
    t.Equal(Make(t, {{0, "1"}}, 0.1)->GetChain().StationaryIdle(), 0, "always busy");
    t.Equal(Make(t, {{0, "-1"}}, 2)->GetChain().StationaryIdle(), 1, "always idle");
}

void
SharesTheCapture(Case& t)
{
    WriteFile(t.TempPath("pu.csv"), Hop(0, 100, "-1, 1") + Hop(1, 100, "1, -1"));
    SharedWork shared;
    auto make = [&](const char* band, double thresholdDb) {
        auto activity = CreateObject<CapturedActivity>();
        activity->SetAttribute("File", StringValue(t.TempPath("pu.csv")));
        activity->SetAttribute("BandMhz", StringValue(band));
        activity->SetAttribute("ThresholdDb", DoubleValue(thresholdDb));
        activity->ShareWork(shared);
        activity->Configure(1);
        return activity;
    };
    auto low = make("100:100.5", 0);
    t.Equal(Replay(low, 2), ".#", "one band");
    t.Equal(Replay(make("101:102", 0), 2), "#.", "another");
    WriteFile(t.TempPath("pu.csv"), "");
    t.Equal(Replay(make("100:100.5", -2), 2), "##", "not read again, and its own threshold");
    t.Refuses([&] { low->SetAttribute("ThresholdDb", DoubleValue(1)); }, "cannot change");
}

void
AChainChangesInMidRun(Case& t)
{
    auto activity = CreateObject<MarkovActivity>();
    activity->Configure(1);
    activity->Next();
    activity->SetAttribute("IdleToBusy", DoubleValue(1));
    activity->SetAttribute("BusyToIdle", DoubleValue(0));
    t.Equal(Replay(activity, 50), std::string(50, '#'), "always busy");
}

Suite g_suite("crn-captured-activity",
              {{"bins and sweeps", BinsAndSweeps},
               {"saved by a spreadsheet", SavedByASpreadsheet},
               {"a state holds until the next sweep", HoldsUntilTheNextSweep},
               {"the chain matches the replay", ChainMatchesTheReplay},
               {"shares the capture", SharesTheCapture},
               {"a chain changes in mid-run", AChainChangesInMidRun}});
} // namespace
} // namespace ns3::crn::test
