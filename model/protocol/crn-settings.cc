// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-settings.h"

#include "ns3/crn-compat.h"
#include "ns3/crn-frame.h"
#include "ns3/crn-number.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/integer.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::crn
{
namespace
{
std::vector<double>
ReadSnrs(const std::string& text, const std::string& flag, uint32_t sus)
{
    std::vector<double> snrs = ParseOneOrEach(text, flag, -100, 100, sus, "SUs");
    std::transform(snrs.begin(), snrs.end(), snrs.begin(), DbToLinear);
    return snrs;
}
} // namespace

NS_OBJECT_ENSURE_REGISTERED(Settings);

TypeId
Settings::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::Settings")
            .SetParent<Object>()
            .SetGroupName("Crn")
            .AddConstructor<Settings>()
            .AddAttribute("Snr",
                          "Sensing SNR in dB: one value, or one per SU with commas",
                          StringValue("-10"),
                          MakeStringAccessor(&Settings::snr),
                          MakeStringChecker())
            .AddAttribute(
                "AssumedSnr",
                "The SNRs that fusion rules are told, in the same form; empty for the true ones",
                StringValue(""),
                MakeStringAccessor(&Settings::assumedSnr),
                MakeStringChecker())
            .AddAttribute("Transmitters",
                          "How many of the SUs, from the first, always have data",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Settings::transmitters),
                          MakeUintegerChecker<uint32_t>(0, MAX_SUS))
            .AddAttribute(
                "Saturated",
                "False where the data comes through the NetDevices; every SU may then send",
                BooleanValue(true),
                MakeBooleanAccessor(&Settings::saturated),
                MakeBooleanChecker())
            .AddAttribute(
                "PayloadBytes",
                "Of a saturated frame, and what agents plan for; 0 fills the rest of the slot",
                UintegerValue(16),
                MakeUintegerAccessor(&Settings::payloadBytes),
                MakeUintegerChecker<uint32_t>(0, Frame::MAX_PAYLOAD_BYTES))
            .AddAttribute("Channels",
                          "Licensed channels, each with its own primary user",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Settings::channels),
                          MakeUintegerChecker<uint32_t>(1, MAX_CHANNELS))
            .AddAttribute("Liars",
                          "How many of the SUs, from the last, falsify their reports",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Settings::liars),
                          MakeUintegerChecker<uint32_t>(0, MAX_SUS))
            .AddAttribute("LiarKind",
                          "What a liar reports: invert, busy or idle",
                          EnumValue(Falsifier::INVERT),
                          EnumAccessor(&Settings::liarKind),
                          MakeEnumChecker(Falsifier::INVERT,
                                          "invert",
                                          Falsifier::ALWAYS_BUSY,
                                          "busy",
                                          Falsifier::ALWAYS_IDLE,
                                          "idle"))
            .AddAttribute("LiarProbability",
                          "Share of its reports that a liar falsifies",
                          DoubleValue(1),
                          MakeDoubleAccessor(&Settings::liarProbability),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("EveBreaks",
                          "The eavesdropper holds every key up to this many bits",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Settings::eveBreaksBits),
                          MakeUintegerChecker<uint32_t>(0, 256))
            .AddAttribute("TrainingRun",
                          "The run number for training before the first slot; -1 follows RngRun",
                          IntegerValue(-1),
                          MakeIntegerAccessor(&Settings::trainingRun),
                          MakeIntegerChecker<int64_t>(-1))
            .AddAttribute("ModelCache",
                          "A folder in which runs share trained models; empty for none",
                          StringValue(""),
                          MakeStringAccessor(&Settings::modelCache),
                          MakeStringChecker())
            .AddAttribute("FirstSlot",
                          "The number of the first slot, and of each node's first frame",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Settings::firstSlot),
                          MakeUintegerChecker<uint64_t>(0, 1ULL << 52));
    return tid;
}

bool
Settings::UsesGeometry() const
{
    return snr == "geometry";
}

std::vector<double>
Settings::GetNominalSnrs(uint32_t sus) const
{
    return UsesGeometry() ? std::vector<double>() : ReadSnrs(snr, "--snr", sus);
}

std::vector<double>
Settings::GetAssumedSnrs(uint32_t sus) const
{
    return assumedSnr.empty() ? GetNominalSnrs(sus) : ReadSnrs(assumedSnr, "AssumedSnr", sus);
}

uint64_t
Settings::GetTrainingRun() const
{
    return trainingRun < 0 ? RngSeedManager::GetRun() : trainingRun;
}
} // namespace ns3::crn
