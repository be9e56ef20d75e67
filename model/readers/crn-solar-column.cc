// SPDX-License-Identifier: GPL-2.0-only

#include "crn-solar-column.h"

#include "crn-timestamp.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cmath>
#include <regex>

namespace ns3::crn
{
namespace
{
constexpr const char* POWER_NAME =
    "^(harvest(ed)? |pv |panel |solar )?(power|p)( [kmu]?w)?$|^power ";
constexpr const char* SUNSHINE_NAME =
    "ghi|global|irrad|radiation|allsky|insolation|\\b(d[nh]i|gti|poa)\\b|^g[bdr]? [hin]\\b";
constexpr const char* GIVE_UNIT =
    "; give ns3::crn::MeasuredHarvest::Unit, such as W/m2, kW/m2, Wh/m2 or MJ/m2, or W for power";
constexpr const char* TOTAL_NAME = "accum|cumul";
constexpr const char* FOREIGN_UNIT = "(^|[^a-z])(k?lx|k?lux|btu|ly|langleys?|k?cal|[mu]?mol|(sq|"
                                     "per)[a-z]*[ _.]*f(oo|ee)?t)(?![a-z])|"
                                     "/ ?(ft|in)(?![a-z])|(ft|in)[-^]*(2|\u00b2)";

bool
Mentions(std::string_view name, const char* pattern)
{
    return std::regex_search(NameWords(name), std::regex(pattern));
}

/// The columns that match and are not some other quantity with a like name.
std::vector<size_t>
FindColumns(const std::vector<std::string>& names, const std::regex& wanted)
{
    static const std::regex OTHER(
        std::string(TOTAL_NAME) +
        "|clear|clrsky|stdev|\\bstd\\b|source|uncert|illum|units|flag|\\bqc\\b|\\buv|\\bpar\\b|"
        "direct|diffuse|normal|beam|extra|\\btoa\\b|\\bir\\b|long ?wave|reflect|\\bnet\\b|"
        "temp|type|time|date|photometric|north|south|east|west");
    std::vector<size_t> columns;
    for (size_t column = 0; column < names.size(); ++column)
    {
        if (std::regex_search(names[column], wanted) && !std::regex_search(names[column], OTHER))
        {
            columns.push_back(column);
        }
    }
    return columns;
}

/// The columns to sum, and the number of others that were as likely.
std::pair<std::vector<size_t>, size_t>
FindLikeliest(const std::vector<std::string>& names)
{
    // PVGIS can give the light on the panel as its beam, diffuse and reflected parts.
    static const std::regex PARTS("^g[bdr] i$");
    static const std::regex LIKELIEST_FIRST[] = {
        std::regex("^(ghi|g h|g i|allsky sfc sw dwn)\\b|^global ?horiz"),
        std::regex("^global\\b|\\bghi\\b"),
        std::regex("irradia(nce|tion)|(solar|shortwave) ?rad|^(radiation|insolation)"),
        std::regex("^(poa|gti)\\b"),
        std::regex(POWER_NAME)};
    if (auto parts = FindColumns(names, PARTS); parts.size() == 3)
    {
        return {parts, 0};
    }
    for (const std::regex& pattern : LIKELIEST_FIRST)
    {
        if (auto columns = FindColumns(names, pattern); !columns.empty())
        {
            return {{columns[0]}, columns.size() - 1};
        }
    }
    return {};
}
} // namespace

std::optional<SolarColumn>
SolarColumn::FromHeader(const Table& table, const std::string& wanted)
{
    std::vector<std::string> names;
    for (size_t column = 0; column < std::min(table.Size(), MAX_HEADER_COLUMNS); ++column)
    {
        names.push_back(NameWords(table.Cell(column)));
    }
    SolarColumn found;
    if (wanted.empty())
    {
        std::tie(found.m_columns, found.m_rivals) = FindLikeliest(names);
    }
    else if (auto column = table.FindColumn(wanted))
    {
        found.m_columns = {*column};
    }
    for (size_t column : found.m_columns)
    {
        found.m_name += found.m_name.empty() ? "" : " + ";
        found.m_name += table.Cell(column).substr(0, 200);
    }
    return found.m_columns.empty() ? std::nullopt : std::optional(found);
}

bool
SolarColumn::ParseUnit(std::string_view label, bool isAsked)
{
    static const std::regex UNIT(
        "(?:^|[^a-z])((k|kilo|m|milli|mega|u|micro|\u00b5|\u03bc|\xb5)?"
        "((?:w|watts?)([- ]?(?:hr?|hours?))?|j|joules?)"
        "(?:(?:[ /_*.]|per|\u00b7|sq(?:uare)?)*(c?m)(?:eter|etre)?(?:[-^_ ]*2|\u00b2|\xb2)?)?"
        "(?: ?/ ?(day|d|hour|hr|h))?)(?![a-z/]| /| per)");
    const std::string text =
        boost::to_lower_copy(std::string(label.substr(0, 300)), std::locale::classic());
    std::smatch unit;
    static const std::regex FOREIGN_AREA("^[-_ *.]*(per|sq|ft|in[-^]*2)");
    if (!std::regex_search(text, unit, UNIT) ||
        std::regex_search(unit.suffix().str(), FOREIGN_AREA) || (isAsked && unit[1] != text))
    {
        return false;
    }
    const std::string prefix = unit[2];
    const bool joules = unit.str(3)[0] == 'j';
    const bool perArea = unit[5].matched;
    const bool perTime = unit[6].matched;
    bool mega = prefix == "mega";
    if (prefix == "m")
    {
        // Case tells milli from mega. In text of one case, only an area leaves one of them likely.
        const bool caseless = label[unit.position(3)] == text[unit.position(3)];
        if (caseless && (joules ? unit[5] != "m" && !perTime : !perArea))
        {
            return false;
        }
        mega = (caseless || label[unit.position(2)] == 'M') && (joules || !perArea);
    }
    m_scale = prefix.empty()                       ? 1
              : mega                               ? 1e6
              : prefix[0] == 'k'                   ? 1e3
              : prefix == "m" || prefix == "milli" ? 1e-3
                                                   : 1e-6;
    m_scale *= unit[5] == "cm" ? 1e4 : 1;
    if (joules || unit[4].matched)
    {
        m_scale *= joules ? 1 : 3600;
        m_isPerStep = !perTime;
        m_scale /= m_isPerStep ? 1 : unit.str(6)[0] == 'd' ? SECONDS_PER_DAY : 3600;
    }
    // NASA POWER writes MJ/hr for MJ/m^2/hr.
    m_isPower = !perArea && (isAsked || !((perTime && joules) || Mentions(m_name, SUNSHINE_NAME)));
    m_unit = label.substr(unit.position(1), unit.length(1));
    return true;
}

void
SolarColumn::FindUnit(const Table& header, std::string_view legend, const std::string& asked)
{
    if (Mentions(m_name, TOTAL_NAME))
    {
        header.Refuse(Quote(m_name), " is a running total; name a column of irradiance");
    }
    if (!asked.empty())
    {
        if (!ParseUnit(asked, true))
        {
            Fail(Quote(asked), " is an unknown unit", GIVE_UNIT);
        }
        return;
    }
    m_isPower = Mentions(m_name, POWER_NAME);
    std::vector<std::string> labels{m_name};
    if (Table below = header; below.Next() && !below.TryNumber(m_columns[0]))
    {
        labels.emplace_back(below.Cell(m_columns[0]));
    }
    std::vector<std::string> lines;
    for (std::string_view line :
         boost::split(lines, legend, [](char c) { return c == '\n' || c == '\r'; }))
    {
        line.remove_prefix(std::min(line.find_first_not_of("#0123456789. \""), line.size()));
        if (NameWords(line).rfind(NameWords(m_name) + ' ', 0) == 0 &&
            line.find('(') != std::string_view::npos)
        {
            labels.emplace_back(line.substr(line.rfind('(')));
        }
    }
    static const std::regex OTHER_UNIT(std::string(FOREIGN_UNIT) +
                                           "|\\[.+\\]|\\(.*/.*\\)|[wj]h? ?/|illum|"
                                           "(^|[^a-z])(m?v|deg|[npgm]w|mj|db[mw]?|[mu]a)(?![a-z])",
                                       std::regex::icase);
    for (const std::string& label : labels)
    {
        if (ParseUnit(label))
        {
            return;
        }
        if ((m_isPower && label.find('(') != std::string::npos) ||
            std::regex_search(label.substr(0, 300), OTHER_UNIT))
        {
            header.Refuse(Quote(label), " has an unknown unit", GIVE_UNIT);
        }
    }
    if (!m_isPower && !Mentions(m_name, SUNSHINE_NAME))
    {
        header.Refuse(Quote(m_name), " has no unit", GIVE_UNIT);
    }
    RefuseOtherUnits(header, lines);
}

void
SolarColumn::CheckLaterNotes(const Table& header, const std::vector<std::string>& notes) const
{
    if (SolarColumn named; !notes.empty() && !named.ParseUnit(m_name))
    {
        RefuseOtherUnits(header, notes);
    }
}

/// A unit in a note or another column may be meant for something else, so the user must settle it.
void
SolarColumn::RefuseOtherUnits(const Table& header, const std::vector<std::string>& legend) const
{
    static const std::regex FOREIGN(FOREIGN_UNIT, std::regex::icase);
    const std::string name = NameWords(m_name);
    const std::string unitWords = "(" + name + " |data |value )?(units?|uom)";
    auto check = [&](std::string_view text, bool mustHoldUnit) {
        const bool isOurs = mustHoldUnit || (' ' + NameWords(text) + ' ').find(' ' + name + ' ') !=
                                                std::string::npos;
        bool agrees = false;
        bool differs = isOurs && std::regex_search(std::string(text.substr(0, 300)), FOREIGN);
        std::vector<std::string> parts;
        for (const auto& part :
             boost::split(parts, text, [](char c) { return c == ',' || c == ';'; }))
        {
            if (SolarColumn stated; stated.ParseUnit(part) && stated.m_isPower == m_isPower)
            {
                agrees = stated.m_scale == m_scale && stated.m_isPerStep == m_isPerStep;
                differs = differs || (!agrees && (isOurs || !m_isPower));
            }
        }
        if (differs || (mustHoldUnit && !agrees))
        {
            header.Refuse(Quote(text), " may state the unit of ", Quote(m_name), GIVE_UNIT);
        }
    };
    const std::regex unitNote(unitWords + " (?![0-9]+$).*");
    for (const std::string& line : legend)
    {
        check(line, std::regex_match(NameWords(line), unitNote));
    }
    const std::regex unitColumn(unitWords + "( of measure(ment)?)?");
    for (size_t column = 0; column < std::min(header.Size(), MAX_HEADER_COLUMNS); ++column)
    {
        if (!std::regex_match(NameWords(header.Cell(column)), unitColumn))
        {
            continue;
        }
        std::string_view checked;
        for (Table row = header; row.Next();)
        {
            // A number there names a device.
            if (auto cell = row.Cell(column);
                cell != checked && !cell.empty() && HasNumber(row) && !ParseNumber(cell))
            {
                check(cell, true);
                checked = cell;
            }
        }
    }
}

void
SolarColumn::CheckDefault(const Table& header, double stepSeconds, double daylightPeak) const
{
    // Over an hour, W/m^2 and Wh/m^2 are the same number.
    if (m_unit.empty() && (stepSeconds >= SECONDS_PER_DAY ||
                           (stepSeconds != 3600 && Mentions(m_name, "irradiation|insolation"))))
    {
        header.Refuse("the values of ", Quote(m_name), " may be means or totals", GIVE_UNIT);
    }
    // Full sunshine is below 5 both in kW/m^2 and in MJ/m^2 an hour.
    if (m_unit.empty() && !m_isPower && daylightPeak > 0 && daylightPeak < 5)
    {
        header.Refuse(Quote(m_name),
                      " peaks at ",
                      daylightPeak,
                      ", too dim for daylight in W/m^2",
                      GIVE_UNIT);
    }
}

std::string
SolarColumn::DescribeUnit() const
{
    return !m_unit.empty() ? m_unit
                           : Concat(m_isPower ? "W" : "W/m^2",
                                    " (assumed; see ns3::crn::MeasuredHarvest::Unit)");
}

double
SolarColumn::Read(Table& table) const
{
    double sum = 0;
    for (size_t column : m_columns)
    {
        double value = table.Number(column);
        // Loggers mark a missing value with -99, -999, -7999, 9999 and the like.
        bool nines = !m_isPower && !m_isPerStep && m_scale >= 1 && value >= 6999 &&
                     std::fmod(value, 1000) >= 999;
        sum += value <= -99 || nines ? NAN : value;
    }
    return sum < 0 ? 0 : sum;
}

double
SolarColumn::GetScale(double stepSeconds) const
{
    return m_isPerStep ? m_scale / stepSeconds : m_scale;
}
} // namespace ns3::crn
