// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-csv.h"

#include "ns3/crn-error.h"
#include "ns3/crn-number.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace ns3::crn
{
namespace
{
template <typename Cells>
auto
Find(Cells& cells, const std::string& column)
{
    return std::find_if(cells.begin(), cells.end(), [&](auto& cell) {
        return cell.first == column;
    });
}

/// Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string
CsvCell(const std::string& text)
{
    bool formula = text.find_first_of("=+-@\t\r") == 0 && !ParseNumber(text);
    std::string cell = formula ? "'" + text : text;
    bool quote = cell.find_first_of(",;\"\t\r\n") != std::string::npos;
    return quote ? Concat(std::quoted(cell, '"', '"')) : cell;
}
} // namespace

Row&
Row::Set(const std::string& column, double value)
{
    return Set(column, std::isnan(value) ? std::string() : FormatNumber(value));
}

Row&
Row::Set(const std::string& column, const std::string& text)
{
    if (auto cell = Find(m_cells, column); cell != m_cells.end())
    {
        cell->second = text;
    }
    else
    {
        m_cells.emplace_back(column, text);
    }
    return *this;
}

Row&
Row::Append(const Row& other)
{
    for (const auto& [column, text] : other.m_cells)
    {
        Set(column, text);
    }
    return *this;
}

bool
Row::Has(const std::string& column) const
{
    return Find(m_cells, column) != m_cells.end();
}

const std::string&
Row::GetText(const std::string& column) const
{
    auto cell = Find(m_cells, column);
    if (cell == m_cells.end())
    {
        Fail("there is no column '", column, "'");
    }
    return cell->second;
}

double
Row::GetNumber(const std::string& column) const
{
    return ParseNumber(GetText(column)).value_or(NAN);
}

std::string
ToCsv(const std::vector<Row>& rows)
{
    Row header;
    for (const Row& row : rows)
    {
        for (const auto& cell : row.GetCells())
        {
            header.Set(cell.first, cell.first);
        }
    }
    std::string text;
    auto write = [&](const Row& row) {
        const char* separator = "";
        for (const auto& cell : header.GetCells())
        {
            text += std::exchange(separator, ",");
            text += row.Has(cell.first) ? CsvCell(row.GetText(cell.first)) : "";
        }
        text += '\n';
    };
    write(header);
    std::for_each(rows.begin(), rows.end(), write);
    return text;
}
} // namespace ns3::crn
