// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_DEFAULTS_H
#define CRN_DEFAULTS_H

namespace ns3::crn
{
constexpr double LIGHT_M_PER_S = 299792458;
constexpr double DEFAULT_SLOT_MS = 100;
constexpr double DEFAULT_PACKET_J = 25e-6; ///< The first paper's energy packet
} // namespace ns3::crn

#endif // CRN_DEFAULTS_H
