// SPDX-License-Identifier: GPL-2.0-only

#include "crn-capture.h"

#include "crn-time-columns.h"

#include "ns3/crn-number.h"

#include <algorithm>

namespace ns3::crn
{
namespace
{
enum CaptureColumn
{
    DATE,
    CLOCK,
    LOW_HZ,
    HIGH_HZ,
    STEP_HZ,
    SAMPLES,
    FIRST_BIN
};

/// The resolution of rtl_power's and soapy_power's clocks.
constexpr double TICK_SECONDS = 1;

/// One row: a run of bins of equal width.
struct Hop
{
    double lowHz;
    double highHz;
    double stepHz;
    size_t bins;
};

bool
IsHop(Table& table)
{
    return table.Size() > FIRST_BIN && ParseTimestamp(table.Cell(CLOCK)) && table.TryNumber(LOW_HZ);
}

/// @param mayBeCut for the last row, which an interrupted capture leaves unfinished
Hop
ReadHop(Table& table, bool mayBeCut)
{
    Hop hop{table.Number(LOW_HZ), table.Number(HIGH_HZ), table.Number(STEP_HZ), 0};
    double bins = std::round((hop.highHz - hop.lowHz) / hop.stepHz);
    if (!(hop.stepHz > 0 && bins >= 1 && bins <= MAX_TABLE_COLUMNS))
    {
        table.Refuse("columns 3 to 5 must be a low frequency, a higher one and a step, in Hz");
    }
    hop.bins = static_cast<size_t>(bins);
    // The step is printed to 0.01 Hz, and rtl_power adds up to three values.
    double slack = std::floor(std::min(0.005 / hop.stepHz, 0.01) * bins + 0.5);
    size_t cells = table.Size() - FIRST_BIN;
    bool cut = cells + slack < bins;
    if ((cut && !mayBeCut) || table.Filled() > FIRST_BIN + hop.bins + slack + 3)
    {
        table.Refuse(cells, " values where the frequencies call for ", hop.bins);
    }
    hop.bins = cut ? cells - 1 : hop.bins; // the last number may have lost digits
    return hop;
}

void
Widen(Band& band, double lowHz, double highHz)
{
    band = {std::min(band.lowHz, lowHz), std::max(band.highHz, highHz)};
}

void
PlaceSweeps(SpectrumCapture& capture, std::vector<double> seconds, const Timeline& timeline)
{
    if (auto back = std::is_sorted_until(seconds.begin(), seconds.end()); back != seconds.end())
    {
        timeline.RefuseOrder(back - seconds.begin(), false);
    }
    for (auto first = seconds.begin(); first != seconds.end();)
    {
        // Sweeps with one time share that tick of the clock.
        auto next = std::upper_bound(first, seconds.end(), *first);
        double span = next == seconds.end() ? TICK_SECONDS : std::min(TICK_SECONDS, *next - *first);
        for (auto sweep = first; sweep != next; ++sweep)
        {
            double late = span * (sweep - first) / (next - first);
            capture.edges.push_back(std::round((*first - seconds[0] + late) * 1e6) / 1e6);
        }
        first = next;
    }
    capture.stepSeconds =
        seconds.size() > 1 ? std::max(MedianInterval(capture.edges), 1e-6) : TICK_SECONDS;
    capture.edges.push_back(capture.edges.back() + capture.stepSeconds);
}
} // namespace

Band
Band::ParseMhz(const std::string& text)
{
    if (text.empty())
    {
        return {};
    }
    size_t colon = text.find(':');
    auto low = ParseNumber(text.substr(0, colon));
    auto high = ParseNumber(text.substr(colon + 1));
    if (!low || !high || *low < 0 || *low >= *high)
    {
        Fail("ns3::crn::CapturedActivity::BandMhz=",
             Quote(text),
             " must be LOW:HIGH in MHz, such as 906.75:907");
    }
    // To a millihertz, so that an edge typed at a bin's centre holds that bin.
    return {std::round(*low * 1e9) / 1e3, std::round(*high * 1e9) / 1e3};
}

SpectrumCapture
SpectrumCapture::Parse(std::string_view text, const std::string& source, Band band, DateOrder order)
{
    Table table(text, source);
    std::function<bool()> isHop = [&] { return IsHop(table); };
    if (!table.Find(isHop))
    {
        Fail(source,
             ": no row of date, time, low Hz, high Hz, step Hz, samples and values in dB, as "
             "rtl_power, hackrf_sweep and soapy_power -F rtl_power write");
    }
    table.StartData();
    size_t lastLine = text.find_last_of("\r\n", text.find_last_not_of("\r\n")) + 1;
    TimeColumns times = TimeColumns::DateThenClock();
    Timeline timeline(table, "ns3::crn::CapturedActivity::DateOrder");
    double firstLowHz = table.Number(LOW_HZ);
    Band swept{HUGE_VAL, -HUGE_VAL};
    SpectrumCapture capture;
    capture.band = swept;
    do
    {
        Hop hop = ReadHop(table, table.Position() >= lastLine);
        if (hop.lowHz == firstLowHz)
        {
            auto time = times.Read(table);
            if (!time)
            {
                table.Refuse(Quote(table.Cell(DATE)), " is not a date such as 2024-02-01");
            }
            timeline.Add(*time);
            capture.peaksDb.push_back(NAN);
        }
        Widen(swept, hop.lowHz, hop.highHz);
        for (size_t bin = 0; bin < hop.bins; ++bin)
        {
            double centreHz = hop.lowHz + (bin + 0.5) * hop.stepHz;
            if (centreHz >= band.lowHz && centreHz <= band.highHz)
            {
                double& peak = capture.peaksDb.back();
                peak = std::fmax(peak, table.Number(FIRST_BIN + bin));
                Widen(capture.band, centreHz - hop.stepHz / 2, centreHz + hop.stepHz / 2);
            }
        }
    } while (table.NextData(isHop, "time, frequencies and values"));

    if (std::all_of(capture.peaksDb.begin(), capture.peaksDb.end(), [](double peak) {
            return std::isnan(peak);
        }))
    {
        Fail(source,
             ": no bin with a value has its centre in ns3::crn::CapturedActivity::BandMhz; the "
             "capture covers ",
             FormatNumber(swept.lowHz / 1e6),
             ':',
             FormatNumber(swept.highHz / 1e6),
             " MHz");
    }
    PlaceSweeps(capture, timeline.Resolve(order, DATE_ORDER_AUTO), timeline);
    return capture;
}
} // namespace ns3::crn
