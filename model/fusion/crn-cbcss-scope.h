// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CBCSS_SCOPE_H
#define CRN_CBCSS_SCOPE_H

#include "../readers/crn-sensing-log.h"

#include "ns3/crn-fusion-rule.h"

// What a CBCSS model was trained for, and so where it applies.
namespace ns3::crn
{
/// The SUs' SNRs in dB, kept finite. Fails where they are unknown.
std::vector<double> GetSnrsDb(const SensingModel& model);

/// Records the detectors, and each SU's range of training SNRs.
void RecordScope(ModelFile& file,
                 const SensingModel& model,
                 const std::vector<double>& lowestDb,
                 const std::vector<double>& highestDb);

/// Records all that a log says of its detectors: how they report noise.
void RecordScope(ModelFile& file, const SensingLog& log);

/// True where the file is from a log, most of whose sensors report noise otherwise.
bool DiffersFromLog(const ModelFile& file, const SensingModel& model);

/// Fails with the reason where the file records other sensing. Warns where it records none.
void CheckScope(const ModelFile& file, const SensingModel& model);
} // namespace ns3::crn

#endif // CRN_CBCSS_SCOPE_H
