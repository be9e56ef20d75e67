// SPDX-License-Identifier: GPL-2.0-only

#include "crn-irradiance.h"

#include "crn-solar-column.h"
#include "crn-time-columns.h"

#include "ns3/crn-number.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace ns3::crn
{
namespace
{
/// Well above the brightest sunshine at the ground, even at a cloud's edge.
constexpr double MAX_IRRADIANCE_W_M2 = 3000;
constexpr double MAX_POWER_W = 1e9;

/// An interval up to this many steps is a logger's jitter; a longer one holds a gap.
constexpr double JITTER_STEPS = 1.5;

std::pair<TimeColumns, SolarColumn>
FindHeader(Table& table, const std::string& source, const std::string& wanted)
{
    std::optional<Table> timed;
    std::optional<Table> untimed;
    auto isHeader = [&](const Table& row) {
        bool hasTime = TimeColumns::FromHeader(row).has_value();
        bool hasSolar = SolarColumn::FromHeader(row, wanted).has_value();
        if (hasTime != hasSolar)
        {
            (hasTime ? timed : untimed) = row;
        }
        return hasTime && hasSolar;
    };
    bool found = table.FindHeader(isHeader, [](const Table& header, Table& row) {
        auto time = TimeColumns::FromHeader(header);
        return time && time->Read(row);
    });
    auto time = TimeColumns::FromHeader(table);
    if (auto solar = SolarColumn::FromHeader(table, wanted); found && time && solar)
    {
        return {*time, *solar};
    }
    if (untimed && (!timed || timed->Position() < untimed->Position()))
    {
        untimed->Refuse("no column of time, nor a year, month and day");
    }
    if (!timed)
    {
        Fail(source, ": no header row; the least is 'time,irradiance'");
    }
    std::string names;
    for (size_t column = 0; column < std::min<size_t>(timed->Filled(), 40); ++column)
    {
        names += Concat(column ? ", " : "", Quote(timed->Cell(column)));
    }
    timed->Refuse("no column ",
                  wanted.empty() ? "of irradiance or power" : Quote(wanted),
                  "; give ns3::crn::MeasuredHarvest::Column one of ",
                  names);
}

void
PutInOrder(std::vector<double>& seconds, std::vector<double>& values, const Timeline& timeline)
{
    bool newestFirst = seconds[1] < seconds[0] && seconds.back() < seconds[0];
    for (size_t row = 1; row < seconds.size(); ++row)
    {
        double interval = (seconds[row] - seconds[row - 1]) * (newestFirst ? -1 : 1);
        if (interval < 1e-6)
        {
            timeline.RefuseOrder(row, interval > -1e-6);
        }
    }
    if (newestFirst)
    {
        std::reverse(seconds.begin(), seconds.end());
        std::reverse(values.begin(), values.end());
    }
}

void
BuildSteps(IrradianceSeries& series,
           const std::vector<double>& seconds,
           const std::vector<double>& values,
           double scale)
{
    series.edges = {0};
    series.energies = {0};
    auto hold = [&](double value, double until) {
        double energy = std::isnan(value) ? 0 : value * (until - series.edges.back());
        series.values.push_back(value);
        series.energies.push_back(series.energies.back() + energy);
        series.edges.push_back(until);
    };
    for (size_t row = 0; row < seconds.size(); ++row)
    {
        double stepEnd = seconds[row] - seconds[0] + series.stepSeconds;
        double next = row + 1 < seconds.size() ? seconds[row + 1] - seconds[0] : stepEnd;
        bool gap = next - stepEnd > (JITTER_STEPS - 1) * series.stepSeconds;
        hold(values[row] * scale, gap ? stepEnd : next);
        series.missing += std::isnan(values[row]);
        if (gap)
        {
            hold(NAN, next);
            series.gapSeconds += next - stepEnd;
            series.missing += std::llround((next - stepEnd) / series.stepSeconds);
        }
    }
}
} // namespace

IrradianceSeries
IrradianceSeries::Parse(std::string_view text,
                        const std::string& source,
                        const std::string& column,
                        DateOrder order)
{
    Table table(text, source);
    auto header = FindHeader(table, source, column);
    TimeColumns& times = header.first;
    SolarColumn& solar = header.second;
    solar.FindUnit(table, text);
    size_t headerAt = table.Position();
    size_t width = table.Size();

    Timeline timeline(table, "ns3::crn::MeasuredHarvest::DateOrder");
    std::vector<double> values;
    std::optional<Timestamp> time;
    double peak = -1;
    size_t peakAt = 0;
    std::function<bool()> hasTime = [&] { return (time = times.Read(table)).has_value(); };
    while (table.NextData(hasTime, "time") && time)
    {
        // MIDC's raw files, dated by the day of the year, have more columns than names.
        if (table.Filled() > width && !times.HasDayOfYear())
        {
            table.Refuse("more cells than the header has; decimal commas need ; between cells");
        }
        timeline.Add(*time);
        values.push_back(solar.Read(table));
        if (values.back() > peak)
        {
            peak = values.back();
            peakAt = table.Position();
        }
    }
    if (values.size() < 2 || peak < 0)
    {
        table.RefuseAt(headerAt,
                       values.size() < 2 ? "fewer than two rows of data in " : "no value in ",
                       Quote(solar.GetName()));
    }
    std::vector<double> seconds = timeline.Resolve(order, times.GetStatedOrder());
    PutInOrder(seconds, values, timeline);

    IrradianceSeries series;
    series.source = source;
    series.column = solar.GetName();
    series.rivalColumns = solar.CountRivals();
    series.isPower = solar.IsPower();
    series.rows = values.size();
    series.stepSeconds = MedianInterval(seconds);
    series.calendar = timeline.GetCalendar();
    series.originSeconds = seconds[0] - (timeline.MarksEnds() ? series.stepSeconds : 0);

    if (times.HasBareNumbers() && seconds[0] > 2e4 && seconds[0] < 6e4 && series.stepSeconds <= 1)
    {
        table.RefuseAt(headerAt,
                       "the times may be seconds or a spreadsheet's days; name the column "
                       "'time (s)' or 'time (days)'");
    }
    // NASA POWER uses one name for MJ and Wh, and only its legend tells which.
    bool mayBeMegajoules = peak < 10 && NameWords(series.column) == "allsky sfc sw dwn";
    if (!solar.HasUnit() && (series.stepSeconds >= SECONDS_PER_DAY || mayBeMegajoules))
    {
        table.RefuseAt(headerAt,
                       "the values may be means or totals; add a unit such as (W/m^2), (MJ/m^2) or "
                       "(kWh/m^2) to ",
                       Quote(series.column));
    }
    double scale = solar.GetScale(series.stepSeconds);
    if (double most = series.isPower ? MAX_POWER_W : MAX_IRRADIANCE_W_M2; peak * scale > most)
    {
        table.RefuseAt(
            peakAt,
            Concat(peak * scale, series.isPower ? " W" : " W/m^2", " is over the limit of "),
            most,
            "; empty the cell, or put the right unit in the column's name");
    }
    BuildSteps(series, seconds, values, scale);
    return series;
}

size_t
IrradianceSeries::StepAt(double seconds) const
{
    return std::upper_bound(edges.begin() + 1, edges.end() - 1, seconds) - edges.begin() - 1;
}

double
IrradianceSeries::EnergyUntil(double seconds) const
{
    double within = std::fmod(seconds, Duration());
    size_t step = StepAt(within);
    double rest = std::isnan(values[step]) ? 0 : values[step] * (within - edges[step]);
    return std::round((seconds - within) / Duration()) * energies.back() + energies[step] + rest;
}

double
IrradianceSeries::Locate(const std::string& start) const
{
    std::optional<double> seconds = start.empty() ? 0 : ParseNumber(start);
    auto time = ParseTimestamp(start);
    if (time && seconds && time->year >= 1900 && time->year < 2100 &&
        DayNumber(time->year, time->month, time->day))
    {
        Fail("ns3::crn::MeasuredHarvest::Start=",
             start,
             " could be a date or seconds: write it like 2024-02-01, or add .0");
    }
    if (time && !seconds && time->zoneMinutes == 0)
    {
        if (time->form == Timestamp::CLOCK)
        {
            double ahead = time->seconds - originSeconds;
            seconds = ahead - SECONDS_PER_DAY * std::floor(ahead / SECONDS_PER_DAY);
        }
        else if (auto at = calendar.ToSeconds(*time); at && time->form == Timestamp::DATE)
        {
            // Midnight names the first day even where its first row is at 00:30.
            double ahead = *at - originSeconds;
            seconds = ahead > -stepSeconds ? std::max(ahead, 0.0) : ahead;
        }
    }
    if (!seconds || *seconds < 0 || *seconds >= Duration())
    {
        Fail("ns3::crn::MeasuredHarvest::Start=",
             Quote(start),
             " must be ",
             calendar.kind == Calendar::UNDATED ? "" : "a date such as 2024-02-01T13:00, ",
             "a time of day or seconds from the beginning, within ",
             source,
             ", which runs from ",
             calendar.Format(originSeconds),
             " to ",
             calendar.Format(originSeconds + Duration()));
    }
    return *seconds;
}

std::string
IrradianceSeries::Describe() const
{
    return Concat(source,
                  ": ",
                  rows,
                  " rows of ",
                  Quote(column),
                  rivalColumns ? Concat(" (the first of ",
                                        rivalColumns + 1,
                                        " alike; see ns3::crn::MeasuredHarvest::Column)")
                               : "",
                  " every ",
                  stepSeconds,
                  " s from ",
                  calendar.Format(originSeconds),
                  ", ",
                  Concat(std::setprecision(8), energies.back() / 3600),
                  isPower ? " Wh, " : " Wh/m^2, ",
                  missing,
                  " missing",
                  missing ? " and taken as dark" : "",
                  stepSeconds >= SECONDS_PER_DAY ? "; these steps are too long to show nights"
                                                 : "");
}
} // namespace ns3::crn
