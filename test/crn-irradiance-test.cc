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
Read(const std::string& text, const std::string& column = "", DateOrder order = DATE_ORDER_AUTO)
{
    return IrradianceSeries::Parse(text, "sun.csv", column, order);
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
Layouts(Case& t)
{
    for (const char* text : {
             "time,irradiance\n10:00,1000.5\n11:00,-2\n12:00,30",
             "\xef\xbb\xbfTIME,Irradiance\r\n10:00,1000.5\r\n11:00,-2\r\n12:00,30\r\n",
             "time,irradiance\r10:00,1000.5\r\r11:00,\u22122\r12:00,3e1\r",
             "time;irradiance\n10:00;1.000,5\n11:00;-2\n12:00;30\n;\n",
             "time\tirradiance\n10:00\t1 000,5\n11:00\t-2\n12:00\t+30\n",
             "\"time\", \"ghi\",note\n10:00,\"1,000.5\",\"\"\"b\"\",\nc\"\n11:00,-2,\"\n12:00,30",
             "Time series, GHI\n\ntime,wind,GHI\n10:00,9,1000.5\n11:00,9,-2\n12:00,9,30",
             "sep=;\nGHI;Time\nkW/m2;\n1,0005;10:00\n-0,002;11:00\n0,03;12:00\n1,0305;Total\n",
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
    Expect(t, "time;ghi\n10:00;1.200\n11:00;0.5\n", 2, 3600, 0, 1.7);
}

void
Dates(Case& t)
{
    for (const auto& [first, second] : Examples{{"2024-02-13 23:00", "2024-02-14 00:00:00.000"},
                                                {"2024-02-13T23:00Z", "2024-02-14T01:00+01:00"},
                                                {"2024/2/13 23:00", "2024/2/14 0:00"},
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
    for (const char* text : {"Year,Month,Day,Hour,Minute,GHI\n2024,3,1,9,59,1\n2024,3,1,10,0,1",
                             ",Year,DOY,MST,Global\n0,2024,61,959,1,7\n0,2024,61,1000,1,7",
                             "DATE (MM/DD/YYYY),PST,Global\n3/1/2024,9:59,1\n3/1/2024,10:00,1",
                             "Date (DD/MM/YYYY),Time,GHI\n1/3/2024,9:59,1\n1/3/2024,10:00,1"})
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
    t.Equal(Read(open, "", DAY_FIRST).stepSeconds, 86400, "day first");
    t.Equal(Read(open, "", MONTH_FIRST).stepSeconds, 31 * 86400, "month first");
    Expect(t, "time,ghi\n01/02/2024 23:00,1\n02/02/2024 00:00,1", 2, 3600, 0, 2);
    Expect(t, "time,ghi\n02/01/2024 23:00,1\n02/02/2024 00:00,1", 2, 3600, 0, 2);
    auto oneDay = Read("time,ghi\n01/02/2024 10:00,1\n01/02/2024 11:00,1");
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
    Expect(t, "time,ghi\n20180131:2200,1\n20180131:2300,1\n20190131:2300,1", 3, 3600, 8759, 3);
}

void
MissingValues(Case& t)
{
    for (const char* none : {"", "-999", "-7999.0", "9999", "NaN", "n/a", "#DIV/0!", "inf", "-inf"})
    {
        Expect(t, Concat("time,ghi\n10:00,5\n11:00,", none, "\n12:00,7"), 3, 3600, 1, 12);
    }
    Expect(t, "time,ghi\n10:00,5\n11:00,500\n15:00,7\n16:00,0", 4, 3600, 3, 512);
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
    t.Equal(Read(two, "roof").values[0], 2, "a column named without its unit");
    t.True(!Read(two, "roof").isPower && Read(two, "Panel (W)").isPower, "W is power");
    t.Refuses([&] { Read(two, "DNI"); },
              "no column 'DNI'; give ns3::crn::MeasuredHarvest::Column one of 'time', 'GHI");
    t.Equal(Read("time,Global A,Global B\n0,1,2\n1,1,2").rivalColumns, 1, "a choice is reported");
}

void
Refusals(Case& t)
{
    for (const auto& example : Examples{
             {"0,1\n1,2\n", "sun.csv: no header row"},
             {"Month,Hour,GHI\n1,1,1\n1,2,1\n", "sun.csv:1: no column of time"},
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
             {"time,ALLSKY_SFC_SW_DWN\n10:00,2.5\n11:00,3\n", "means or totals"},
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
               {"refusals name the line and cause", Refusals},
               {"random series survive respelling", RandomSeriesSurviveRespelling}});
} // namespace
} // namespace ns3::crn::test
