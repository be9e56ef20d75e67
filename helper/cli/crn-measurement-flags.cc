// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-measurement-flags.h"

#include "ns3/crn-error.h"
#include "ns3/crn-strict-value.h"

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

    bool HasFile() const
    {
        return !GetDefaultText(Attribute("File")).empty();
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
            if (flags.WasGiven(flag.first) && !source.HasFile())
            {
                Fail("--", flag.first, " needs a file: give --", source.flags[0].first, "=FILE");
            }
        }
    }
}

bool
HasSolarFile()
{
    return Solar().HasFile();
}

bool
HasCaptureFile()
{
    return Capture().HasFile();
}
} // namespace ns3::crn
