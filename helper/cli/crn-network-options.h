// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_NETWORK_OPTIONS_H
#define CRN_NETWORK_OPTIONS_H

#include "ns3/crn-flags.h"

namespace ns3::crn
{
class NetworkHelper;

/// The flags of crn-network. Those that stand for attributes set ns-3's defaults as they are read.
class NetworkOptions
{
  public:
    explicit NetworkOptions(const Arguments& arguments);

    /// Refers to this object's members, so it cannot be copied.
    NetworkOptions(const NetworkOptions&) = delete;
    NetworkOptions& operator=(const NetworkOptions&) = delete;

    void Apply(NetworkHelper& helper) const;

    /// The input columns of summary.csv.
    Row ToRow() const;

    /// The column of a flag, or of an attribute given by name.
    static std::string ColumnFor(const std::string& flag);

    const Flags& GetFlags() const;

    uint32_t sus = 10;
    uint64_t slots = 20000;
    uint64_t warmup = 0;
    std::string detector = "constant-modulus";
    std::string fusion = "cbcss";
    std::string agent = "tlac";
    std::string engine = "packet";
    double controlLoss = 0;
    double dataLoss = 0;
    double emulatorShare = 0;

    std::string out;
    bool trace = false;
    bool pcap = false;
    bool ascii = false;
    bool sensingLog = false;
    std::string saveFusion;
    std::string saveAgent;

  private:
    void AddScheme(const std::string& name, std::string& value, const std::string& base);

    Flags m_flags;
};
} // namespace ns3::crn

#endif // CRN_NETWORK_OPTIONS_H
