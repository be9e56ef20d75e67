// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FALSIFIER_H
#define CRN_FALSIFIER_H

#include "ns3/crn-random-stream.h"

namespace ns3::crn
{
/// How a lying SU changes its reports.
struct Falsifier
{
    enum Kind
    {
        INVERT,
        ALWAYS_BUSY,
        ALWAYS_IDLE
    };

    Kind kind = INVERT;
    double probability = 0; ///< 0 is an honest SU

    int16_t Apply(int16_t value, uint32_t bits, RandomStream& random) const
    {
        if (probability == 0 || random.Uniform() >= probability)
        {
            return value;
        }
        int highest = (1 << bits) - 1;
        if (kind == INVERT)
        {
            return value < 0 ? value : highest - value; // a censored report stays unsent
        }
        return kind == ALWAYS_BUSY ? highest : 0;
    }
};
} // namespace ns3::crn

#endif // CRN_FALSIFIER_H
