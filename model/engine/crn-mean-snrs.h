// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_MEAN_SNRS_H
#define CRN_MEAN_SNRS_H

#include "../radio/crn-propagation-links.h"

#include "ns3/crn-secondary-user.h"

namespace ns3::crn
{
/**
 * The mean linear SNR that each SU has from each channel's primary users, where all stand now. With
 * several on a channel, it is the SNR that gives the SU's mean Pd over them. Empty with none at
 * all.
 */
std::vector<std::vector<double>> FindMeanSnrs(PropagationLinks& links,
                                              const std::vector<PrimarySite>& primaries,
                                              const std::vector<Ptr<SecondaryUser>>& sus,
                                              uint32_t channels);
} // namespace ns3::crn

#endif // CRN_MEAN_SNRS_H
