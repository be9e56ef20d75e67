// SPDX-License-Identifier: GPL-2.0-only

#include "crn-records.h"

#include <iomanip>
#include <sstream>

namespace ns3::crn
{
std::string
ToRecords(const std::vector<Row>& rows)
{
    std::ostringstream text;
    for (const Row& row : rows)
    {
        text << "row\n";
        for (const auto& [column, value] : row.GetCells())
        {
            text << "cell " << std::quoted(column) << ' ' << std::quoted(value) << '\n';
        }
    }
    return text.str() + "end\n";
}

std::optional<std::vector<Row>>
ParseRecords(const std::string& text)
{
    std::istringstream words(text);
    std::vector<Row> rows;
    for (std::string word, column, value; words >> word;)
    {
        if (word == "end")
        {
            return rows;
        }
        if (word == "row")
        {
            rows.emplace_back();
        }
        else if (word == "cell" && !rows.empty() &&
                 words >> std::quoted(column) >> std::quoted(value))
        {
            rows.back().Set(column, value);
        }
        else
        {
            break;
        }
    }
    return std::nullopt;
}
} // namespace ns3::crn
