// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FRAME_H
#define CRN_FRAME_H

#include "ns3/crn-fusion-rule.h"
#include "ns3/crn-key-length.h"

namespace ns3::crn
{
// Short addresses within one network. SU i, counted from 0, is i + 1.
constexpr uint16_t FC_ADDRESS = 0;
constexpr uint16_t BROADCAST_ADDRESS = 0xffff;
constexpr uint16_t NOBODY = 0xffff;

/// From an SU to the fusion center: a sensing result, a request for the channel, or both.
struct Report
{
    int16_t value = NO_REPORT;
    uint8_t bits = 1;
    uint8_t channel = 0;
    bool request = false;
};

/// From the fusion center to all SUs.
struct Decision
{
    Verdict verdict;
    uint16_t grant = NOBODY;
    uint8_t channel = 0;
    uint8_t nextChannel = 0;
};

/// Everything of a frame but a data frame's ciphertext and tag. The manual gives the layout.
struct Frame
{
    enum Type : uint8_t
    {
        REPORT = 1,
        DECISION,
        DATA,
        ACK
    };

    static constexpr uint32_t COMMON_BYTES = 13;
    static constexpr uint32_t TAG_BYTES = 8;
    static constexpr uint32_t MAX_PAYLOAD_BYTES = 65000;
    using Bytes = std::array<uint8_t, 32>;

    Type type = REPORT;
    uint16_t network = 0;
    uint16_t source = 0;
    uint16_t destination = 0;
    uint32_t slot = 0; ///< The low 32 bits of the slot number

    Report report;
    Decision decision;
    Action key = SILENT;       ///< DATA
    uint16_t protocol = 0;     ///< DATA: the payload's EtherType
    uint16_t payloadBytes = 0; ///< DATA
    uint32_t sequence = 0;     ///< DATA and ACK

    /// The bytes that Encode writes.
    static constexpr uint32_t GetEncodedSize(Type type)
    {
        return COMMON_BYTES + std::array<uint32_t, 5>{0, 3, 17, 7, 4}[type];
    }

    static constexpr uint32_t GetSizeOnAir(Type type, uint32_t payloadBytes = 0)
    {
        return GetEncodedSize(type) + (type == DATA ? payloadBytes + TAG_BYTES : 0);
    }

    void Encode(Bytes& bytes) const;

    /**
     * Reads a frame from its first bytes; false where they are not a valid one.
     * @param sizeOnAir of the whole frame
     */
    bool Decode(const Bytes& bytes, uint32_t sizeOnAir);

    /// Appends the type, then the fields as name=value.
    void Describe(std::string& text) const;
};
} // namespace ns3::crn

#endif // CRN_FRAME_H
