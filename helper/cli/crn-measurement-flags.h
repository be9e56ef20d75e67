// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_MEASUREMENT_FLAGS_H
#define CRN_MEASUREMENT_FLAGS_H

#include "ns3/crn-flags.h"

namespace ns3::crn
{
/// --solarFile and its kin alone.
void AddSolarFlags(Flags& flags);

/// --solarFile, --puFile and their kin: the attributes of MeasuredHarvest and CapturedActivity.
void AddMeasurementFlags(Flags& flags);

/// Refuses a flag such as --panelCm2 or --puBandMhz that was given without its file.
void CheckMeasurementFlags(const Flags& flags);

/// Whether MeasuredHarvest has a File: among these values, or by default, as after Flags::Parse.
bool HasSolarFile(const AttributeValues& values = {});

/// The same for CapturedActivity.
bool HasCaptureFile(const AttributeValues& values = {});
} // namespace ns3::crn

#endif // CRN_MEASUREMENT_FLAGS_H
