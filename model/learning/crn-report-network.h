// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_REPORT_NETWORK_H
#define CRN_REPORT_NETWORK_H

#include "../readers/crn-sensing-log.h"
#include "crn-pair-table.h"

#include "ns3/crn-perceptron.h"

#include <array>

namespace ns3::crn
{
/**
 * The first paper's CNN in training. Its filters and dense layer form a perceptron from a pair of
 * input levels to that pair's term at each position, which runs once per batch, not once per row.
 * The dense layer holds the difference of the softmax's two rows, on which alone the loss depends.
 */
class ReportNetwork
{
  public:
    /// @param log must outlive the network
    ReportNetwork(const SensingLog& log, RandomStream& random);

    /// The table of the present weights.
    const PairTable& Tabulate();

    /// Sets the gradients of the mean cross-entropy of these rows.
    void Backward(const std::vector<uint32_t>& rows);

    void Step(double rate, double momentum);

    /// Fills missing reports with the blend of idle and busy ones that favours neither state.
    void BalanceFill();

    Perceptron& GetPerceptron()
    {
        return m_perceptron;
    }

  private:
    void MeasureInputs();
    void SetFill(double busyShare);

    const SensingLog& m_log;
    PairTable m_table;
    Perceptron m_perceptron;
    Perceptron::Values m_levelPairs;
    std::array<std::vector<double>, 2> m_meanMix; ///< When idle and busy: by sensor, then level.
};
} // namespace ns3::crn

#endif // CRN_REPORT_NETWORK_H
