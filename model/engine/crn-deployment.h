// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_DEPLOYMENT_H
#define CRN_DEPLOYMENT_H

#include "ns3/crn-licensed-band.h"
#include "ns3/crn-primary-site.h"
#include "ns3/crn-schemes.h"

#include "ns3/error-model.h"
#include "ns3/node-container.h"
#include "ns3/propagation-loss-model.h"

namespace ns3::crn
{
/// True where it has a loss model of either kind.
bool HasLoss(SpectrumChannel& channel);

/// A network's nodes, and what lies between them.
struct Deployment
{
    struct Emulator
    {
        Ptr<Node> node;
        Scheme activity;
    };

    /// Fails where a role is missing, or a node has two.
    void Check(const LicensedBand& band, uint32_t channels) const;

    /**
     * The given spectrum channel, or one of the network's own. Under geometry that is shared with
     * the earlier networks on the same frequencies.
     */
    Ptr<SpectrumChannel> ChooseChannel(Ptr<const LicensedBand> band);

    /// Fails where a node has another network's radio on these frequencies that could not hear
    /// this.
    void CheckNeighbours(const LicensedBand& band) const;

    NodeContainer secondaryUsers;
    Ptr<Node> fusionCenter;
    std::vector<PrimarySite> primaries; ///< Each with its channel
    Ptr<Node> eavesdropper;
    std::vector<Emulator> emulators;
    Ptr<SpectrumChannel> channel;   ///< Null for one of the network's own
    Ptr<PropagationLossModel> loss; ///< For its own channel under geometry; null for Friis
    Ptr<ErrorModel> controlErrors;
    Ptr<ErrorModel> dataErrors;
    double controlLoss = 0; ///< Above 0, the network makes an error model of its own
    double dataLoss = 0;
    bool nominalByDefault = false; ///< Nobody chose between a nominal SNR and geometry
    Ptr<Object> placement;         ///< What made the nodes, if they came from a file
};
} // namespace ns3::crn

#endif // CRN_DEPLOYMENT_H
