// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_LIAR_SCREEN_H
#define CRN_LIAR_SCREEN_H

#include "ns3/crn-fusion-rule.h"

#include <array>

namespace ns3::crn
{
constexpr size_t MAX_SYMBOLS = 8;

/// Counts or probabilities, by a report's symbol: its value cut to three bits.
using SymbolTable = std::array<double, MAX_SYMBOLS>;

/// Twice the log-likelihood ratio of the counts' own distribution to the expected one.
double GStatistic(const SymbolTable& counts, const SymbolTable& expected);

/// The mean symbol, and its variance.
std::pair<double, double> GetMoments(const SymbolTable& probabilities);

/**
 * Finds the SUs whose reports do not look like noise when the others' reports are low. It uses no
 * belief about the channel, so liars cannot hide by steering one, and suspects only a minority.
 */
class LiarScreen
{
  public:
    /// @param noise by SU, its distribution on an idle channel if it is honest
    explicit LiarScreen(std::vector<SymbolTable> noise);

    size_t GetSus() const
    {
        return m_sensors.size();
    }

    /// @param symbols by SU; NO_REPORT where there is none
    void Observe(const std::vector<int16_t>& symbols);

    /**
     * Updates the suspects; true if there is a new one.
     * @param kept of old evidence
     * @param known by SU, a minority that other evidence has found; may be empty
     */
    bool Review(double kept, const std::vector<bool>& known = {});

    bool Suspects(size_t su) const
    {
        return m_sensors[su].suspect;
    }

  private:
    struct SensorState
    {
        SymbolTable quietCounts{};
        double mean = 0; ///< Of its recent symbols
        bool suspect = false;
    };

    bool MajoritySeesSignal() const;

    std::vector<SymbolTable> m_noise;
    std::vector<SensorState> m_sensors;
    double m_slots = 0;
};
} // namespace ns3::crn

#endif // CRN_LIAR_SCREEN_H
