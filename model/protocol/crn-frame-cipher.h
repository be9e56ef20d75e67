// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FRAME_CIPHER_H
#define CRN_FRAME_CIPHER_H

#include "ns3/crn-frame.h"

#include <memory>

namespace ns3::crn
{
/// AES-CCM (SP 800-38C) under one key of 16, 24 or 32 bytes.
class Ccm
{
  public:
    struct View
    {
        const uint8_t* data;
        size_t size;
    };

    explicit Ccm(const std::vector<uint8_t>& key);

    /// Writes the ciphertext, then the tag.
    void Seal(View nonce, View header, View plaintext, size_t tagBytes, uint8_t* sealed) const;

    /// Writes the plaintext; false where the tag does not match.
    bool Open(View nonce, View header, View sealed, size_t tagBytes, uint8_t* plaintext) const;

  private:
    struct Schedule;
    std::shared_ptr<const Schedule> m_schedule;
};

/// Seals data frames. Each SU shares a key of each length with the FC; broadcasts use group keys.
class FrameCipher
{
  public:
    using Nonce = std::array<uint8_t, 12>;

    FrameCipher() = default;

    /// Draws the keys. They are as secret as the simulation's seed, which is to say not at all.
    FrameCipher(uint32_t sus, RandomStream& random);

    /// What an eavesdropper holds who has broken the keys up to this length.
    FrameCipher KeysUpTo(uint32_t bits) const;

    /// A node sends at most one data frame in a slot, so sender and full slot number never repeat.
    static Nonce NonceFor(const Frame& frame, uint64_t slot);

    /// Authenticates the frame's header too. `sealed` takes payloadBytes + Frame::TAG_BYTES.
    void Seal(const Frame& frame, uint64_t slot, const uint8_t* plaintext, uint8_t* sealed) const;

    /// False without the key, or where header or ciphertext were changed.
    bool Open(const Frame& frame, uint64_t slot, const uint8_t* sealed, uint8_t* plaintext) const;

  private:
    const Ccm* FindKey(const Frame& frame) const;

    std::array<std::vector<Ccm>, ACTIONS> m_keys; ///< By length, then by SU address; 0 is the group
};
} // namespace ns3::crn

#endif // CRN_FRAME_CIPHER_H
