// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TABLE_H
#define CRN_TABLE_H

#include "ns3/crn-error.h"

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace ns3::crn
{
constexpr size_t MAX_TABLE_BYTES = size_t{256} << 20;
constexpr size_t MAX_TABLE_LINES = 8000000;
constexpr size_t MAX_TABLE_COLUMNS = 4000000;
constexpr size_t MAX_HEADER_COLUMNS = 4096; ///< Searched for a time and for sunshine

/// Walks the rows of a table as people save it: any line end, separator, quoting or decimal mark.
class Table
{
  public:
    /// @param text must outlive the table
    /// @param source names the text in errors
    Table(std::string_view text, std::string source);

    /// Goes to the first row near the top that is `wanted` when split by some separator.
    bool Find(const std::function<bool()>& wanted);

    /**
     * As Find, but passes over a title that only looks like a header, as no data follows it.
     * @param isData may throw for a malformed row
     */
    bool FindHeader(const std::function<bool(const Table&)>& isHeader,
                    const std::function<bool(const Table& header, Table& row)>& isData);

    /// Goes to the next row that is not blank.
    bool Next();

    /**
     * Goes to the next row that `isData`. Passes over notes above and below the data and repeats
     * of the header, but refuses other rows in between.
     * @param expected what a data row holds, for the message
     */
    bool NextData(const std::function<bool()>& isData, const char* expected);

    /// Says that the row found is data, not a header.
    void StartData()
    {
        m_inData = true;
    }

    /// Leaves the rest of the text unread.
    void Stop()
    {
        m_nextStart = m_text.size();
    }

    /// Whether the header comes again further down, as in downloads joined end to end.
    bool HeaderRecurs() const;

    bool FollowsBlankRow() const
    {
        return m_followsBlankRow;
    }

    /// The column with this name, which may lack its unit, or else with this number from 1.
    std::optional<size_t> FindColumn(const std::string& name) const;

    /// The row's first cells in quotes, for a message.
    std::string ListCells() const;

    size_t Size() const
    {
        return m_cells.size();
    }

    /// The size without empty cells at the end.
    size_t Filled() const;

    /// Without quotes and outer spaces. Empty past the row's end.
    std::string_view Cell(size_t column) const
    {
        return column < m_cells.size() ? m_cells[column] : std::string_view();
    }

    /// Nothing unless the cell is a finite number.
    std::optional<double> TryNumber(size_t column);

    /// NaN where the cell says that there is no value, and -infinity where it says so.
    double Number(size_t column);

    /// Where the row starts, for RefuseAt.
    uint32_t Position() const
    {
        return m_rowStart;
    }

    template <typename... Parts>
    [[noreturn]] void RefuseAt(size_t position, const Parts&... parts) const
    {
        Fail(m_source, ':', LineAt(position), ": ", parts...);
    }

    template <typename... Parts>
    [[noreturn]] void Refuse(const Parts&... parts) const
    {
        RefuseAt(m_rowStart, parts...);
    }

  private:
    size_t LineAt(size_t position) const;
    void SplitRow();
    char FindDecimalMark() const;

    std::string_view m_text;
    std::string m_source;
    char m_separator = ',';
    char m_decimalMark = 0; ///< Looked for when a number first reads in two ways
    size_t m_foundStart = 0;
    size_t m_rowStart = 0;
    size_t m_nextStart = 0;
    bool m_hasNuls;
    bool m_followsBlankRow = false;
    bool m_inData = false;
    std::vector<std::string_view> m_cells;
    std::vector<std::string_view> m_found;
};

/// A column name as lower-case words with one space between: "G(h)" becomes "g h".
std::string NameWords(std::string_view name);

/// A user's text in quotes, cut to a length that suits a message, without control characters.
std::string Quote(std::string_view text);
} // namespace ns3::crn

#endif // CRN_TABLE_H
