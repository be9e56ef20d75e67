// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_POSITIONS_H
#define CRN_POSITIONS_H

#include "ns3/vector.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ns3::crn
{
/// Where a network's nodes stand, in metres and in the order of the file's rows.
struct Positions
{
    struct Primary
    {
        Vector place;
        uint32_t channel;
        std::vector<Vector> receivers; ///< Those to which this is the channel's nearest transmitter
    };

    static Positions Load(const std::string& path);

    /**
     * @param text a table with the columns role, x, y, and optionally z and channel
     * @param source names the text in errors
     */
    static Positions Parse(const std::string& text, const std::string& source);

    std::vector<Vector> sus;
    Vector fusionCenter;
    std::optional<Vector> eavesdropper;
    std::vector<Primary> primaries;
};
} // namespace ns3::crn

#endif // CRN_POSITIONS_H
