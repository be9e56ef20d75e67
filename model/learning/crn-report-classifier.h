// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_REPORT_CLASSIFIER_H
#define CRN_REPORT_CLASSIFIER_H

#include "../readers/crn-sensing-log.h"
#include "crn-pair-table.h"

#include "ns3/crn-model-file.h"
#include "ns3/crn-random-stream.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * The first paper's CNN, trained: K filters of 1x2, ReLU, a dense layer and a two-class softmax.
 */
class ReportClassifier
{
  public:
    struct Training
    {
        uint32_t epochs = 30;
        uint32_t batchSize = 128;
        double rate = 0.01; ///< Falls to a tenth every 10 epochs.
        double momentum = 0.9;
    };

    /// Takes time in K^2 for each batch, and in K for each row.
    static ReportClassifier Train(const SensingLog& log,
                                  const Training& training,
                                  RandomStream& random);

    /// Busy if above 0. Takes time in K. @param reports one per sensor, -1 where missing
    double BusyLogit(const int16_t* reports) const;

    uint32_t GetSensors() const;
    uint32_t GetBits() const;

    /// Of kind "cbcss", with the one-value arrays "sus" and "report_bits".
    ModelFile ToModel() const;
    static ReportClassifier FromModel(const ModelFile& model);

  private:
    explicit ReportClassifier(PairTable table);

    PairTable m_table;
};
} // namespace ns3::crn

#endif // CRN_REPORT_CLASSIFIER_H
