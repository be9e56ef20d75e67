// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FADING_H
#define CRN_FADING_H

#include "ns3/crn-random-stream.h"

#include "ns3/attribute.h"

namespace ns3::crn
{
/// A small-scale power gain of mean 1.
struct Fading
{
    enum Kind
    {
        NONE,
        RAYLEIGH,
        RICE,
        NAKAGAMI
    };

    Kind kind;
    double shape; ///< Rice's linear K factor, or Nakagami's m

    bool HasShape() const
    {
        return kind == RICE || kind == NAKAGAMI;
    }

    double Draw(RandomStream& random) const;

    /// Of the gain, for any kind but NONE.
    double Density(double gain) const;

    /// The gain's standard deviation.
    double GetDeviation() const;

    static Ptr<const AttributeChecker> MakeKindChecker();
};
} // namespace ns3::crn

#endif // CRN_FADING_H
