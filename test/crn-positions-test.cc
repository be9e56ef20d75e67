// SPDX-License-Identifier: GPL-2.0-only

#include "../model/readers/crn-positions.h"
#include "crn-test.h"

#include "ns3/crn-file.h"
#include "ns3/crn-settings.h"

namespace ns3::crn::test
{
namespace
{
constexpr const char* CELL = "role,x,y,z,channel\nfc,0,0\nsu,1,2\n";

Positions
Read(const std::string& text)
{
    return Positions::Parse(text, "p.csv");
}

std::string
Describe(const std::vector<Vector>& places)
{
    std::string text;
    for (const Vector& place : places)
    {
        text += Concat('(', place.x, ' ', place.y, ' ', place.z, ')');
    }
    return text;
}

std::string
Describe(const Positions& positions)
{
    std::string text = Describe(positions.sus) + " fc" + Describe({positions.fusionCenter});
    if (positions.eavesdropper)
    {
        text += " eve" + Describe({*positions.eavesdropper});
    }
    for (const auto& primary : positions.primaries)
    {
        text += Concat(" pu", primary.channel, Describe({primary.place}));
        text += Describe(primary.receivers);
    }
    return text;
}

void
Layouts(Case& t)
{
    for (const char* text :
         {"role,x,y\nsu,1.5,-2\nfc,3,4\nsu,5,6\npu,7,8",
          "\xef\xbb\xbfY (m);Name;ROLE;X_m\r\n-2;a;SU;1,5\r\n4;b;FC;3\r\n6;;SU;5\r\n8;;PU;7\r\n",
          "Site, 5 km\n\nrole,x,y\n,m,m\nsu,1.5,-2\n# su,9,9\nfc,3,4\nsu,5,6\npu,7,8\nEnd\n",
          "role\tx\ty\tchannel\nSecondary user\t1.5\t-2\tNA\nfusion_centre\t3\t4\n"
          "\"secondary\"\t5\t6\nPrimary transmitter\t7\t8\t0.0\n"})
    {
        t.Equal(Describe(Read(text)), "(1.5 -2 0)(5 6 0) fc(3 4 0) pu0(7 8 0)", text);
    }
    const std::string path = t.TempPath("positions.csv");
    WriteFile(path, Concat(CELL, "eavesdropper,3,4,5\n"));
    t.Equal(Describe(Positions::Load(path)), "(1 2 0) fc(0 0 0) eve(3 4 5)", "from a file");
}

void
ReceiversJoinTheNearest(Case& t)
{
    const char* rows = "pr,9,0,0,1\npu,0,0,0,1\npu,9,0,0,0\npu,10,0,0,1\npu,9,0,50,1\npr,4,0,0,1\n";
    t.Equal(Describe(Read(Concat(CELL, rows))),
            "(1 2 0) fc(0 0 0) pu1(0 0 0)(4 0 0) pu0(9 0 0) pu1(10 0 0)(9 0 0) pu1(9 0 50)",
            "of their channel, in three dimensions, wherever it is listed");
}

void
Refusals(Case& t)
{
    using Cases = std::vector<std::pair<const char*, const char*>>;
    for (const auto& file :
         Cases{{"su,1,2\n", "p.csv: no header"},
               {"role,x\n", "p.csv:1: the header has no column y"},
               {"role,x,y,X\n", "p.csv:1: two columns are named x"},
               {"role,Latitude,Longitude\n", "p.csv:1: 'Latitude' is in degrees"},
               {"role,x,y,z_km\n", "p.csv:1: 'z_km' is not in metres"},
               {"role,x,y\n,km,km\n", "p.csv:2: 'km' is not in metres"},
               {"role,x,y\nsu,1,5,2,5\n", "p.csv:2: the row has more cells"},
               {"role,x,y\nfc,0,0\n", "p.csv: no row has the role su"},
               {"role,x,y\nsu,0,0\n", "p.csv: no row has the role fc"}})
    {
        t.Refuses([&] { Read(file.first); }, file.second);
    }
    for (const auto& row : Cases{{"sv,1,1", "the role is 'sv'"},
                                 {"su,1", "y is ''"},
                                 {"su,nan,1", "x is 'nan'"},
                                 {"su,1,1,1e300", "z is '1e300'"},
                                 {"su,1,1,,0", "only a pu or a pr has a channel"},
                                 {"pu,1,1", "the channel is ''"},
                                 {"pu,1,1,,-1", "the channel is '-1'"},
                                 {"pu,1,1,,0.5", "the channel is '0.5'"},
                                 {"pr,1,1,,2\npu,1,1,,0", "this pr has no pu on its channel, 2"}})
    {
        t.Refuses([&] { Read(Concat(CELL, row.first)); }, Concat("p.csv:4: ", row.second));
    }
}

void
Limits(Case& t)
{
    const std::vector<std::pair<std::string, uint32_t>> limits{{"su", Settings::MAX_SUS},
                                                               {"fc", 1},
                                                               {"pu", 1000},
                                                               {"pr", 1000},
                                                               {"eve", 1}};
    std::string full = "role,x,y\n";
    for (const auto& [role, most] : limits)
    {
        for (uint32_t i = 0; i < most; ++i)
        {
            full += role + ",1,2\n";
        }
    }
    t.Equal(Read(full).sus.size(), Settings::MAX_SUS, "every role at its limit");
    for (const auto& limit : limits)
    {
        t.Refuses([&] { Read(full + limit.first + ",1,2\n"); },
                  Concat("more than ", limit.second, " of the role ", limit.first));
    }
    auto onChannel = [](uint32_t channel) { return Read(Concat(CELL, "pu,1,1,,", channel)); };
    const uint32_t last = Settings::MAX_CHANNELS - 1;
    t.Equal(onChannel(last).primaries.at(0).channel, last, "a network's last channel");
    t.Refuses([&] { onChannel(last + 1); }, "from 0 to 63");
}

Suite g_suite("crn-positions",
              {{"layouts give one result", Layouts},
               {"receivers join the nearest transmitter", ReceiversJoinTheNearest},
               {"refusals name the line and cause", Refusals},
               {"limits are a network's", Limits}});
} // namespace
} // namespace ns3::crn::test
