// SPDX-License-Identifier: GPL-2.0-only

#include "crn-positions.h"

#include "crn-table.h"

#include "ns3/crn-file.h"

#include <array>
#include <cmath>

namespace ns3::crn
{
namespace
{
constexpr uint32_t LAST_CHANNEL = 63;
constexpr double MAX_COORDINATE_M = 1e9; ///< Holds any map grid, and keeps distances finite

enum Role
{
    SU,
    FC,
    PU,
    PR,
    EVE,
    ROLES
};

struct RoleRule
{
    const char* name;
    size_t most;
    std::string_view spellings;
};

constexpr std::array<RoleRule, ROLES> ROLE_RULES{
    {{"su", 10000, "|su|secondary|secondary user|"},
     {"fc", 1, "|fc|fusion center|fusion centre|"},
     {"pu", 1000, "|pu|primary|primary user|primary transmitter|primary tx|pu tx|"},
     {"pr", 1000, "|pr|primary receiver|primary rx|pu rx|"},
     {"eve", 1, "|eve|eavesdropper|"}}};

enum Column
{
    X,
    Y,
    Z,
    ROLE,
    CHANNEL,
    COLUMNS
};

constexpr std::array<const char*, COLUMNS> COLUMN_NAMES{"x", "y", "z", "role", "channel"};
constexpr size_t ABSENT = SIZE_MAX; ///< Past any row's end, so its cells are empty
constexpr std::string_view METRES = "|m|metre|metres|meter|meters|";
constexpr std::string_view OTHER_LENGTHS =
    "|km|kilometre|kilometres|kilometer|kilometers|cm|mm|ft|feet|mi|miles|";
constexpr std::string_view ANGLES = "|lat|latitude|lon|long|lng|longitude|deg|degrees|";

using Columns = std::array<size_t, COLUMNS>;

struct Entry
{
    Vector place;
    uint32_t channel;
    size_t rowStart;
};

using Entries = std::array<std::vector<Entry>, ROLES>;

bool
IsListed(const std::string& words, std::string_view list)
{
    return list.find('|' + words + '|') != std::string_view::npos;
}

std::string
FirstWord(const std::string& words)
{
    return words.substr(0, words.find(' '));
}

std::string
LastWord(const std::string& words)
{
    return words.substr(words.rfind(' ') + 1);
}

std::optional<Column>
ColumnNamed(std::string_view name)
{
    const std::string words = NameWords(name);
    for (Column column : {X, Y, Z, ROLE, CHANNEL})
    {
        if (FirstWord(words) == COLUMN_NAMES[column] &&
            (words == COLUMN_NAMES[column] || IsListed(LastWord(words), METRES)))
        {
            return column;
        }
    }
    return std::nullopt;
}

std::optional<Role>
RoleNamed(std::string_view name)
{
    const std::string words = NameWords(name);
    for (Role role : {SU, FC, PU, PR, EVE})
    {
        if (IsListed(words, ROLE_RULES[role].spellings))
        {
            return role;
        }
    }
    return std::nullopt;
}

void
CheckUnit(const Table& table, size_t column)
{
    const std::string words = NameWords(table.Cell(column));
    if (IsListed(LastWord(words), ANGLES) ||
        (IsListed(FirstWord(words), ANGLES) && FirstWord(words) != "long"))
    {
        table.Refuse(Quote(table.Cell(column)),
                     " is in degrees; project latitude and longitude to x and y in metres");
    }
    if (IsListed(LastWord(words), OTHER_LENGTHS))
    {
        table.Refuse(Quote(table.Cell(column)), " is not in metres; convert it to metres");
    }
}

bool
IsHeader(const Table& table)
{
    for (size_t i = 0; i < table.Size(); ++i)
    {
        if (ColumnNamed(table.Cell(i)) == ROLE)
        {
            return true;
        }
    }
    return false;
}

Columns
ReadHeader(const Table& table)
{
    Columns columns;
    columns.fill(ABSENT);
    for (size_t i = 0; i < table.Size(); ++i)
    {
        CheckUnit(table, i);
        if (auto column = ColumnNamed(table.Cell(i)))
        {
            if (columns[*column] != ABSENT)
            {
                table.Refuse("two columns are named ", COLUMN_NAMES[*column]);
            }
            columns[*column] = i;
        }
    }
    for (Column column : {X, Y})
    {
        if (columns[column] == ABSENT)
        {
            table.Refuse("the header has no column ", COLUMN_NAMES[column]);
        }
    }
    return columns;
}

/// A role or a coordinate is enough, so that a mistyped node is refused and not taken for a note.
bool
IsNode(Table& table, const Columns& columns)
{
    const std::string_view role = table.Cell(columns[ROLE]);
    if (role.substr(0, 1) == "#" || table.Cell(0).substr(0, 2) == "# ")
    {
        return false;
    }
    for (Column column : {X, Y, Z})
    {
        CheckUnit(table, columns[column]); // units may have a row of their own
    }
    return RoleNamed(role) || table.TryNumber(columns[X]) || table.TryNumber(columns[Y]);
}

double
ReadCoordinate(Table& table, const Columns& columns, Column column)
{
    const std::string_view cell = table.Cell(columns[column]);
    if (column == Z && cell.empty())
    {
        return 0;
    }
    const auto metres = table.TryNumber(columns[column]);
    if (!metres || std::abs(*metres) > MAX_COORDINATE_M)
    {
        table.Refuse(COLUMN_NAMES[column],
                     " is ",
                     Quote(cell),
                     ", not a number of metres within a million km of 0");
    }
    return *metres;
}

uint32_t
ReadChannel(Table& table, size_t column, Role role)
{
    if (role != PU && role != PR)
    {
        if (!table.Cell(column).empty() && !std::isnan(table.Number(column)))
        {
            table.Refuse("only a pu or a pr has a channel; leave the cell empty");
        }
        return 0;
    }
    if (column == ABSENT)
    {
        return 0;
    }
    const auto channel = table.TryNumber(column);
    if (!channel || *channel < 0 || *channel > LAST_CHANNEL || *channel != std::floor(*channel))
    {
        table.Refuse("the channel is ",
                     Quote(table.Cell(column)),
                     ", not a whole number from 0 to ",
                     LAST_CHANNEL);
    }
    return static_cast<uint32_t>(*channel);
}

Entries
ReadEntries(Table& table)
{
    const Columns columns = ReadHeader(table);
    const size_t width = table.Size();
    Entries entries;
    while (table.NextData([&] { return IsNode(table, columns); }, "role and coordinates"))
    {
        if (table.Filled() > width)
        {
            table.Refuse("the row has more cells than the header");
        }
        const auto role = RoleNamed(table.Cell(columns[ROLE]));
        if (!role)
        {
            table.Refuse("the role is ",
                         Quote(table.Cell(columns[ROLE])),
                         ", not su, fc, pu, pr or eve");
        }
        const RoleRule& rule = ROLE_RULES[*role];
        if (entries[*role].size() == rule.most)
        {
            table.Refuse("more than ", rule.most, " of the role ", rule.name);
        }
        const Vector place{ReadCoordinate(table, columns, X),
                           ReadCoordinate(table, columns, Y),
                           ReadCoordinate(table, columns, Z)};
        entries[*role].push_back(
            {place, ReadChannel(table, columns[CHANNEL], *role), table.Position()});
    }
    return entries;
}

void
AddReceiver(const Table& table, const Entry& receiver, std::vector<Positions::Primary>& primaries)
{
    Positions::Primary* nearest = nullptr;
    double least = HUGE_VAL;
    for (auto& primary : primaries)
    {
        const double distance = CalculateDistance(primary.place, receiver.place);
        if (primary.channel == receiver.channel && distance < least)
        {
            nearest = &primary;
            least = distance;
        }
    }
    if (!nearest)
    {
        table.RefuseAt(receiver.rowStart, "this pr has no pu on its channel, ", receiver.channel);
    }
    nearest->receivers.push_back(receiver.place);
}
} // namespace

Positions
Positions::Load(const std::string& path)
{
    return Parse(ReadTextFile(path, MAX_TABLE_BYTES), path);
}

Positions
Positions::Parse(const std::string& text, const std::string& source)
{
    Table table(text, source);
    if (!table.Find([&] { return IsHeader(table); }))
    {
        Fail(source, ": no header names the columns role, x and y");
    }
    const Entries entries = ReadEntries(table);
    for (Role role : {SU, FC})
    {
        if (entries[role].empty())
        {
            Fail(source, ": no row has the role ", ROLE_RULES[role].name);
        }
    }
    Positions positions;
    positions.fusionCenter = entries[FC].front().place;
    if (!entries[EVE].empty())
    {
        positions.eavesdropper = entries[EVE].front().place;
    }
    for (const Entry& su : entries[SU])
    {
        positions.sus.push_back(su.place);
    }
    for (const Entry& transmitter : entries[PU])
    {
        positions.primaries.push_back({transmitter.place, transmitter.channel, {}});
    }
    for (const Entry& receiver : entries[PR])
    {
        AddReceiver(table, receiver, positions.primaries);
    }
    return positions;
}
} // namespace ns3::crn
