// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CBCSS_FUSION_H
#define CRN_CBCSS_FUSION_H

#include "../learning/crn-report-classifier.h"

#include "ns3/crn-fusion-rule.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * The first paper's CNN, trained on simulated reports at a range of SNRs or loaded from a file.
 */
class CbcssFusion : public FusionRule
{
  public:
    static TypeId GetTypeId();

    bool IsBusy(const Reports& reports) override;
    ModelFile ToModel() const override;
    bool Ignores(const std::string& attribute) const override;

  private:
    void DoConfigure() override;
    OperatingPoint Calibrate() override;

    /// With the training's seed and run, all that the classifier depends on.
    std::string GetSettings() const;
    ReportClassifier LoadOrTrain() const;
    ModelFile Train() const;

    std::string m_modelFile;
    double m_lowestSnrDb;
    double m_highestSnrDb;
    uint32_t m_examplesPerSnr;
    uint32_t m_epochs;
    uint32_t m_batchSize;
    std::shared_ptr<const ReportClassifier> m_classifier;
};
} // namespace ns3::crn

#endif // CRN_CBCSS_FUSION_H
