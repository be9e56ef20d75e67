// SPDX-License-Identifier: GPL-2.0-only

#include "../model/readers/crn-irradiance.h"
#include "crn-test.h"

#include "ns3/crn-number.h"
#include "ns3/crn-random-stream.h"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>

namespace ns3::crn::test
{
namespace
{
using Examples = std::vector<std::pair<std::string, std::string>>;

IrradianceSeries
Read(const std::string& text, const SolarLayout& layout = {})
{
    return IrradianceSeries::Parse(text, "sun.csv", layout);
}

template <typename Value>
SolarLayout
With(Value SolarLayout::*setting, const std::common_type_t<Value>& value)
{
    SolarLayout layout;
    layout.*setting = value;
    return layout;
}

void
Expect(Case& t, const std::string& text, double rows, double step, double missing, double wattHours)
{
    IrradianceSeries series = Read(text);
    t.Equal(series.rows, rows, "rows of " + text);
    t.Equal(series.stepSeconds, step, "step of " + text);
    t.Equal(series.missing, missing, "missing in " + text);
    t.Near(series.energies.back() / 3600, wattHours, 1e-9 * wattHours, "energy of " + text);
}

void
ExpectSaid(Case& t, const std::string& text, const std::string& words)
{
    const std::string said = Read(text).Describe();
    t.True(said.find(words) != std::string::npos, words + " in " + said);
}

/// Rows of 10 W/m^2.
std::string
MakeRows(const std::string& from, int count, double step)
{
    const double first =
        Calendar{Calendar::DATED}.ToSeconds(ParseTimestamp(from).value_or(Timestamp())).value_or(0);
    std::string text;
    for (int row = 0; row < count; ++row)
    {
        text += FormatTimestamp(first + row * step) + ",10\n";
    }
    return text;
}

void
Layouts(Case& t)
{
    for (const char* text : {
             "time,irradiance\n10:00,1000.5\n11:00,-2\n12:00,30",
             "\xef\xbb\xbfTIME,Irradiance\r\n10:00,1000.5\r\n11:00,-2\r\n12:00,30\r\n",
             "time,irradiance\r10:00,1000.5\r\r11:00,\u22122\r12:00,3e1\r",
             "time;irradiance\n10:00;1.000,5\n11:00;-2\n12:00;30\n;\n",
             "time\tirradiance\n10:00\t1 000,5\n11:00\t-2\n12:00\t+30\n",
             "\"time\", \"ghi\",note\n10:00,\"1,000.5\",\"\"\"b\"\",\nc\"\n11:00,-2,\"\n12:00,30,",
             "Time series, GHI\n\ntime,wind,GHI\n10:00,9,1000.5\n11:00,9,-2\n12:00,9,30",
             "sep=;\nGHI;Time\nkW/m2;\n1,0005;10:00\n-0,002;11:00\n0,03;12:00\n1,0305;Total\n",
             ",ghi\n,-\n10:00,1000.5\n11:00,-2\n12:00,30\n",
             "time,ghi\n12:00,30\n11:00,-2\n10:00,1000.5\n",
             "time,ghi\n10:00,1000.5\n11:00,-2\nA second download\ntime,ghi\n12:00,30\n",
             "time,Clearsky GHI,GHI source,GHI\n10:00,9,9,1000.5\n11:00,9,9,-2\n12:00,9,9,30\n",
             "time,Gb(i),Gd(i),Gr(i),P\n10:00,900,100,0.5,7\n11:00,0,0,0,7\n12:00,0,30,0,7\n",
             "time,power (mW)\n10:00,1000500\n11:00,0\n12:00,30000\n",
         })
    {
        Expect(t, text, 3, 3600, 0, 1030.5);
    }
    Expect(t, "time;ghi\n10:00;1.200\n11:00;0,5\n", 2, 3600, 0, 1200.5);
    Expect(t, "time;ghi\n10:00;6.200\n11:00;0.5\n", 2, 3600, 0, 6.7);
}

void
Dates(Case& t)
{
    for (const auto& [first, second] : Examples{{"2024-02-13 23:00", "2024-02-14 00:00:00.000"},
                                                {"2024-02-13T23:00Z", "2024-02-14T01:00+01:00"},
                                                {"2024/2/13 23:00", "2024/2/14 0:00"},
                                                {"2024-02-13 23:00 GMT", "2024-02-14 01:00 BST"},
                                                {"2024-02-13 23:00 GMT", "2024-02-13 22:00 UTC-02"},
                                                {"20240213:2300", "20240214:0000"},
                                                {"2024021323", "2024021400"},
                                                {"2/13/2024 11:00 PM", "2/14/2024 12:00 AM"},
                                                {"13/02/24 23:00", "14/02/24"},
                                                {"13.02.2024 23:00", "14.02.2024 00:00"},
                                                {"13-Feb-24 23:00", "\"February 14, 2024\""},
                                                {"1707865200", "1707868800"},
                                                {"1707865200000", "1707868800000"}})
    {
        auto series = Read(Concat("time,ghi\n", first, ",1\n", second, ",1\n"));
        t.Equal(series.originSeconds, 1707865200, first);
        t.Equal(series.stepSeconds, 3600, second);
    }
    for (const char* text : {"Year,Month,Day,Hour,Minute,GHI\n2024,3,1,9,59,1\n2024,3,1,10,0,9",
                             ",Year,DOY,MST,Global\n0,2024,61,959,1,7\n0,2024,61,1000,9,7",
                             "DATE (MM/DD/YYYY),PST,Global\n3/1/2024,9:59,1\n3/1/2024,10:00,9",
                             "Date (DD/MM/YYYY),Time,GHI\n1/3/2024,9:59,1\n1/3/2024,10:00,9"})
    {
        t.Equal(FormatTimestamp(Read(text).originSeconds), "2024-03-01 09:59:00", text);
        t.Equal(Read(text).stepSeconds, 60, text);
    }
    Expect(t, "time (days),ghi\n45335.4166666667,1\n45335.4583333333,1", 2, 3600, 0, 2);
    Expect(t, "time_min,ghi\n0,1\n60,1", 2, 3600, 0, 2);
    Expect(t, "time,ghi\n23:00,1\n00:00,1", 2, 3600, 0, 2);
}

void
DateOrders(Case& t)
{
    const char* open = "date,ghi (W/m2)\n01/02/2024,1\n02/02/2024,1\n";
    t.Refuses([&] { Read(open); }, "sun.csv:2: 1/2/2024 may have the day or the month first");
    t.Equal(Read(open, With(&SolarLayout::order, DAY_FIRST)).stepSeconds, 86400, "day first");
    t.Equal(Read(open, With(&SolarLayout::order, MONTH_FIRST)).stepSeconds,
            31 * 86400,
            "month first");
    Expect(t, "time,ghi\n01/02/2024 23:00,1\n02/02/2024 00:00,1", 2, 3600, 0, 2);
    Expect(t, "time,ghi\n02/01/2024 23:00,1\n02/02/2024 00:00,1", 2, 3600, 0, 2);
    auto oneDay = Read("time,ghi\n01/02/2024 10:00,1\n01/02/2024 11:00,9");
    t.True(oneDay.calendar.kind == Calendar::UNDATED, "one day is read, but claims no date");
}

void
TypicalYears(Case& t)
{
    auto series = Read("Date (MM/DD/YYYY),Time (HH:MM),GHI\n02/28/1996,23:00,1\n"
                       "02/28/1996,24:00,2\n03/01/1990,01:00,4\n03/01/1990,02:00,8\n");
    t.Equal(series.Duration(), 4 * 3600, "no leap day and no gap");
    t.Equal(series.values[series.StepAt(series.Locate("2030-03-01"))],
            4,
            "hours end at their time");
    Expect(t, "time,ghi\n20180131:2300,1\n20190201:0000,1\n20190201:0100,1", 3, 3600, 0, 3);
    Expect(t, "time,ghi\n20180131:2200,1\n20180131:2300,1\n20190131:2300,9", 3, 3600, 8759, 11);
}

void
MissingValues(Case& t)
{
    for (const char* none : {"", "-999", "-7999.0", "9999", "NaN", "n/a", "#DIV/0!", "inf", "-inf"})
    {
        Expect(t, Concat("time,ghi\n10:00,5\n11:00,", none, "\n12:00,7"), 3, 3600, 1, 12);
    }
    Expect(t, "time,ghi\n10:00,5\n11:00,500\n15:00,7\n16:00,0", 4, 3600, 3, 512);
    ExpectSaid(t, "time,ghi\n?,5\n11:00,6\n12:00,7\nSum,18", "left out for lack of a time: 2");
    Expect(t, "time,ghi\n0,36\n100,36\n205,36\n300,36", 4, 100, 0, 4);
}

void
Units(Case& t)
{
    Expect(t, "time,irradiance\nmin,W/m2\n0,60\n1,120\n", 2, 60, 0, 3);
    Expect(t, "time (us),irradiance\n0,60\n60000000,120\n", 2, 60, 0, 3);
    Expect(t, "time (\u00b5s),irradiance\n0,60\n60000000,120\n", 2, 60, 0, 3);
    for (std::string name : {"power (nW)", "power (dBm)", "power_nW", "power (horses)"})
    {
        t.Refuses([&] { Read("time," + name + "\n0,1\n1,2\n"); }, "unknown unit");
    }
    auto daily = [](const char* unit) {
        return Concat("-BEGIN HEADER-\nALLSKY_SFC_SW_DWN  All Sky Irradiance (",
                      unit,
                      ") \n-END HEADER-\nYEAR,DOY,ALLSKY_SFC_SW_DWN\n2024,1,3.6\n2024,2,-999\n");
    };
    Expect(t, daily("kW-hr/m^2/day"), 2, 86400, 1, 3600);
    Expect(t, daily("MJ/m^2/day"), 2, 86400, 1, 1000);
    Expect(t, daily("MJ/hr"), 2, 86400, 1, 24000);
    Expect(t, daily("W m-2"), 2, 86400, 1, 86.4);
    Expect(t, "time,ghi (Wh/m\u00b2)\n10:00,5\n10:30,5", 2, 1800, 0, 10);
    Expect(t, "time,ghi [mW/cm2]\n10:00,5\n11:00,5", 2, 3600, 0, 100);
    const char* two = "time,GHI [W/m^2],Roof [W/m^2],Panel (W)\n0,1,2,3\n1,1,2,3";
    t.Equal(Read(two, {"roof"}).values[0], 2, "a column named without its unit");
    t.True(!Read(two, {"roof"}).isPower && Read(two, {"Panel (W)"}).isPower, "W is power");
    t.Refuses([&] { Read(two, {"DNI"}); },
              "no column 'DNI'; give ns3::crn::MeasuredHarvest::Column one of 'time', 'GHI");
    ExpectSaid(t, "time,Global A,Global B\n0,1,2\n1,1,2", "the first of 2 columns alike");
}

void
UnitsAreStatedNotGuessed(Case& t)
{
    // What 0.002 of the unit is in W or W/m^2, where a row lasts 10 s.
    for (const auto& [unit, value] : {std::pair<std::string, double>{"mJ", 2e-7},
                                      {"MJ", 200},
                                      {"mW", 2e-6},
                                      {"MW", 2000},
                                      {"mWh", 7.2e-4},
                                      {"mJ/m2", 2e-7},
                                      {"mj/m2", 200},
                                      {"MW/CM2", 0.02},
                                      {"J/cm\u00b2", 2},
                                      {"microW/cm^2", 2e-5},
                                      {"kilowatts per square metre", 2}})
    {
        const std::string rows = "\n0,0.002\n10,0\n";
        t.Near(Read(Concat("t,cell (", unit, ")", rows), {"cell"}).values[0],
               value,
               1e-9 * value,
               unit);
        t.Near(Read("t,ghi (lux)" + rows, With(&SolarLayout::unit, unit)).values[0],
               value,
               1e-9 * value,
               unit);
    }
    for (std::string name :
         {"dc_output", "illuminance", "irradiance_lux", "power_mw", "global illum", "irradiation"})
    {
        t.Refuses([&] { Read("t," + name + "\n0,70\n10,80\n", {name}); }, "MeasuredHarvest::Unit");
    }
    t.Refuses([&] { Read("t,ghi\n0,7\n1,7", With(&SolarLayout::unit, "2 W")); }, "unknown unit");
    t.Refuses([&] { Read("time,ghi\n12:00,0.9\n13:00,1.1"); }, "too dim for daylight");
    ExpectSaid(t, "time,ghi\n02:00,0.9\n03:00,1.1", "W/m^2 (assumed");
    Expect(t,
           "time,ghi (Wh/m2)\n2021-01-01,31\n2021-02-01,28\n2021-03-01,5\n2021-04-01,5",
           4,
           31 * 86400,
           0,
           69);
}

void
TimesAreFoundByWhatTheyHold(Case& t)
{
    for (const char* text :
         {",ghi\n2022-07-15 09:00+02:00,8\n2022-07-15 09:20+02:00,7",
          "n,ghi,logged\n1,8,2022-07-15 09:00 AEST\n2,7,2022-07-15 09:20 AEST",
          "Tag,Uhr,ghi\n15.07.2022,09:00,8\n15.07.2022,09:20,7",
          "built,Zeit,ghi\n2001-01-01,202207150900,8\n2001-01-01,202207150920,7",
          "rise,Data,Time,ghi\n5:01,2022-07-15 0:00,9:00,8\n5:01,2022-07-15 0:00,9:20,7",
          "span;ghi\n2022-07-15T09:00/2022-07-15T09:20;8\n2022-07-15T09:20/2022-07-15T09:40;7"})
    {
        t.Equal(FormatTimestamp(Read(text).originSeconds), "2022-07-15 09:00:00", text);
        Expect(t, text, 2, 1200, 0, 5);
    }
    for (const char* text : {"Month,Day,Hour,Minute,ghi\n7,15,9,2.5,8\n7,15,9,7.5,7",
                             "when,ghi\nJul 15 09:02:30,8\nJul 15 09:07:30,7",
                             "when,ghi\n07/15  09:02:30,8\n07/15  09:07:30,7"})
    {
        ExpectSaid(t, text, "every 300 s from 07-15 09:02:30 of a typical year");
    }
    for (const char* text :
         {"time,up,ghi (W/m2)\n2022-07-15,2022-07-15T05:01,8\n2022-07-16,2022-07-16T05:02,7",
          "Year,DOY,up,ghi (W/m2)\n2022,196,5:01,8\n2022,197,5:02,7"})
    {
        ExpectSaid(t, text, "every 86400 s from 2022-07-15 00:00:00");
    }
    const char* two =
        "a,b,n,ghi\n2022-07-15 09:00,2022-07-15 14:00,0,8\n2022-07-15 10:00,2022-07-15 15:00,4,7";
    auto by = [](const char* text, const char* time) {
        return Read(text, With(&SolarLayout::time, time));
    };
    t.Equal(by(two, "b").originSeconds - Read(two).originSeconds, 5 * 3600, "by name");
    t.Equal(by(two, "3").stepSeconds, 4, "by number");
    t.Refuses([&] { by(two, "a,b"); }, "no time in 'a,b'");
    const char* parts = "Std,Tag,Monat,Jahr,ghi\n9,15,7,2022,8\n10,15,7,2022,7";
    t.Refuses([&] { Read(parts); }, "give ns3::crn::MeasuredHarvest::Time");
    t.Equal(by(parts, "Jahr,Monat,Tag,Std").originSeconds, Read(two).originSeconds, "parts");
}

void
StampsMarkAMomentOfTheStep(Case& t)
{
    const std::string rows = '\n' + MakeRows("2021-05-04 12:00", 3, 600);
    for (const auto& [header, from] :
         Examples{{"time,ghi", "12:00"},
                  {"period_end,ghi", "11:50"},
                  {"PeriodStart,ghi", "12:00"},
                  {"Averaging Method: End of Period\ntime,ghi", "11:50"},
                  {"time,global_tilted_irradiance (W/m2)", "11:50"},
                  {"time,shortwave_radiation_instant (W/m2)", "11:55"},
                  {"Source,Time Zone\nNSRDB,5.5\ntime,ghi", "11:55"}})
    {
        ExpectSaid(t, header + rows, "from 2021-05-04 " + from);
        t.Equal(Read(header + rows, With(&SolarLayout::stamp, STAMP_END)).Locate("12:00"),
                600,
                header);
    }
    ExpectSaid(t, "time,ghi" + rows, "start of each step (assumed");
    ExpectSaid(t, "Source,Time Zone\nNSRDB,5.5\ntime,ghi" + rows, "is read in UTC+05:30");
    ExpectSaid(t, "time (PST),ghi" + rows, "is read in PST");
    auto uneven = Read("t_end,ghi\n0:10,6\n0:20,7\n0:32,8\n0:42,9");
    t.Equal(uneven.edges[3] - uneven.edges[2], 720, "a value holds since the row before");
    auto west = Read("time,ghi\n2021-05-04 12:00-07:00,9\n2021-05-04 13:00-07:00,9");
    t.Equal(west.Locate("13:00-07:00"), 3600, "the file's zone");
    t.Refuses([&] { west.Locate("13:00Z"); }, "UTC-07:00");
}

void
SummerTimeAndJoinedFiles(Case& t)
{
    const std::string top = "time,ghi\n";
    // New York's clocks went back at 02:00 on 7 November 2021, and on at 02:00 on 13 March.
    const std::string autumn =
        MakeRows("2021-11-07 00:00", 8, 900) + MakeRows("2021-11-07 01:00", 126 * 96 + 4, 900);
    const std::string spring = MakeRows("2022-03-13 03:00", 4, 900);
    Expect(t, top + autumn + spring, 12112, 900, 0, 12112 * 2.5);
    Expect(t, top + spring + MakeRows("2022-03-13 04:00", 4, 900), 8, 900, 0, 20);
    t.Refuses(
        [&] {
            Read(top + MakeRows("2021-11-09 00:00", 8, 900) + MakeRows("2021-11-09 01:00", 8, 900));
        },
        "sun.csv:10: the time is out of order");
    Expect(t, top + "2021-10-31 02:30 CEST,8\n2021-10-31 02:00 CET,8", 2, 1800, 0, 8);
    t.Refuses([&] { Read(top + "2021-10-31 02:30 CET,8\n2021-10-31 03:00 PST,8"); },
              "zone changes");

    const std::string january = MakeRows("2023-01-01", 31 * 24, 3600);
    const std::string february =
        boost::replace_all_copy(MakeRows("2023-02-01", 28 * 24, 3600), ",10", ",20");
    auto joined = Read(top + MakeRows("2023-03-01", 48, 3600) + top + january + february);
    t.Equal(joined.missing, 0, "no gap");
    t.Equal(joined.EnergyUntil(32 * 86400) / 3600,
            (31 * 10 + 20) * 24,
            "values follow their times");
    t.Refuses([&] { Read(top + january + MakeRows("2023-01-20", 48, 3600)); }, "repeats");
    t.Refuses([&] { Read(top + january + MakeRows("2023-01-20 00:07", 48, 3600)); },
              "out of order");

    Expect(t, top + january + "\nDaily\nday,date,rain\n1,2023-01-01,4\n", 744, 3600, 0, 7440);
    ExpectSaid(t,
               top + january + ",\ndate,rain\n2023-01-01,4\n",
               "a second table below is not read");
    t.Refuses([&] { Read(top + january + "\ndate,ghi\n" + february); }, "amid the data");
    t.Refuses([&] { Read(top + january + "ERROR,sensor\n" + february); }, "amid the data");
}

void
EnergyPlusWeather(Case& t)
{
    std::string text = "LOCATION,Here,-,-,-,1,2,3,4,5\nDATA PERIODS,1,1,Data,Friday,6/30,7/1\n";
    for (const char* row : {"1999,6,30,23,0,?,1,2,3,4,5,6,7,40,9",
                            "1999,6,30,24,0,?,1,2,3,4,5,6,7,9999,9",
                            "1984,7,1,1,0,?,1,2,3,4,5,6,7,15,9"})
    {
        text += Concat(row, ",0,0,0,0\n");
    }
    Expect(t, text, 3, 3600, 1, 55);
    ExpectSaid(t, text, "from 06-30 22:00:00 of a typical year");
    t.Equal(Read(text, {"DNI"}).values[0], 9, "another column");
    t.Refuses([&] { Read(boost::replace_all_copy(text, "PERIODS,1,1", "PERIODS,1,4")); },
              "one row an hour");
}

void
Refusals(Case& t)
{
    for (const auto& example : Examples{
             {"0,1\n1,2\n", "sun.csv: found no column of time or of sunshine"},
             {"Month,Hour,GHI\n1,1,1\n1,2,1\n", "sun.csv:1: no column of time"},
             {"Site,GHI log\nwhen,wind\n10:00,9\n11:00,9\n", "sun.csv:2: no column of irradiance"},
             {"time,ghi\n0,1\n", "sun.csv:1: fewer than two rows"},
             {"time,ghi\n0,\n1,-999\n", "no value in 'ghi'"},
             {"time,ghi\r\n0,1\r\n1,about 2\r\n", "sun.csv:3: 'about 2' in column 2 is not"},
             {"time,ghi\n0,1\n1,1\noops,1\n3,1\n", "sun.csv:4: a row amid the data has no time"},
             {"time,ghi\n0,1\n1,1\n1,1\n", "sun.csv:4: the time repeats"},
             {"time,ghi\n0,1\n2,1\n1,1\n", "sun.csv:4: the time is out of order"},
             {"time,ghi\n0,1,5\n1,2,5\n", "sun.csv:2: more cells than the header"},
             {"time;ghi\n0;1,200\n1;900\n", "sun.csv:2: '1,200' may hold a decimal mark or"},
             {"time,ghi\n2023-02-28,1\n2023-02-29,1\n", "sun.csv:3: year 2023 has no day 29"},
             {"time,ghi\n10:00,1\n10:61,1\n", "sun.csv:3: '10:61' is not a time"},
             {"time,ghi\n45335.25,1\n45335.5,1\n", "seconds or a spreadsheet's days"},
             {"date,ghi\n2024-01-01,5\n2024-01-02,5\n", "means or totals"},
             {"time,ALLSKY_SFC_SW_DWN\n10:00,2.5\n11:00,3\n", "too dim for daylight"},
             {"time,ghi (lux)\n0,1\n1,1\n", "unknown unit"},
             {"time,ghi (W/ft2)\n0,1\n1,1\n", "unknown unit"},
             {"time,ghi\n0,1\n1,50000\n", "sun.csv:3: 50000 W/m^2 is over the limit"},
             {std::string(MAX_TABLE_LINES + 1, '\n'), "limit of 8000000 lines"}})
    {
        t.Refuses([&] { Read(example.first); }, example.second);
    }
}

void
RandomSeriesSurviveRespelling(Case& t)
{
    RandomStream random;
    random.SetStream(1);
    for (int trial = 0; trial < 10; ++trial)
    {
        double step = 1 + random.Below(7200);
        double origin = random.Below(2000000000);
        std::string text = "time,ghi\n";
        double wattHours = 0;
        for (int row = 0; row < 50; ++row)
        {
            double value = random.Below(120000) / 100.0;
            text += FormatTimestamp(origin + row * step) + ',' + FormatNumber(value) + '\n';
            wattHours += value * step / 3600;
        }
        Expect(t, text, 50, step, 0, wattHours);
        boost::replace_all(text, ",", ";");
        boost::replace_all(text, ".", ",");
        Expect(t, text, 50, step, 0, wattHours);
        t.Equal(Read(text).originSeconds, origin, "origin");
    }
}

Suite g_suite("crn-irradiance",
              {{"layouts give one result", Layouts},
               {"dates in other spellings", Dates},
               {"day or month first", DateOrders},
               {"typical years are continuous", TypicalYears},
               {"missing values and gaps are dark", MissingValues},
               {"units and columns", Units},
               {"units are stated, not guessed", UnitsAreStatedNotGuessed},
               {"times are found by what they hold", TimesAreFoundByWhatTheyHold},
               {"stamps mark a moment of the step", StampsMarkAMomentOfTheStep},
               {"summer time and joined files", SummerTimeAndJoinedFiles},
               {"EnergyPlus weather", EnergyPlusWeather},
               {"refusals name the line and cause", Refusals},
               {"random series survive respelling", RandomSeriesSurviveRespelling}});
} // namespace
} // namespace ns3::crn::test
