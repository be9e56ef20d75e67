// SPDX-License-Identifier: GPL-2.0-only

#include "crn-table.h"

#include "../base/crn-text.h"

#include "ns3/crn-number.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/spirit/home/x3.hpp>
#include <cmath>

namespace ns3::crn
{
namespace
{
namespace x3 = boost::spirit::x3;

constexpr size_t MAX_PREAMBLE_BYTES = 1 << 16;
constexpr int MAX_FALSE_HEADERS = 20;
constexpr int MAX_ROWS_OF_UNITS = 5;

std::string_view
Trim(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// A number with this decimal mark, whose thousands may be grouped.
std::optional<double>
ParseLocalNumber(std::string_view text, char decimalMark)
{
    std::string plain;
    auto keep = [&](auto& context) { plain += _attr(context); };
    auto digit = x3::char_('0', '9')[keep];
    auto minus = (x3::lit('-') | "\u2212")[([&](auto&) { plain += '-'; })];
    auto gap = x3::lit(decimalMark == '.' ? ',' : '.') | ' ' | '\'' | "\u00a0" | "\u202f";
    auto groups = !x3::lit('0') >> x3::repeat(1, 3)[digit] >> +(gap >> x3::repeat(3)[digit]);
    auto fraction = x3::lit(decimalMark)[([&](auto&) { plain += '.'; })] >> *digit;
    auto exponent = x3::char_("eE")[keep] >> -x3::char_("+-")[keep] >> +digit;
    for (bool grouped : {false, true})
    {
        plain.clear();
        auto first = text.begin();
        x3::parse(first, text.end(), -(minus | '+'));
        if ((grouped ? x3::parse(first, text.end(), groups)
                     : x3::parse(first, text.end(), *digit)) &&
            x3::parse(first, text.end(), -fraction >> -exponent >> x3::eoi))
        {
            return ParseNumber(plain);
        }
    }
    return std::nullopt;
}

bool
IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices)
{
    return std::find(choices.begin(), choices.end(), text) != choices.end();
}
} // namespace

Table::Table(std::string_view text, std::string source)
    : m_text(text),
      m_source(std::move(source)),
      m_nextStart(text.substr(0, 3) == "\xef\xbb\xbf" ? 3 : 0),
      m_hasNuls(text.find('\0') != std::string_view::npos)
{
    if (m_text.size() > MAX_TABLE_LINES && LineAt(m_text.size() - 1) > MAX_TABLE_LINES)
    {
        Fail(m_source, ": longer than the limit of ", MAX_TABLE_LINES, " lines");
    }
}

size_t
Table::LineAt(size_t position) const
{
    size_t line = 1;
    for (size_t i = 0; i < position && line <= MAX_TABLE_LINES; ++i)
    {
        line += m_text[i] == '\n' || (m_text[i] == '\r' && m_text.substr(i + 1, 1) != "\n");
    }
    return line;
}

void
Table::SplitRow()
{
    m_rowStart = m_nextStart;
    m_cells.clear();
    // NULs mark a power cut. What precedes them on the line may end amid a number, so it goes too.
    for (size_t at = m_rowStart; m_hasNuls && at < m_text.size(); ++at)
    {
        if (m_text[at] == '\n' || m_text[at] == '\r')
        {
            break;
        }
        m_rowStart = m_text[at] == '\0' ? at + 1 : m_rowStart;
    }
    auto keep = [this](auto& context) {
        if (m_cells.size() == MAX_TABLE_COLUMNS)
        {
            Refuse("wider than the limit of ", MAX_TABLE_COLUMNS, " columns");
        }
        m_cells.push_back(Trim({_attr(context).begin(), _attr(context).size()}));
    };
    auto cellEnd = x3::lit(m_separator) | '\n' | '\r';
    auto inside = *(~x3::char_('"') | "\"\"");
    auto closing = '"' >> *x3::lit(' ') >> &(cellEnd | x3::eoi);
    auto quoted = *x3::lit(' ') >> '"' >> &(inside >> closing) >> x3::raw[inside][keep] >> closing;
    auto plain = x3::raw[*(!cellEnd >> x3::standard::char_)][keep];
    const char* first = m_text.data() + m_rowStart;
    x3::parse(first, m_text.data() + m_text.size(), (quoted | plain) % m_separator >> -x3::eol);
    m_nextStart = first - m_text.data();
}

bool
Table::Find(const std::function<bool()>& wanted)
{
    while (m_nextStart < std::min(m_text.size(), MAX_PREAMBLE_BYTES))
    {
        size_t start = m_nextStart;
        for (char separator : {'\t', ';', ','})
        {
            m_separator = separator;
            m_nextStart = start;
            SplitRow();
            m_foundStart = start;
            m_found = m_cells;
            if (Size() > 1 && wanted())
            {
                return true;
            }
        }
    }
    return false;
}

bool
Table::FindHeader(const std::function<bool(const Table&)>& isHeader,
                  const std::function<bool(const Table&, Table&)>& isData)
{
    auto dataFollows = [&] {
        Table row = *this;
        try
        {
            for (int below = 0; below < MAX_ROWS_OF_UNITS && row.Next() && !isHeader(row); ++below)
            {
                if (isData(*this, row))
                {
                    return row.Next() && isData(*this, row);
                }
            }
        }
        catch (const Error&)
        {
            // If no better header comes, reading from this one reports the fault.
        }
        return false;
    };
    std::optional<Table> last;
    int tries = 0;
    while (tries++ < MAX_FALSE_HEADERS && Find([&] { return isHeader(*this); }))
    {
        if (dataFollows())
        {
            return true;
        }
        if (!last || m_cells != last->m_cells)
        {
            last = *this;
        }
    }
    *this = last.value_or(*this);
    return last.has_value();
}

bool
Table::Next()
{
    for (m_followsBlankRow = false; m_nextStart < m_text.size(); m_followsBlankRow = true)
    {
        SplitRow();
        if (Filled() > 0)
        {
            return true;
        }
    }
    return false;
}

bool
Table::NextData(const std::function<bool()>& isData, const char* expected)
{
    std::optional<size_t> stray;
    while (Next())
    {
        if (isData())
        {
            if (stray)
            {
                RefuseAt(*stray, "a row amid the data has no ", expected);
            }
            m_inData = true;
            return true;
        }
        if (m_cells == m_found)
        {
            stray.reset(); // downloads joined end to end
            m_inData = false;
        }
        else if (m_inData && !stray && Cell(0).substr(0, 2) != "# ")
        {
            stray = m_rowStart;
        }
    }
    return false;
}

bool
Table::HeaderRecurs() const
{
    std::string_view header = m_text.substr(m_foundStart);
    // With its line end, since a longer name may begin alike.
    return m_text.find(header.substr(0, header.find_first_of("\r\n") + 1), m_rowStart) !=
           std::string_view::npos;
}

std::optional<size_t>
Table::FindColumn(const std::string& name) const
{
    const std::string words = NameWords(name);
    for (const char* unitStart : {"", "[", "("})
    {
        for (size_t column = 0; column < std::min(Size(), MAX_HEADER_COLUMNS); ++column)
        {
            std::string_view cell = Cell(column);
            if (words.empty() ? cell == name
                              : NameWords(cell.substr(0, cell.find_last_of(unitStart))) == words)
            {
                return column;
            }
        }
    }
    double number = ParseNumber(name).value_or(0);
    bool isColumn = number >= 1 && number <= Size() && number == std::floor(number);
    return isColumn ? std::optional<size_t>(number - 1) : std::nullopt;
}

std::string
Table::ListCells() const
{
    std::vector<std::string> cells;
    for (size_t column = 0; column < std::min<size_t>(Filled(), 40); ++column)
    {
        cells.push_back(Quote(Cell(column)));
    }
    return ListChoices(cells);
}

size_t
Table::Filled() const
{
    auto isFilled = [](std::string_view cell) { return !cell.empty(); };
    return m_cells.rend() - std::find_if(m_cells.rbegin(), m_cells.rend(), isFilled);
}

char
Table::FindDecimalMark() const
{
    Table rows = *this;
    rows.m_nextStart = m_foundStart;
    while (rows.Next())
    {
        for (std::string_view cell : rows.m_cells)
        {
            bool point = ParseLocalNumber(cell, '.').has_value();
            if (point != ParseLocalNumber(cell, ',').has_value())
            {
                return point ? '.' : ',';
            }
        }
    }
    return '?';
}

std::optional<double>
Table::TryNumber(size_t column)
{
    std::string_view cell = Cell(column);
    auto point = ParseNumber(cell);
    if (point && (m_separator == ',' || cell.size() < 5 || cell[cell.size() - 4] != '.'))
    {
        return point;
    }
    point = ParseLocalNumber(cell, '.');
    auto comma = ParseLocalNumber(cell, ',');
    if (!point || !comma || point == comma)
    {
        return point ? point : comma;
    }
    m_decimalMark = m_decimalMark ? m_decimalMark : FindDecimalMark();
    if (m_decimalMark == '?' && (m_separator == ';' || !ParseNumber(cell)))
    {
        Refuse(Quote(cell),
               " may hold a decimal mark or a thousands separator, and no other number tells "
               "which; save the file with decimal points, commas between cells and no grouping");
    }
    return m_decimalMark == ',' ? comma : point;
}

double
Table::Number(size_t column)
{
    if (auto number = TryNumber(column))
    {
        return *number;
    }
    std::string cell = boost::to_lower_copy(std::string(Cell(column)), std::locale::classic());
    // Old Windows C libraries print infinity as 1.#INF, and round it to 1.#J.
    if (IsOneOf(cell, {"-inf", "-infinity", "-1.#j", "-1.#inf"}))
    {
        return -HUGE_VAL;
    }
    bool spreadsheetError = cell.find('#') != std::string::npos;
    if (!spreadsheetError &&
        !IsOneOf(NameWords(cell), {"nan", "nan ind", "inf", "infinity", "na", "n a", "null"}) &&
        !IsOneOf(cell, {"", "-", "--", "---", "?", "none", "missing", "unknown", "unavailable"}))
    {
        Refuse(Quote(Cell(column)), " in column ", column + 1, " is not a number");
    }
    return NAN;
}

std::string
NameWords(std::string_view name)
{
    std::string words;
    bool apart = false;
    for (char c : name.substr(0, 200))
    {
        bool inWord = std::isalnum(c, std::locale::classic());
        if (inWord)
        {
            words += apart && !words.empty() ? " " : "";
            words += std::tolower(c, std::locale::classic());
        }
        apart = !inWord;
    }
    return words;
}

std::string
Quote(std::string_view text)
{
    constexpr size_t LONGEST = 80;
    const std::string shown = ToOneLine(std::string(text.substr(0, LONGEST)));
    return Concat('\'', shown, text.size() > LONGEST ? "...'" : "'");
}
} // namespace ns3::crn
