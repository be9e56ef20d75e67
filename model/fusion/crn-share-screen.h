// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SHARE_SCREEN_H
#define CRN_SHARE_SCREEN_H

#include "crn-liar-screen.h"

namespace ns3::crn
{
/**
 * Finds the SUs that do not fit their known SNRs. All honest SUs' reports are mixtures of noise and
 * signal with one share of busy slots. The test takes each SU's own counts, and the share that most
 * SUs allow, so it is as sharp under the largest minority as under one liar.
 */
class ShareScreen
{
  public:
    /// By SU, its distributions if it is honest. Without the busy ones, none fits.
    ShareScreen(const std::vector<SymbolTable>& noise, const std::vector<SymbolTable>& busy);

    /// @param symbols by SU; NO_REPORT where there is none
    void Observe(const std::vector<int16_t>& symbols);

    /// Updates the misfits. @param kept of old evidence
    void Review(double kept);

    /// By SU.
    const std::vector<bool>& GetMisfits() const
    {
        return m_misfits;
    }

    /// Where they do not, it is the SNRs that are wrong.
    bool MostFit() const
    {
        return m_mostFit;
    }

    /**
     * An SU's distributions when idle and busy, if it is honest as often as its counts allow and
     * otherwise ignores the channel.
     * @param mostHonest caps the share of its reports that are taken as honest
     */
    std::pair<SymbolTable, SymbolTable> Explain(size_t su, double mostHonest) const;

  private:
    struct SensorState
    {
        SymbolTable noise;
        SymbolTable busy;
        SymbolTable counts{};
    };

    /// The least and the greatest share of busy slots that its counts allow, if any does.
    static std::optional<std::pair<double, double>> GetShares(const SensorState& sensor,
                                                              bool misfit);

    std::vector<SensorState> m_sensors;
    std::vector<bool> m_misfits;
    bool m_mostFit;
    double m_share = 0.5; ///< Of busy slots, by most SUs
};
} // namespace ns3::crn

#endif // CRN_SHARE_SCREEN_H
