// SPDX-License-Identifier: GPL-2.0-only

#include "crn-sensing-log-reader.h"

#include "../../model/base/crn-text.h"
#include "../../model/readers/crn-table.h"

#include "ns3/crn-number.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>
#include <set>

namespace ns3::crn
{
namespace
{
constexpr size_t MAX_REPORTS = MAX_TABLE_BYTES / 2;
constexpr int HIGHEST_REPORT = (1 << SensingLog::MAX_BITS) - 1;

using Columns = std::vector<size_t>;

template <typename Test>
Columns
FindColumns(const Table& header, const Test& test)
{
    Columns found;
    for (size_t column = 0; column < std::min(header.Size(), MAX_HEADER_COLUMNS); ++column)
    {
        if (!header.Cell(column).empty() && test(header.Cell(column)))
        {
            found.push_back(column);
        }
    }
    return found;
}

/// The columns with just this name, or else with its words.
Columns
FindNamed(const Table& header, const std::string& name)
{
    Columns exact = FindColumns(header, [&](auto cell) { return cell == name; });
    std::string words = NameWords(name);
    return !exact.empty() || words.empty()
               ? exact
               : FindColumns(header, [&](auto cell) { return NameWords(cell) == words; });
}

Columns
FindMatching(const Table& header, const std::regex& words)
{
    return FindColumns(header, [&](auto cell) { return std::regex_match(NameWords(cell), words); });
}

Columns
FindTruths(const Table& header, const std::string& name)
{
    static const std::regex TRUTH("(is|pu|channel) busy|(ground )?truth|label|occupied|"
                                  "pu( state| active)?|state");
    Columns named = FindNamed(header, name.empty() ? "busy" : name);
    return named.empty() && name.empty() ? FindMatching(header, TRUTH) : named;
}

std::vector<std::string>
GetNames(const Table& header, const Columns& columns)
{
    std::vector<std::string> names;
    for (size_t column : columns)
    {
        names.push_back(ToOneLine(std::string(header.Cell(column))));
    }
    return names;
}

/// The columns that the user names, or else those such as su1 in the order of their numbers.
Columns
FindStatedSensors(const Table& header, size_t truth, const std::vector<std::string>& names)
{
    static const std::regex NUMBERED("(su|s|sensor|node|report) ?[0-9]{1,9}");
    Columns sensors;
    for (const std::string& name : names)
    {
        Columns named = FindNamed(header, name);
        if (named.size() != 1 || named[0] == truth ||
            std::count(sensors.begin(), sensors.end(), named[0]))
        {
            header.Refuse(Quote(name),
                          " in --sensors must name one column, once, and not the truth");
        }
        sensors.push_back(named[0]);
    }
    std::map<unsigned long, size_t> numbered;
    for (size_t column : names.empty() ? FindMatching(header, NUMBERED) : Columns())
    {
        std::string words = NameWords(header.Cell(column));
        auto number = std::stoul(words.substr(words.find_first_of("0123456789")));
        if (column != truth && !numbered.emplace(number, column).second)
        {
            header.Refuse("two columns are for sensor ", number, "; give --sensors=NAME,NAME");
        }
    }
    for (auto [number, column] : numbered)
    {
        sensors.push_back(column);
    }
    return sensors;
}

/// 1 or 0 for a state written as a word.
std::optional<double>
ReadWord(std::string_view cell)
{
    std::string word = cell.size() >= 4 && cell.size() <= 5 ? NameWords(cell) : "";
    if (word == "true" || word == "busy" || word == "false" || word == "idle")
    {
        return word == "true" || word == "busy";
    }
    return std::nullopt;
}

std::optional<double>
ReadTruth(Table& row, const Table& header, size_t column)
{
    auto number = row.TryNumber(column);
    bool isHeaderAgain = !number && row.Cell(0) == header.Cell(0) && row.Cell(1) == header.Cell(1);
    return number || isHeaderAgain ? number : ReadWord(row.Cell(column));
}

/// Every named column but the truth, the slot, the time and those that hold only text.
Columns
FindOtherColumns(const Table& header, size_t truth)
{
    static const std::regex OTHER("(?!(slot.*|time.*|date.*|t|id|index|row|unnamed.*)$).*");
    Columns named = FindMatching(header, OTHER);
    std::vector<bool> hasText(header.Size());
    std::vector<bool> hasValue(header.Size());
    for (Table row = header; row.Next();)
    {
        for (size_t column : ReadTruth(row, header, truth) ? named : Columns())
        {
            hasText[column] = hasText[column] || !row.Cell(column).empty();
            hasValue[column] =
                hasValue[column] || row.TryNumber(column) || ReadWord(row.Cell(column));
        }
    }
    auto isNoSensor = [&](size_t column) {
        return column == truth || (hasText[column] && !hasValue[column]);
    };
    named.erase(std::remove_if(named.begin(), named.end(), isNoSensor), named.end());
    return named;
}

/// Goes to the header, and returns the column of the truth.
size_t
FindHeader(Table& table, const std::string& source, const std::string& name)
{
    // In a row of data "busy" is a value, and only other values stand beside it.
    static const std::regex NOT_A_VALUE("(?!([0-9].*|true|false|busy|idle|nan|inf|n ?a)?$).*");
    auto isHeader = [&](const Table& row) {
        return !FindTruths(row, name).empty() && !FindMatching(row, NOT_A_VALUE).empty();
    };
    if (!table.FindHeader(isHeader, [&](const Table& header, Table& row) {
            return ReadTruth(row, header, FindTruths(header, name)[0]).has_value();
        }))
    {
        Fail(source,
             ": no row names a column ",
             name.empty() ? "busy, truth, label or pu" : Quote(name),
             "; give --truth=NAME for the column that is 1 in a busy slot and 0 in an idle one");
    }
    Columns truths = FindTruths(table, name);
    if (truths.size() > 1)
    {
        table.Refuse(ListChoices(GetNames(table, truths)),
                     " may each be the truth; give --truth=NAME");
    }
    return truths[0];
}

double
ReadValue(Table& row, size_t column)
{
    try
    {
        auto word = ReadWord(row.Cell(column));
        return row.Cell(column).empty() ? NAN : word ? *word : row.Number(column);
    }
    catch (const Error& error)
    {
        Fail(error.what(), "; if that column is no sensor, give --sensors=NAME,NAME");
    }
}

bool
IsReport(double value, int highest = HIGHEST_REPORT)
{
    return value >= 0 && value <= highest && value == std::floor(value);
}

uint32_t
BitsFor(double report)
{
    return std::ilogb(std::max(report, 1.0)) + 1;
}

/// What a column holds, in words; empty if nothing.
std::string
DescribeValues(const LogFile& file, size_t sensor)
{
    std::set<double> byTruth[2];
    double most = -HUGE_VAL;
    bool rising = file.log.busy.size() > 10; // fewer rows may rise by chance
    bool reports = true;
    bool whole = true;
    for (size_t row = 0; row < file.log.busy.size(); ++row)
    {
        if (double value = file.energies[row * file.log.sensors + sensor]; std::isfinite(value))
        {
            byTruth[file.log.busy[row]].insert(value);
            rising = rising && value > most;
            most = std::max(most, value);
            reports = reports && IsReport(value);
            whole = whole && value == std::floor(value);
        }
    }
    bool tellsTruth = byTruth[0].size() == 1 && !byTruth[1].count(*byTruth[0].begin());
    // A sensor of one bit may well never change its report.
    bool constant = byTruth[0].size() == 1 && byTruth[0] == byTruth[1] && !IsReport(most, 1);
    return most == -HUGE_VAL                         ? ""
           : constant && file.log.busy.size() > 10   ? "one unchanging value"
           : rising                                  ? "rising numbers"
           : tellsTruth && file.log.busy.size() > 10 ? "the truth in other numbers"
           : reports                                 ? Concat(BitsFor(most), "-bit reports")
           : whole                                   ? "whole numbers"
                                                     : "fractions";
}

/// Columns that nothing marks as sensors are taken only if they are alike.
void
RequireAlike(const LogFile& file, const Table& header)
{
    static const std::regex SETTING("\\b(snr|samples?|tx)\\b");
    std::map<std::string, std::vector<std::string>> kinds;
    for (size_t sensor = 0; sensor < file.sensors.size(); ++sensor)
    {
        const std::string& name = file.sensors[sensor];
        if (std::regex_search(NameWords(name), SETTING))
        {
            header.Refuse(Quote(name), " may be no sensor; give --sensors=NAME,NAME");
        }
        kinds[DescribeValues(file, sensor)].push_back(name);
    }
    kinds.erase("");
    if (kinds.size() > 1)
    {
        std::string text;
        for (const auto& [kind, names] : kinds)
        {
            text += Concat(kind, " in ", Quote(ListChoices(names)), "; ");
        }
        header.Refuse("the columns are not alike: ", text, "give --sensors=NAME,NAME");
    }
}

/// Refuses a number that loggers write for no report, where it lies apart from a sensor's energies.
void
RefuseMarks(const LogFile& file, size_t sensor, const Table& header)
{
    static const std::set<double> MARKS{-9999, -999.9, -999, -1, 0, 999, 999.9, 9999};
    std::set<double> marks;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    bool whole = true;
    for (size_t i = sensor; i < file.energies.size(); i += file.log.sensors)
    {
        if (double value = file.energies[i]; MARKS.count(value))
        {
            marks.insert(value);
        }
        else if (std::isfinite(value))
        {
            least = std::min(least, value);
            most = std::max(most, value);
            whole = whole && value == std::floor(value);
        }
    }
    for (double mark : marks)
    {
        // On a linear scale 0 is an energy and -1 is not, however near the others.
        const bool apart = std::max(least - mark, mark - most) > (most - least) / 4;
        if (least < most &&
            (mark == 0 ? apart && most < 0 : apart || (mark < 0 && least > 0 && !whole)))
        {
            header.Refuse(Concat(Quote(file.sensors[sensor]), " holds ", mark),
                          Concat(" beside energies from ", least, " to ", most),
                          Concat("; give --missing=",
                                 mark,
                                 " if it marks a missing report, or else --missing=none"));
        }
    }
}
} // namespace

LogFile
LogFile::Parse(std::string_view text, const std::string& source, const LogFormat& format)
{
    const double missing = ParseNumber(format.missing).value_or(NAN);
    if (std::isnan(missing) && !format.missing.empty() && format.missing != "none")
    {
        Fail("--missing=", Quote(format.missing), " must be a number or none");
    }
    Table table(text, source);
    size_t truth = FindHeader(table, source, format.truth);
    const Table header = table;
    Columns sensors = FindStatedSensors(header, truth, format.sensors);
    bool stated = !sensors.empty();
    std::optional<double> busy;
    std::function<bool()> isData = [&] {
        busy = ReadTruth(table, header, truth);
        return busy || table.TryNumber(sensors[0]);
    };
    sensors = stated ? sensors : FindOtherColumns(header, truth);
    if (sensors.empty() || sensors.size() > SensingLog::MAX_SENSORS)
    {
        header.Refuse("a log needs 1 to ",
                      SensingLog::MAX_SENSORS,
                      " columns of reports: name them su1, su2 and so on, or give --sensors");
    }

    LogFile file;
    SensingLog& log = file.log;
    log.sensors = sensors.size();
    int highest = format.bits ? (1 << format.bits) - 1 : HIGHEST_REPORT;
    std::optional<std::pair<uint32_t, size_t>> misfit; // the first value that is no report
    int64_t reportsAhead = 0;
    while (table.NextData(isData, "truth, 0 or 1"))
    {
        if (busy != 0.0 && busy != 1.0)
        {
            table.Refuse("the truth is ",
                         Quote(table.Cell(truth)),
                         ", not 0 or 1; correct it, or give another column as --truth");
        }
        if (table.Filled() > header.Size())
        {
            table.Refuse("more cells than the header has");
        }
        if (log.reports.size() + sensors.size() > MAX_REPORTS)
        {
            table.Refuse("more than the limit of ", MAX_REPORTS, " reports");
        }
        log.busy.push_back(busy == 1.0);
        for (size_t column : sensors)
        {
            const double written = ReadValue(table, column);
            double value = file.energies.emplace_back(written == missing ? NAN : written);
            log.reports.push_back(std::isnan(value) ? -1 : 0);
            if (!std::isnan(value))
            {
                reportsAhead += IsReport(std::abs(value), value < 0 ? 1 : HIGHEST_REPORT) ? 1 : -1;
                if (!misfit && !IsReport(value, highest))
                {
                    misfit = {table.Position(), column};
                }
            }
        }
    }
    if (log.busy.empty())
    {
        header.Refuse("no rows of data below this header");
    }
    file.truth = GetNames(header, {truth})[0];
    file.sensors = GetNames(header, sensors);
    Columns unused = FindColumns(header, [](auto) { return true; });
    auto isUsed = [&](size_t column) {
        return column == truth || std::count(sensors.begin(), sensors.end(), column);
    };
    unused.erase(std::remove_if(unused.begin(), unused.end(), isUsed), unused.end());
    file.unused = GetNames(header, unused);
    if (!stated)
    {
        RequireAlike(file, header);
    }
    log.bits = std::max(format.bits, 1U);
    // A slip among reports, or -1 for a missing one, must not turn the rest into energies.
    if (format.energies || reportsAhead < 0)
    {
        for (size_t sensor = 0; sensor < log.sensors && format.missing.empty(); ++sensor)
        {
            RefuseMarks(file, sensor, header);
        }
        return file;
    }
    if (misfit)
    {
        table.RefuseAt(
            misfit->first,
            Concat("column ", misfit->second + 1, " holds no report: write a whole "),
            Concat("number from 0 to ", highest, ", or nothing where it is missing; "),
            "if a number marks that, give --missing; if the log holds energies, give --localPf");
    }
    for (size_t i = 0; i < log.reports.size(); ++i)
    {
        if (log.reports[i] == 0)
        {
            log.reports[i] = static_cast<int16_t>(file.energies[i]);
            log.bits = std::max(log.bits, BitsFor(file.energies[i]));
        }
    }
    file.energies = std::vector<double>();
    return file;
}
} // namespace ns3::crn
