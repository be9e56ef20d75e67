// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_KEY_LENGTH_H
#define CRN_KEY_LENGTH_H

#include <array>
#include <cstddef>
#include <cstdint>

namespace ns3::crn
{
/// An SU's choice in a slot: stay silent, or send under one of the three key lengths.
enum Action : uint8_t
{
    SILENT,
    AES128,
    AES192,
    AES256
};

constexpr size_t ACTIONS = 4;
constexpr std::array<Action, 3> KEY_LENGTHS{AES128, AES192, AES256};

constexpr uint32_t
KeyBits(Action action)
{
    return action == SILENT ? 0 : 64 + 64 * action;
}

/// True where an eavesdropper who has broken the keys up to `brokenBits` holds this one.
constexpr bool
IsBroken(Action key, uint32_t brokenBits)
{
    return KeyBits(key) <= brokenBits;
}

/// The first paper's reward for an acknowledged frame: the cipher's number of rounds.
constexpr uint32_t
SecurityLevel(Action action)
{
    return action == SILENT ? 0 : 8 + 2 * action;
}
} // namespace ns3::crn

#endif // CRN_KEY_LENGTH_H
