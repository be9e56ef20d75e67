// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_CHAIN_LEARNER_H
#define CRN_CHAIN_LEARNER_H

#include "ns3/crn-markov-chain.h"

#include <array>

namespace ns3::crn
{
/**
 * The forward filter of a two-state chain, which fits the chain by recursive maximum likelihood.
 *
 * EM would need hundreds of passes where the evidence of one slot is weak, because a rare, strong
 * signal then looks like a frequent, weak one. So Newton steps fit the transition probabilities
 * together with a dilution: the share by which busy reports should look more like noise.
 */
class ChainLearner
{
  public:
    /// Moves the belief on by this many slots, and returns the probability of idle.
    double Predict(uint64_t slots);

    /**
     * Takes in one slot's evidence, and returns the posterior probability of idle.
     * @param ratio the likelihood of busy over that of idle
     * @param dilutionSlope the derivative of its logarithm by the dilution
     */
    double Observe(double ratio, double dilutionSlope);

    /// Steps on the slots since the last call, and returns the dilution. @param kept of old
    /// evidence
    double Refit(double kept);

    const MarkovChain& GetChain() const
    {
        return m_chain;
    }

  private:
    using Vector = std::array<double, 3>; ///< The logits of the two transitions, and the dilution

    MarkovChain m_chain;
    double m_idle = 0.5;
    Vector m_idleSlope{};
    Vector m_score{};
    std::array<double, 9> m_information{};
};
} // namespace ns3::crn

#endif // CRN_CHAIN_LEARNER_H
