// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_PLACEMENT_H
#define CRN_PLACEMENT_H

#include "../readers/crn-positions.h"

#include "ns3/crn-deployment.h"

namespace ns3::crn
{
/// Makes a network's nodes from a file of positions, with path loss and shadowing between them.
class Placement : public Object, public Configurable
{
  public:
    static TypeId GetTypeId();

    bool HasFile() const
    {
        return !m_file.empty();
    }

    /// Reads the file. Returns the numbers of SUs and of channels that it names.
    std::pair<uint32_t, uint32_t> Load();

    /// @param slot the length of a block of fading
    void Deploy(Deployment& deployment, LicensedBand& band, const Time& slot);

    bool Ignores(const std::string& attribute) const override;

  private:
    std::string m_file;
    double m_exponent;
    double m_shadowingDb;
    double m_shadowingDistanceM;
    Positions m_positions;
};
} // namespace ns3::crn

#endif // CRN_PLACEMENT_H
