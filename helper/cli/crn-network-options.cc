// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-network-options.h"

#include "ns3/crn-error.h"
#include "ns3/crn-measurement-flags.h"
#include "ns3/crn-network-helper.h"
#include "ns3/crn-strict-value.h"
#include "ns3/crn-text.h"
#include "ns3/crn-version.h"

#include "ns3/double.h"
#include "ns3/rng-seed-manager.h"

namespace ns3::crn
{
std::string
NetworkOptions::ColumnFor(const std::string& flag)
{
    if (flag.find("::") != std::string::npos)
    {
        return flag;
    }
    std::string column;
    for (char c : flag)
    {
        column += std::isupper(c) ? (column.empty() ? "" : "_") + std::string(1, std::tolower(c))
                                  : std::string(1, c);
    }
    return column == "snr" ? "snr_db" : column;
}

void
NetworkOptions::AddScheme(const std::string& name, std::string& value, const std::string& base)
{
    TypeId type = TypeId::LookupByName("ns3::crn::" + base);
    m_flags.AddCustom(name,
                      "A TypeId, or one of " + ListChoices(ListSchemes(type)),
                      value,
                      [type, &value](auto& text) {
                          FindScheme(text, type);
                          value = text;
                      });
}

NetworkOptions::NetworkOptions(const Arguments& arguments)
    : m_flags(
          "crn-network",
          "Solar-powered secondary users sense a licensed channel, report to a fusion center, and "
          "send\nencrypted data past an eavesdropper. The defaults are the first paper's system.")
{
    auto alias = [this](const char* name, const std::string& attribute) {
        m_flags.AddAttribute(name, "ns3::crn::" + attribute);
    };
    m_flags.Add("sus", "SUs that sense", sus, 1, Settings::MAX_SUS);
    alias("transmitters", "Settings::Transmitters");
    m_flags.Add("slots", "Slots counted", slots, 1, Settings::MAX_SLOTS);
    m_flags.Add("warmup", "Slots run before counting starts", warmup, 0, Settings::MAX_SLOTS);
    m_flags.AddChoice("engine", "The engine", engine, {"packet", "slot"});
    alias("slotMs", "SlotTiming::SlotMs");
    alias("burst", "FusionCenter::Burst");
    alias("payloadBytes", "Settings::PayloadBytes");

    alias("snr", "Settings::Snr");
    AddScheme("detector", detector, "Detector");
    alias("samples", "Detector::Samples");
    alias("localPf", "Detector::LocalPf");
    alias("reportBits", "Detector::ReportBits");
    alias("fading", "Detector::Fading");
    alias("fadingShape", "Detector::FadingShape");
    alias("noiseUncertaintyDb", "Detector::NoiseUncertaintyDb");
    AddScheme("fusion", fusion, "FusionRule");
    alias("k", "CountingFusion::K");
    alias("fusionModel", "CbcssFusion::ModelFile");

    AddScheme("agent", agent, "Agent");
    alias("maySleep", "PlanningAgent::MaySleep");
    alias("transferFrom", "TlacAgent::TransferFrom");
    alias("TrainingRun", "Settings::TrainingRun");
    alias("harvestMean", "TransformedPoissonHarvest::Mean");
    alias("harvestMin", "TransformedPoissonHarvest::Minimum");
    alias("capacity", "Battery::Capacity");

    m_flags.AddCustom("puSwitch",
                      "Both of the primary user's transition probabilities",
                      GetDefaultText("ns3::crn::MarkovActivity::IdleToBusy"),
                      [](auto& text) {
                          SetDefaultStrictly("ns3::crn::MarkovActivity::IdleToBusy", text);
                          SetDefaultStrictly("ns3::crn::MarkovActivity::BusyToIdle", text);
                      });
    alias("channels", "Settings::Channels");
    alias("channelPolicy", "FusionCenter::ChannelPolicy");
    alias("collision", "LicensedBand::Collision");
    m_flags.Add("controlLoss",
                "Share of receptions lost on the control channel",
                controlLoss,
                0,
                1);
    m_flags.Add("dataLoss", "Share of data frames and of ACKs lost", dataLoss, 0, 1);

    alias("eveBreaks", "Settings::EveBreaks");
    alias("liars", "Settings::Liars");
    alias("liarKind", "Settings::LiarKind");
    alias("liarProbability", "Settings::LiarProbability");
    m_flags.Add(
        "emulatorShare",
        "Share of slots in which an emulator imitates the primary user of the first channel",
        emulatorShare,
        0,
        1);
    AddMeasurementFlags(m_flags);

    m_flags.Add("out", "Folder for summary.csv and the traces", out);
    m_flags.Add("trace", "Also write slots.csv", trace);
    m_flags.Add("pcap", "Also write control.pcap and licensed.pcap", pcap);
    m_flags.Add("ascii", "Also write control.tr and licensed.tr", ascii);
    m_flags.Add("sensingLog", "Also write sensing.csv, which crn-train reads", sensingLog);
    m_flags.Add("saveFusion", "File for the fusion rule's trained model", saveFusion);
    m_flags.Add("saveAgent", "File for the first SU's policy at the end of the run", saveAgent);
    m_flags.Parse(arguments);

    CheckMeasurementFlags(m_flags);
    if (out.empty() && (trace || pcap || ascii || sensingLog))
    {
        Fail("--trace, --pcap, --ascii and --sensingLog write files: give --out=DIR");
    }
    if (engine == "slot" && (pcap || ascii))
    {
        Fail("--engine=slot has no frames for --pcap or --ascii: use --engine=packet");
    }
    if (GetDefaultText("ns3::crn::Settings::Snr") == "geometry")
    {
        Fail("--snr=geometry needs node positions, so a script of your own: see crn-geometry");
    }
    if (HasCaptureFile() && GetDefaultText("ns3::crn::Settings::Channels") != "1")
    {
        Fail("--puFile replays one band, so it needs --channels=1");
    }
}

void
NetworkOptions::Apply(NetworkHelper& helper) const
{
    helper.SetDetector(detector);
    helper.SetFusionRule(fusion);
    helper.SetAgent(agent);
    helper.SetLoss(controlLoss, dataLoss);
    if (HasSolarFile())
    {
        helper.SetHarvester("ns3::crn::MeasuredHarvest");
    }
    if (HasCaptureFile())
    {
        helper.SetPrimaryActivity("ns3::crn::CapturedActivity");
    }
    if (emulatorShare > 0)
    {
        helper.AddEmulator(CreateObject<Node>(),
                           "ns3::crn::MarkovActivity",
                           "IdleToBusy",
                           DoubleValue(emulatorShare),
                           "BusyToIdle",
                           DoubleValue(1 - emulatorShare));
    }
}

const Flags&
NetworkOptions::GetFlags() const
{
    return m_flags;
}

Row
NetworkOptions::ToRow() const
{
    Row row;
    Row values = m_flags.GetValues();
    for (const auto& [flag, value] : values.GetCells())
    {
        if (flag == "out") // it and the flags after it do not change the result
        {
            break;
        }
        row.Set(ColumnFor(flag), value);
    }
    std::string idleToBusy = GetDefaultText("ns3::crn::MarkovActivity::IdleToBusy");
    row.Set("pu_switch",
            idleToBusy == GetDefaultText("ns3::crn::MarkovActivity::BusyToIdle") ? idleToBusy : "");
    row.Append(m_flags.GetGivenAttributes());
    row.Set("rng_seed", RngSeedManager::GetSeed()).Set("rng_run", RngSeedManager::GetRun());
    return row.Set("crn_version", GetVersion()).Set("ns3_version", GetNs3Version());
}
} // namespace ns3::crn
