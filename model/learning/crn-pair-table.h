// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PAIR_TABLE_H
#define CRN_PAIR_TABLE_H

#include "ns3/crn-perceptron.h"

namespace ns3::crn
{
/**
 * What each pair of neighbouring reports adds to the CNN's logit. A 1x2 filter sees only a few
 * distinct inputs, so this table is all that the network computes.
 *
 * A report is a mix of input levels. With one or two bits it is one level; with more, the two
 * nearest of four; when missing, its sensor's `fill`. A lone sensor is paired with itself.
 */
struct PairTable
{
    PairTable(uint32_t sensorCount, uint32_t reportBits);

    /// The weight on each level. A report above the range counts as the highest.
    const float* Mix(uint32_t sensor, int16_t report) const;

    double Logit(const int16_t* reports) const;

    /// Adds `factor` times the derivative of Logit by each of `terms`.
    void AddGradient(const int16_t* reports, float factor, Perceptron::Values& gradient) const;

    uint32_t sensors;
    uint32_t bits;
    uint32_t pairs;
    uint32_t levels;
    Perceptron::Values mixes; ///< By report, then level.
    Perceptron::Values fill;  ///< By sensor, then level.
    Perceptron::Values terms; ///< By pair, left level, then right level.
};
} // namespace ns3::crn

#endif // CRN_PAIR_TABLE_H
