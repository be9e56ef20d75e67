// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FRAME_WRITER_H
#define CRN_FRAME_WRITER_H

#include "crn-trace-writer.h"

#include "ns3/crn-network.h"

namespace ns3::crn
{
/// Traces every frame to PREFIXcontrol and PREFIXlicensed, as .pcap (link type USER0) or text .tr.
std::vector<Ptr<TraceWriter>> WriteFrames(const Network& network,
                                          const std::string& prefix,
                                          bool pcap);
} // namespace ns3::crn

#endif // CRN_FRAME_WRITER_H
