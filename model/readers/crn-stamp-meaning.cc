// SPDX-License-Identifier: GPL-2.0-only

#include "crn-stamp-meaning.h"

#include "ns3/crn-number.h"

#include <cmath>
#include <regex>

namespace ns3::crn
{
StampMark
StampMeaning::FindMark(const Timeline& timeline) const
{
    auto says = [](const std::string& text, const std::string& pattern) {
        return std::regex_search(text, std::regex(pattern, std::regex::icase));
    };
    if (timeline.GetFirst().beginsInterval)
    {
        return STAMP_START;
    }
    for (auto [mark, word] : {std::pair{STAMP_START, "(start|begin|beginning)"},
                              {STAMP_MIDDLE, "(mid|middle|center|centre)"},
                              {STAMP_END, "(end|ending)"}})
    {
        if (says(NameWords(timeName),
                 Concat("(\\b|period|interval|time|hour)", word, "(\\b|time|date)")) ||
            says(preamble, Concat("\\b", word, " of (the )?(period|interval)")))
        {
            return mark;
        }
    }
    // Open-Meteo's names, which stand for the mean over the step before.
    const std::string openMeteo =
        "^((shortwave|direct|diffuse)_radiation|global_tilted_irradiance)";
    if (timeline.MarksEnds() || says(valueName, openMeteo + "(?!_sum|_instant)"))
    {
        return STAMP_END;
    }
    return says(preamble, "NSRDB|Source\\W{1,4}Location ID") ||
                   says(valueName, openMeteo + "_instant")
               ? STAMP_MIDDLE
               : STAMP_AUTO;
}

std::string
StampMeaning::FindZone(const Timeline& timeline) const
{
    Timestamp first = timeline.GetFirst();
    if (first.zone[0])
    {
        return first.FormatZone();
    }
    std::smatch name;
    if (std::regex_search(
            timeName,
            name,
            std::regex(
                "\\b(UTC(?:[-+][0-9:]{1,5})?|GMT(?:[-+][0-9:]{1,5})?|[A-Z]{1,2}[SD]T)\\b")) ||
        std::regex_search(
            preamble,
            name,
            std::regex("(?:[0-9] in |Time reference: [A-Za-z ]{1,30}\\()(UTC?|[LT]ST)\\b")))
    {
        return name[1];
    }
    // The NSRDB and Open-Meteo put a table of one row above the data.
    for (auto [label, minutes] : {std::pair{"Time Zone", 60.0}, {"utc_offset_seconds", 1.0 / 60}})
    {
        Table site(preamble, "");
        std::optional<size_t> column;
        if (site.Find(
                [&, label = label] { return (column = site.FindColumn(label)).has_value(); }) &&
            site.Next())
        {
            double offset = ParseNumber(site.Cell(column.value_or(0))).value_or(NAN) * minutes;
            if (std::abs(offset) <= 24 * 60)
            {
                first.zone = {"UTC"};
                first.zoneMinutes = static_cast<int16_t>(std::lround(offset));
            }
        }
    }
    return first.FormatZone();
}
} // namespace ns3::crn
