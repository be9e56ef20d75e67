// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_INVERSION_SCREEN_H
#define CRN_INVERSION_SCREEN_H

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ns3::crn
{
/**
 * Finds the SUs whose reports fall when most SUs' rise. In a plain sum, a large minority of them
 * cancels the rest. So each SU enters the sum with the sign of its own covariance with it, a power
 * iteration that splits the SUs into two camps. The larger camp is the honest one.
 */
class InversionScreen
{
  public:
    explicit InversionScreen(size_t sus);

    /// @param symbols by SU; NO_REPORT where there is none
    void Observe(const std::vector<int16_t>& symbols);

    /**
     * Adds the smaller camp to the liars.
     * @param kept of old evidence
     * @param liars by SU; those already known count for neither camp
     */
    void Review(double kept, std::vector<bool>& liars);

    bool Inverts(size_t su) const
    {
        return m_sensors[su].inverted;
    }

  private:
    struct SensorState
    {
        double reports = 0;
        double mean = 0;     ///< Of its recent symbols
        double weight = 1;   ///< In the sum, from -1 to 1
        double products = 0; ///< Of its excess and the others' sum
        double squares = 0;  ///< Of those products
        bool inverted = false;

        /// Its covariance with the others, in standard errors.
        double GetAgreement() const;
    };

    std::vector<SensorState> m_sensors;
};
} // namespace ns3::crn

#endif // CRN_INVERSION_SCREEN_H
