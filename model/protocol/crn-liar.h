// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_LIAR_H
#define CRN_LIAR_H

#include "ns3/crn-detector.h"

namespace ns3::crn
{
/// \ingroup crn
/// How a lying SU changes the reports that it falsifies.
class Liar : public Object
{
  public:
    static TypeId GetTypeId();

    /**
     * The value to report in place of `value`. Either may be NO_REPORT.
     * @param detector the SU's own
     * @param random the SU's stream for sleeping and lying
     */
    virtual int16_t Falsify(int16_t value, const Detector& detector, RandomStream& random) = 0;
};

/// Reports the highest energy for the lowest, and so on.
class InvertingLiar : public Liar
{
  public:
    static TypeId GetTypeId();
    int16_t Falsify(int16_t value, const Detector& detector, RandomStream& random) override;
};

/// Reports the highest energy, or the lowest, whatever it sensed.
class ConstantLiar : public Liar
{
  public:
    static TypeId GetTypeId();
    int16_t Falsify(int16_t value, const Detector& detector, RandomStream& random) override;

  private:
    bool m_busy;
};
} // namespace ns3::crn

#endif // CRN_LIAR_H
