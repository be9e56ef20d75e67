// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_HMM_FUSION_H
#define CRN_HMM_FUSION_H

#include "crn-hmm-tracker.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * Tracks each channel as a hidden Markov chain. Needs no labels, SNRs or training run.
 */
class HmmFusion : public FusionRule
{
  public:
    static TypeId GetTypeId();

    bool IsBusy(const Reports& reports) override;
    Verdict Fuse(const Reports& reports) override;

  private:
    void DoConfigure() override;
    OperatingPoint Calibrate() override;

    double m_memory;
    uint32_t m_shift = 0; ///< From a report's value to its symbol
    Reports m_symbols;
    std::vector<HmmTracker> m_channels;
};
} // namespace ns3::crn

#endif // CRN_HMM_FUSION_H
