// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SENSING_LOG_H
#define CRN_SENSING_LOG_H

#include <cstdint>
#include <vector>

namespace ns3::crn
{
/**
 * \ingroup crn
 * Past reports with the true state of the channel, one row per slot.
 */
struct SensingLog
{
    static constexpr uint32_t MAX_SENSORS = 2000;
    static constexpr uint32_t MAX_BITS = 8;

    uint32_t sensors = 0;
    uint32_t bits = 1;
    std::vector<int16_t> reports; ///< Row-major; 0 to 2^bits - 1, or -1 where missing.
    std::vector<uint8_t> busy;
};
} // namespace ns3::crn

#endif // CRN_SENSING_LOG_H
