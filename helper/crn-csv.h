// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CSV_H
#define CRN_CSV_H

#include <string>
#include <utility>
#include <vector>

namespace ns3::crn
{
/// Named cells in column order: one row of a result file.
class Row
{
  public:
    using Cell = std::pair<std::string, std::string>;

    /// Replaces the cell, or appends it. NaN, meaning undefined, becomes an empty cell.
    Row& Set(const std::string& column, double value);
    Row& Set(const std::string& column, const std::string& text);
    Row& Append(const Row& other);

    bool Has(const std::string& column) const;
    const std::string& GetText(const std::string& column) const;

    /// NaN where the cell is not a number.
    double GetNumber(const std::string& column) const;

    const std::vector<Cell>& GetCells() const
    {
        return m_cells;
    }

  private:
    std::vector<Cell> m_cells;
};

/// A header with every column of any row, in order of first use, then the rows.
std::string ToCsv(const std::vector<Row>& rows);
} // namespace ns3::crn

#endif // CRN_CSV_H
