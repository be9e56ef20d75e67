// SPDX-License-Identifier: GPL-2.0-only

#include "crn-solar-column.h"

#include "crn-timestamp.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <regex>

namespace ns3::crn
{
namespace
{
constexpr const char* POWER_NAME =
    "^(harvest(ed)? |pv |panel |solar )?(power|p)( [kmu]?w)?$|^power ";
constexpr const char* SUNSHINE_NAME = "ghi|global|irrad|radiation|allsky|insolation";
constexpr const char* TOTAL_NAME = "accum|cumul";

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

std::vector<size_t>
FindNamed(const Table& table, const std::string& wanted)
{
    std::string words = NameWords(wanted);
    for (const char* unitStart : {"", "[", "("})
    {
        for (size_t column = 0; column < table.Size(); ++column)
        {
            std::string_view name = table.Cell(column);
            if (words.empty() ? name == wanted
                              : NameWords(name.substr(0, name.find_last_of(unitStart))) == words)
            {
                return {column};
            }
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
    std::tie(found.m_columns, found.m_rivals) =
        wanted.empty() ? FindLikeliest(names) : std::pair(FindNamed(table, wanted), size_t{0});
    for (size_t column : found.m_columns)
    {
        found.m_name += found.m_name.empty() ? "" : " + ";
        found.m_name += table.Cell(column).substr(0, 200);
    }
    return found.m_columns.empty() ? std::nullopt : std::optional(found);
}

bool
SolarColumn::ParseUnit(std::string_view label)
{
    static const std::regex UNIT("(?:^|[^a-z])(k|m|u|\u00b5|\u03bc|\xb5)?(w[- ]?hr?|w|j)"
                                 "(?:(?:[ /_*.]|per|\u00b7)*(c?m|sqm)(?:[-^_ ]*2|\u00b2|\xb2)?)?"
                                 "(?: ?/ ?(day|d|hour|hr|h))?(?![a-z/]| /)");
    std::string text =
        boost::to_lower_copy(std::string(label.substr(0, 300)), std::locale::classic());
    std::smatch unit;
    if (!std::regex_search(text, unit, UNIT))
    {
        return false;
    }
    bool joules = unit[2] == "j";
    m_scale = !unit[1].matched ? 1
              : unit[1] == "k" ? 1e3
              : unit[1] == "m" ? (joules ? 1e6 : 1e-3)
                               : 1e-6;
    m_scale *= unit[3] == "cm" ? 1e4 : 1;
    if (unit[2] != "w")
    {
        m_scale *= joules ? 1 : 3600;
        m_isPerStep = !unit[4].matched;
        m_scale /= m_isPerStep ? 1 : unit.str(4)[0] == 'd' ? SECONDS_PER_DAY : 3600;
    }
    // NASA POWER writes MJ/hr for MJ/m^2/hr.
    m_isPower = !unit[3].matched && !(unit[4].matched && joules) &&
                !std::regex_search(NameWords(m_name), std::regex(SUNSHINE_NAME));
    return true;
}

void
SolarColumn::FindUnit(const Table& header, std::string_view text)
{
    std::string words = NameWords(m_name);
    if (std::regex_search(words, std::regex(TOTAL_NAME)))
    {
        header.Refuse(Quote(m_name), " is a running total; name a column of irradiance");
    }
    m_isPower = std::regex_search(words, std::regex(POWER_NAME));
    std::vector<std::string_view> labels{m_name};
    if (Table below = header; below.Next() && !below.TryNumber(m_columns[0]))
    {
        labels.push_back(below.Cell(m_columns[0]));
    }
    Table legend(text.substr(0, header.Position()), "");
    while (legend.Next())
    {
        std::string_view line = legend.Cell(0);
        if (NameWords(line).rfind(words + ' ', 0) == 0 && line.find('(') != std::string_view::npos)
        {
            labels.push_back(line.substr(line.rfind('(')));
        }
    }
    static const std::regex OTHER_UNIT(
        "\\[.+\\]|\\(.*/.*\\)|(^|[^a-z])(lx|lux|m?v|btu|ly|deg|[npg]w|db[mw]?|[mu]a)\\b",
        std::regex::icase);
    for (std::string_view label : labels)
    {
        m_hasUnit = m_hasUnit || ParseUnit(label);
        bool bracketedPower = m_isPower && label.find('(') != std::string_view::npos;
        if (!m_hasUnit &&
            (bracketedPower || std::regex_search(std::string(label.substr(0, 300)), OTHER_UNIT)))
        {
            header.Refuse(Quote(label),
                          " has an unknown unit; use W/m^2, Wh/m^2 or J/m^2, or W for power");
        }
    }
}

double
SolarColumn::Read(Table& table) const
{
    double sum = 0;
    for (size_t column : m_columns)
    {
        double value = table.Number(column);
        // Loggers mark a missing value with -99, -999, -7999, 9999 and the like.
        bool nines = !m_isPower && !m_isPerStep && value >= 6999 && std::fmod(value, 1000) >= 999;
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
