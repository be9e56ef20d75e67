// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-measurement-flags.h"

#include "ns3/crn-error.h"

namespace ns3::crn
{
namespace
{
struct Source
{
    std::string Attribute(const char* name) const
    {
        return Concat("ns3::crn::", type, "::", name);
    }

    bool HasFile(const AttributeValues& values) const
    {
        return !values.GetText(AttributeId::Find(Attribute("File"))).empty();
    }

    void AddTo(Flags& program) const
    {
        for (auto [flag, attribute] : flags)
        {
            program.AddAttribute(flag, Attribute(attribute));
        }
    }

    const char* type;
    std::vector<std::pair<const char*, const char*>> flags; ///< With their attributes; File first
};

Source
Solar()
{
    return {"MeasuredHarvest",
            {{"solarFile", "File"},
             {"solarColumn", "Column"},
             {"solarUnit", "Unit"},
             {"solarTime", "Time"},
             {"solarStamp", "Stamp"},
             {"solarDateOrder", "DateOrder"},
             {"solarStart", "Start"},
             {"solarRepeat", "Repeat"},
             {"panelCm2", "PanelCm2"},
             {"panelEfficiency", "PanelEfficiency"}}};
}

Source
Capture()
{
    return {"CapturedActivity",
            {{"puFile", "File"},
             {"puDateOrder", "DateOrder"},
             {"puBandMhz", "BandMhz"},
             {"puThresholdDb", "ThresholdDb"},
             {"puRepeat", "Repeat"}}};
}
} // namespace

void
AddSolarFlags(Flags& flags)
{
    Solar().AddTo(flags);
}

void
AddMeasurementFlags(Flags& flags)
{
    AddSolarFlags(flags);
    Capture().AddTo(flags);
}

void
CheckMeasurementFlags(const Flags& flags)
{
    for (const Source& source : {Solar(), Capture()})
    {
        for (const auto& flag : source.flags)
        {
            if (flags.WasChanged(flag.first) && !source.HasFile(flags.GetSettings().defaults))
            {
                Fail("--", flag.first, " needs a file: give --", source.flags[0].first, "=FILE");
            }
        }
    }
}

bool
HasSolarFile(const AttributeValues& values)
{
    return Solar().HasFile(values);
}

bool
HasCaptureFile(const AttributeValues& values)
{
    return Capture().HasFile(values);
}
} // namespace ns3::crn
