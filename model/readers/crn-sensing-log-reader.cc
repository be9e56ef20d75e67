// SPDX-License-Identifier: GPL-2.0-only

#include "crn-sensing-log-reader.h"

#include "crn-table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>

namespace ns3::crn
{
namespace
{
constexpr size_t MAX_REPORTS = MAX_TABLE_BYTES / 2;

std::optional<size_t>
FindTruth(const Table& table)
{
    static const std::regex TRUTH("(is |pu |channel )?busy|(ground )?truth|label|occupied|"
                                  "pu( state| active)?|state");
    std::optional<size_t> found;
    for (size_t column = 0; column < std::min(table.Size(), MAX_HEADER_COLUMNS); ++column)
    {
        std::string words = NameWords(table.Cell(column));
        if (words == "busy" || (!found && std::regex_match(words, TRUTH)))
        {
            found = column;
        }
    }
    return found;
}

bool
IsHeader(const Table& row)
{
    // In a row of data "busy" is a value, and only other values stand beside it.
    static const std::regex VALUE("([0-9].*|true|false|busy|idle|nan|n ?a)?");
    auto truth = FindTruth(row);
    for (size_t column = 0; truth && column < std::min(row.Size(), MAX_HEADER_COLUMNS); ++column)
    {
        if (!std::regex_match(NameWords(row.Cell(column)), VALUE))
        {
            return true;
        }
    }
    return false;
}

/// Columns such as su1 in the order of their numbers; without those, all but the bookkeeping.
std::vector<size_t>
FindSensors(const Table& table, size_t truth)
{
    static const std::regex NUMBERED("(?:su|s|sensor|node|report) ?([0-9]{1,9})");
    static const std::regex BOOKKEEPING("slot.*|time.*|date.*|t|id|index|row|unnamed.*");
    std::map<unsigned long, size_t> numbered;
    std::vector<size_t> sensors;
    for (size_t column = 0; column < std::min(table.Size(), MAX_HEADER_COLUMNS); ++column)
    {
        std::string words = NameWords(table.Cell(column));
        if (std::smatch match; std::regex_match(words, match, NUMBERED))
        {
            if (!numbered.emplace(std::stoul(match[1]), column).second)
            {
                table.Refuse("two columns are for sensor ", match[1]);
            }
        }
        else if (column != truth && !table.Cell(column).empty() &&
                 !std::regex_match(words, BOOKKEEPING))
        {
            sensors.push_back(column);
        }
    }
    if (!numbered.empty())
    {
        sensors.clear();
    }
    for (auto [number, column] : numbered)
    {
        sensors.push_back(column);
    }
    if (sensors.empty() || sensors.size() > SensingLog::MAX_SENSORS)
    {
        table.Refuse("a log needs 1 to ",
                     SensingLog::MAX_SENSORS,
                     " columns of reports, such as su1 and su2");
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

int16_t
ReadReport(Table& table, size_t column, int most)
{
    std::string_view cell = table.Cell(column);
    auto word = ReadWord(cell);
    double report = cell.empty() ? NAN : word ? *word : table.Number(column);
    if (std::isnan(report))
    {
        return -1;
    }
    if (report < 0 || report > most || report != std::floor(report))
    {
        table.Refuse(Quote(cell),
                     " in column ",
                     column + 1,
                     " is not a report: write a whole number from 0 to ",
                     most,
                     ", or nothing where it is missing");
    }
    return static_cast<int16_t>(report);
}
} // namespace

SensingLog
ParseSensingLog(std::string_view text, const std::string& source, uint32_t bits)
{
    Table table(text, source);

    if (!table.FindHeader(IsHeader, [](const Table& header, Table& row) {
            return ReadTruth(row, header, FindTruth(header).value_or(0)).has_value();
        }))
    {
        Fail(source, ": no header row with the truth; the least is a row 'su1,su2,busy'");
    }
    size_t truth = FindTruth(table).value_or(0);
    std::vector<size_t> sensors = FindSensors(table, truth);
    const Table header = table;

    SensingLog log;
    log.sensors = sensors.size();
    log.bits = std::max(bits, 1U);
    int most = (1 << (bits ? bits : SensingLog::MAX_BITS)) - 1;
    std::optional<double> busy;
    std::function<bool()> hasTruth = [&] {
        busy = ReadTruth(table, header, truth);
        return busy || table.TryNumber(sensors[0]);
    };
    while (table.NextData(hasTruth, "truth, 0 or 1"))
    {
        if (busy != 0.0 && busy != 1.0)
        {
            table.Refuse("the truth is ", Quote(table.Cell(truth)), ", not 0 or 1");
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
            log.reports.push_back(ReadReport(table, column, most));
            while (log.reports.back() >= 1 << log.bits)
            {
                ++log.bits;
            }
        }
    }
    if (log.busy.empty())
    {
        header.Refuse("no rows of data below this header");
    }
    return log;
}
} // namespace ns3::crn
