// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-summary.h"

#include <cmath>
#include <functional>
#include <iomanip>
#include <numeric>
#include <sstream>

namespace ns3::crn
{
namespace
{
double
Share(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

template <typename Counts>
double
Sum(const Counts& counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}
} // namespace

uint64_t
Summary::GetBusySlots() const
{
    return decisions[1][0] + decisions[1][1];
}

uint64_t
Summary::GetIdleSlots() const
{
    return decisions[0][0] + decisions[0][1];
}

double
Summary::GetPd() const
{
    return Share(decisions[1][1], GetBusySlots());
}

double
Summary::GetPf() const
{
    return Share(decisions[0][1], GetIdleSlots());
}

double
Summary::GetPe() const
{
    return GetPf() + 1 - GetPd();
}

double
Summary::GetRewardPerSlot() const
{
    double reward = 0;
    for (Action key : KEY_LENGTHS)
    {
        reward += SecurityLevel(key) * acked[key];
    }
    return Share(reward, slots);
}

double
Summary::GetPuInterference() const
{
    return Share(harmedSlots, activeSlots);
}

double
Summary::GetJainIndex() const
{
    const auto& frames = ackedByTransmitter;
    double squares = std::accumulate(frames.begin(), frames.end(), 0.0, [](double sum, double n) {
        return sum + n * n;
    });
    return Share(Sum(frames) * Sum(frames), frames.size() * squares);
}

Row
Summary::ToRow() const
{
    Row row;
    row.Set("pd", GetPd()).Set("pf", GetPf()).Set("pe", GetPe());
    row.Set("busy_slots", GetBusySlots()).Set("idle_slots", GetIdleSlots());
    row.Set("reward_per_slot", GetRewardPerSlot());
    row.Set("frames_sent", Sum(sent)).Set("frames_acked", Sum(acked));
    for (Action key : KEY_LENGTHS)
    {
        row.Set("acked_aes" + std::to_string(KeyBits(key)), acked[key]);
    }
    row.Set("throughput_bps", Share(8.0 * ackedBytes, slots * slotSeconds));
    row.Set("channel_utilization", Share(Sum(acked), decisions[0][0] + decisions[1][0]));
    row.Set("jain_index", GetJainIndex());
    row.Set("idle_share", Share(GetIdleSlots(), GetIdleSlots() + GetBusySlots()));
    row.Set("handoffs", handoffs);
    row.Set("pu_interference", GetPuInterference());
    row.Set("eve_frames", Sum(overheard)).Set("eve_decrypted", decrypted);
    for (Action key : KEY_LENGTHS)
    {
        row.Set("eve_aes" + std::to_string(KeyBits(key)), overheard[key]);
    }

    auto setJoules = [&](const char* column, auto entry) {
        double nanojoules = 0;
        for (const Ledger& ledger : ledgers)
        {
            nanojoules += std::invoke(entry, ledger);
        }
        row.Set(column, nanojoules / 1e9);
    };
    setJoules("initial_j", &Ledger::initial);
    setJoules("harvested_j", &Ledger::harvested);
    constexpr std::array USE_COLUMNS{"sensing_j",
                                     "reporting_j",
                                     "encryption_j",
                                     "transmission_j",
                                     "other_j"};
    for (size_t use = 0; use < Ledger::USES; ++use)
    {
        setJoules(USE_COLUMNS[use], [use](const Ledger& ledger) { return ledger.spent[use]; });
    }
    setJoules("overflow_j", &Ledger::overflow);
    setJoules("remaining_j", &Ledger::remaining);
    return row;
}

std::ostream&
operator<<(std::ostream& os, const Summary& summary)
{
    Row row = summary.ToRow();
    auto rounded = [&](const char* column, int digits = 4) {
        std::ostringstream text;
        text << std::setprecision(digits) << row.GetNumber(column);
        return row.GetText(column).empty() ? "undefined" : text.str();
    };
    auto byKey = [&](const std::string& prefix) {
        return "AES-128 " + row.GetText(prefix + "128") + ", AES-192 " +
               row.GetText(prefix + "192") + ", AES-256 " + row.GetText(prefix + "256");
    };
    os << "Sensing       Pd " << rounded("pd") << ", Pf " << rounded("pf") << ", error "
       << rounded("pe") << " over " << summary.slots << " slots\n";
    os << "Reward        " << rounded("reward_per_slot") << " per slot\n";
    os << "Frames        " << row.GetText("frames_sent") << " sent, " << row.GetText("frames_acked")
       << " acknowledged (" << byKey("acked_aes") << "), " << rounded("throughput_bps", 6)
       << " b/s\n";
    if (summary.ackedByTransmitter.size() > 1)
    {
        os << "Fairness      Jain index " << rounded("jain_index") << '\n';
    }
    if (summary.handoffs > 0)
    {
        os << "Channels      " << summary.handoffs
           << " handoffs; share of sensed slots that were idle " << rounded("idle_share") << '\n';
    }
    os << "Primary user  disturbed in " << summary.harmedSlots << " of " << summary.activeSlots
       << " active slots (" << rounded("pu_interference") << ")\n";
    os << "Eavesdropper  " << row.GetText("eve_frames") << " frames overheard (" << byKey("eve_aes")
       << "), " << summary.decrypted << " read\n";
    os << "Energy (J)    initial " << rounded("initial_j", 6) << " + harvested "
       << rounded("harvested_j", 6) << " =\n              sensing " << rounded("sensing_j", 6)
       << " + reporting " << rounded("reporting_j", 6) << " + encryption "
       << rounded("encryption_j", 6) << " + transmission " << rounded("transmission_j", 6)
       << "\n              + other " << rounded("other_j", 6) << " + overflow "
       << rounded("overflow_j", 6) << " + remaining " << rounded("remaining_j", 6) << '\n';
    return os;
}
} // namespace ns3::crn
