// SPDX-License-Identifier: GPL-2.0-only

#include "crn-network-fixture.h"

#include <numeric>

namespace ns3::crn::test
{
namespace
{
void
CheckBalance(Case& t, const Ledger& ledger)
{
    t.Equal(ledger.initial + ledger.harvested,
            std::accumulate(ledger.spent.begin(),
                            ledger.spent.end(),
                            ledger.overflow + ledger.remaining),
            "the ledger balances");
}

void
TheRadioDrawsPowerTimesTime(Case& t)
{
    // In nJ, from mW and us: a report of 64, a decision of 120, a frame of 352 and an ACK of 136.
    constexpr double RECEIVE = 56.4;
    for (double dbm : {0, 20})
    {
        const double send = 25.5 + DbToLinear(dbm) / 0.0375;
        NetworkHelper helper = MakeQuietBand();
        helper.SetCostModel("radio");
        helper.Set("TxPowerDbm", DoubleValue(dbm), "FcCapacity", DoubleValue(200));
        const Summary summary = RunPackets(helper, 2, 1000);
        auto check = [&](const Ledger& ledger, Ledger::Use use, double perSlot) {
            t.Near(ledger.spent[use], 1000 * perSlot, 3, Concat("use ", use, " at ", dbm, " dBm"));
        };
        const Ledger& su = summary.ledgers[0];
        check(su, Ledger::SENSING, RECEIVE * 300);
        check(su, Ledger::REPORTING, send * 64);
        check(su, Ledger::ENCRYPTION, 2 * 17.9 * 1.4);
        check(su, Ledger::TRANSMISSION, send * 352);
        check(su, Ledger::OTHER, RECEIVE * (120 + 136) + 0.06 * 1e5);
        const Ledger& center = summary.fusionCenterLedger;
        check(center, Ledger::REPORTING, RECEIVE * 2 * 64 + send * 120);
        check(center, Ledger::TRANSMISSION, send * 136);
        check(center, Ledger::OTHER, RECEIVE * 352 + 0.06 * 1e5);
        CheckBalance(t, su);
        CheckBalance(t, center);
        t.Equal(Describe(RunSlots(helper, 2, 1000)), Describe(summary), "the engines agree");
    }
}

void
ThePapersPriceGrowsWithPower(Case& t)
{
    NetworkHelper helper = MakeQuietBand();
    helper.Set("TxPowerDbm", DoubleValue(30));
    const Summary summary = RunPackets(helper, 1, 10);
    t.Near(summary.ledgers[0].spent[Ledger::TRANSMISSION], 10 * (1e6 + 999 * 352), 2, "1 W");
}

void
BatteriesLeak(Case& t)
{
    NetworkHelper helper = MakeQuietBand();
    helper.SetCostModel("unlimited");
    SetHarvest(helper, 0, 0);
    helper.Set("InitialLevel", DoubleValue(160), "LeakPerSecond", DoubleValue(0.02));
    const Summary summary = RunSlots(helper, 1, 1000, 0);
    t.Near(summary.ledgers[0].remaining, 4e6 * std::exp(-2), 2, "after 100 s");
    t.Equal(summary.GetAcked(), 1000, "frames cost nothing");
    CheckBalance(t, summary.ledgers[0]);
}

void
AFusionCenterWithoutEnergyIsOff(Case& t)
{
    // It earns 4 packets a slot, and a frame and its ACK cost it 8 + 10.
    NetworkHelper helper = MakeQuietBand();
    helper.Set("FcCapacity", DoubleValue(100));
    helper.SetFusionCenterHarvester("poisson", "Mean", DoubleValue(4), "Minimum", UintegerValue(4));
    t.Near(RunPackets(helper, 1, 900).GetAcked(), 200, 1, "frames");

    helper.SetCostModel("radio");
    helper.SetFusionCenterHarvester("poisson", "Mean", DoubleValue(0), "Minimum", UintegerValue(0));
    t.Equal(RunPackets(helper, 1, 50).ToRow().GetNumber("fc_off_slots"), 50, "in the dark");
}

void
RadioPowerIsHarvested(Case& t)
{
    NetworkHelper helper = MakeHelper("none", "aes256");
    helper.SetCostModel("unlimited");
    helper.Set("PayloadBytes", UintegerValue(4972)); // 40 ms on the air
    helper.SetHarvester("rf", "PowerDbm", DoubleValue(0), "Efficiency", DoubleValue(0.6));
    Summary summary = RunPackets(helper, 2, 1000);
    const double active = summary.activeSlots;
    t.Near(summary.ledgers[1].harvested, active * 0.6 * (1e5 - 64), 2, "but for its report");
    t.Near(summary.ledgers[0].harvested, active * 0.6 * (6e4 - 64), 2, "and its frame");
    CheckBalance(t, summary.ledgers[0]);
    t.Equal(Describe(RunSlots(helper, 2, 1000)), Describe(summary), "the engines agree");

    helper.SetHarvester("rf+poisson",
                        "PowerDbm",
                        DoubleValue(0),
                        "SaturationDbm",
                        DoubleValue(-10));
    helper.Set("ns3::crn::TransformedPoissonHarvest::Minimum", UintegerValue(4));
    t.Near(RunSlots(helper, 2, 1000).ledgers[1].harvested,
           1000 * 1e5 + active * 0.1 * (1e5 - 64),
           2,
           "saturated, and added to sunshine");
}

void
WhatIsHarvestedHasArrived(Case& t)
{
    NetworkHelper helper = MakeHelper("none");
    helper.SetCostModel("unlimited");
    helper.SetHarvester("rf");
    helper.Set("Snr",
               StringValue("geometry"),
               "Transmitters",
               UintegerValue(0),
               "PrimaryPowerDbm",
               DoubleValue(60));
    auto network = helper.Install(MakeNodeAt(0), MakeNodeAt(0, 5), MakeNodeAt(100));
    Metrics metrics(network);
    network->Run(200);
    const double milliwatts = 1e6 * std::pow(299792458 / (4 * M_PI * 100 * 600e6), 2);
    const Summary summary = metrics.Summarize();
    t.Near(summary.ledgers[0].harvested,
           summary.activeSlots * 0.5 * milliwatts * (1e5 - 64),
           2,
           "1 kW at 100 m");
}

void
AdaptiveBeatsFixedPoliciesOnRadioPower(Case& t)
{
    for (double dbm : {3, 6, 10})
    {
        auto reward = [&](const char* agent) {
            NetworkHelper helper = MakeHelper("k-of-n", agent);
            helper.SetHarvester("rf", "PowerDbm", DoubleValue(dbm));
            return RunSlots(helper, 10, 100000, 2000).GetRewardPerSlot();
        };
        t.AtLeast(
            reward("adaptive"),
            std::max({reward("aes128"), reward("aes192"), reward("aes256"), reward("myopic")}),
            Concat(dbm, " dBm"));
    }
}

void
StarvingIsCounted(Case& t)
{
    NetworkHelper helper = MakeQuietBand();
    helper.Set("Transmitters", UintegerValue(0), "SensingNj", DoubleValue(1e5));
    SetHarvest(helper, 1, 1);
    t.Equal(RunSlots(helper, 3, 400).ToRow().GetNumber("energy_outage"),
            0.75,
            "three slots of four");
    t.Near(RunSlots(MakeQuietBand(), 1, 100).ToRow().GetNumber("bits_per_joule"),
           128 / (49 * 25e-6),
           1e-6,
           "bits");
}

Suite g_suite(
    "crn-power",
    {{"the radio draws power times time", TheRadioDrawsPowerTimesTime},
     {"the paper's price grows with power", ThePapersPriceGrowsWithPower},
     {"batteries leak", BatteriesLeak},
     {"a fusion center without energy is off", AFusionCenterWithoutEnergyIsOff},
     {"radio power is harvested", RadioPowerIsHarvested},
     {"what is harvested has arrived", WhatIsHarvestedHasArrived},
     {"adaptive beats fixed policies on radio power", AdaptiveBeatsFixedPoliciesOnRadioPower, LONG},
     {"starving is counted", StarvingIsCounted}});
} // namespace
} // namespace ns3::crn::test
