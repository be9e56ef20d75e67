// SPDX-License-Identifier: GPL-2.0-only

#include "../examples/train/crn-log-training.h"
#include "crn-test.h"

#include "ns3/crn-random-stream.h"

#include <algorithm>

namespace ns3::crn::test
{
namespace
{
SensingLog
Read(const std::string& text, uint32_t bits = 0)
{
    return LogFile::Parse(text, "log.csv", {"", {}, bits}).log;
}

void
Layouts(Case& t)
{
    for (const char* text : {"slot,su1,su2,busy\n0,1,,1\n1,0,1,0\n",
                             "State,Ohio\n\nBusy;SU 10;note;SU 9\r\n1;NaN;x;1.0\r\n0;1;y;0,0\r\n",
                             ",roof,yard,label\n0,True,,True\n1,False,True,False\n",
                             "s1\ts2\tbusy\n1\t\tbusy\ns1\ts2\tbusy\n0\t1\tidle\nEnd of log\n"})
    {
        SensingLog log = Read(text);
        t.True(log.reports == std::vector<int16_t>{1, -1, 0, 1}, text);
        t.True(log.busy == std::vector<uint8_t>{1, 0} && log.sensors == 2 && log.bits == 1, text);
    }
    t.Equal(Read("su1,busy\n4,1\n").bits, 3, "the fewest bits");
    t.Equal(Read("su1,busy\n1,1\n", 4).bits, 4, "the bits asked for");
}

void
Refusals(Case& t)
{
    t.Refuses([] { Read("su1,su2\n1,1\n"); }, "give --truth=NAME");
    t.Refuses([] { Read("slot,busy\n1,1\n"); }, "columns of reports");
    t.Refuses([] { Read("su1,su1,busy\n1,1,1\n"); }, "two columns are for sensor 1");
    t.Refuses([] { Read("su1,busy\n"); }, "no rows");
    t.Refuses([] { Read("su1,busy\n1,\n1,1\n"); }, "log.csv:2: the truth is ''");
    t.Refuses([] { Read("su1,busy\n1,2\n"); }, "log.csv:2: the truth is '2'");
    t.Refuses([] { Read("su1,busy\n1,1\n0.5,1\n"); }, "log.csv:3: column 1 holds no report");
    t.Refuses([] { Read("su1,busy\n2,1\n", 1); }, "from 0 to 1");
    t.Refuses([] { Read("su1,busy\n1,1,1\n"); }, "more cells");
    t.Refuses([] { Read("su1,busy\n-1,1\n-1,0\n1,1\n"); }, "give --localPf");
    t.Refuses([] { Read("su1,label,state\n1,1,1\n"); }, "label, state may each be the truth");
}

void
BalancesAndSplits(Case& t)
{
    SensingLog log = Read("su1,busy\n0,0\n1,0\n2,0\n3,0\n4,1\n5,1\n");
    t.True(LogSplit::Of(log, 0.4).heldOut == LogRows{2, 3, 5}, "the last of each state");
    LogSplit split = LogSplit::Of(Read("su1,busy\n0,0\n1,1\n,1\n0,0\n1,1\n,0\n"), 0.5);
    t.True(split.training == LogRows{0, 1} && split.heldOut == LogRows{3, 4}, "rows with reports");
    t.True(Balance(log, 0).reports == std::vector<int16_t>{0, 1, 2, 3, 4, 4, 5, 5}, "reports");
    t.True(Balance(log, 0).busy == std::vector<uint8_t>{0, 0, 0, 0, 1, 1, 1, 1}, "truth");
    t.Equal(Balance(log, 10).busy.size(), 20, "a short log is repeated");
}

void
BestCountBeatsAllOthers(Case& t)
{
    RandomStream random;
    random.SetStream(1);
    SensingLog log{5, 2, {}, {}};
    for (int row = 0; row < 400; ++row)
    {
        log.busy.push_back(random.Uniform() < 0.3);
        for (uint32_t sensor = 0; sensor < log.sensors; ++sensor)
        {
            int report = std::max(random.Below(4), log.busy.back() * random.Below(4));
            log.reports.push_back(random.Uniform() < 0.4 ? -1 : report);
        }
    }
    auto gain = [&](const VoteThreshold& rule) {
        auto [pd, pf] = DetectionScore::Of(log, rule);
        return pd - pf;
    };
    double most = -1;
    for (int level = 1; level < 4; ++level)
    {
        for (int votes = 1; votes <= 5; ++votes)
        {
            most = std::max(most, gain({5, static_cast<double>(votes), level}));
        }
    }
    t.Near(gain(VoteThreshold::Best(log)), most, 1e-12, "against a search of every rule");
}

Suite g_suite("crn-sensing-log",
              {{"layouts give one result", Layouts},
               {"refusals name the line and cause", Refusals},
               {"balances and splits", BalancesAndSplits},
               {"the best count beats all others", BestCountBeatsAllOthers}});
} // namespace
} // namespace ns3::crn::test
