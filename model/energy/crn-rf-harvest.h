// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_RF_HARVEST_H
#define CRN_RF_HARVEST_H

#include "ns3/crn-harvest.h"

namespace ns3::crn
{
/// Rectifies the radio power that arrives on the SU's channel: a share of it, up to a limit.
class RfHarvest : public Harvest
{
  public:
    static TypeId GetTypeId();

    void Configure(double slotSeconds, double packetJoules) override;
    double Next() override;
    double GetMean() const override;
    std::vector<double> GetDistribution() const override;
    void CheckLasts(uint64_t slots) const override;
    void ExpectSlots(uint64_t slots) override;
    std::string Describe() const override;
    bool TakesRadio() const override;
    void ExpectRadio(std::optional<double> watts, double activeShare) override;
    void Absorb(double arrived, double seconds) override;
    std::string GetAddendName() const override;
    bool Ignores(const std::string& attribute) const override;

  private:
    double GetPackets(double watts, double seconds) const;
    double GetActivePackets() const;

    double m_powerDbm;
    double m_efficiency;
    double m_saturationDbm;
    std::string m_addedTo;

    double m_slotSeconds = 0;
    double m_packetJoules = 0;
    std::optional<double> m_expectedWatts;
    double m_activeShare = 0;
    double m_absorbed = 0;
};
} // namespace ns3::crn

#endif // CRN_RF_HARVEST_H
