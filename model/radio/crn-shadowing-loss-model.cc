// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-shadowing-loss-model.h"

#include "ns3/double.h"
#include "ns3/mobility-model.h"

#include <cmath>

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(CorrelatedShadowingLossModel);

TypeId
CorrelatedShadowingLossModel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::CorrelatedShadowingLossModel")
            .SetParent<PropagationLossModel>()
            .SetGroupName("Crn")
            .AddConstructor<CorrelatedShadowingLossModel>()
            .AddAttribute("SigmaDb",
                          "Standard deviation, in dB",
                          DoubleValue(6),
                          MakeDoubleAccessor(&CorrelatedShadowingLossModel::m_sigmaDb),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute(
                "CorrelationDistanceM",
                "Where the correlation has fallen to 1/e, in metres",
                DoubleValue(20),
                Fixed(MakeDoubleAccessor(&CorrelatedShadowingLossModel::m_correlationDistanceM)),
                MakeDoubleChecker<double>(1e-3, 1e9));
    return tid;
}

bool
CorrelatedShadowingLossModel::Ignores(const std::string& attribute) const
{
    return attribute == "CorrelationDistanceM" && m_sigmaDb == 0;
}

Vector2D
CorrelatedShadowingLossModel::DrawWavenumber() const
{
    // The spectrum of an exponential correlation in the plane, drawn by inversion.
    double tail = m_random.Uniform();
    double length = std::sqrt(1 / (tail * tail) - 1) / m_correlationDistanceM;
    double angle = 2 * M_PI * m_random.Uniform();
    return {length * std::cos(angle), length * std::sin(angle)};
}

double
CorrelatedShadowingLossModel::DoCalcRxPower(double txPowerDbm,
                                            Ptr<MobilityModel> a,
                                            Ptr<MobilityModel> b) const
{
    constexpr size_t WAVES = 64;
    while (m_waves.size() < WAVES)
    {
        // ns-3 makes this method const, though it is the first use.
        const_cast<CorrelatedShadowingLossModel*>(this)->LockAttributes();
        m_waves.push_back({DrawWavenumber(), DrawWavenumber(), 2 * M_PI * m_random.Uniform()});
    }
    auto field = [this](const Vector& p, const Vector& q) {
        double sum = 0;
        for (const Wave& wave : m_waves)
        {
            sum += std::cos(wave.first.x * p.x + wave.first.y * p.y + wave.second.x * q.x +
                            wave.second.y * q.y + wave.phase);
        }
        return sum;
    };
    // Adding both directions makes the link reciprocal. On a short link the two are correlated.
    Vector p = a->GetPosition();
    Vector q = b->GetPosition();
    double alike = std::exp(-2 * std::hypot(p.x - q.x, p.y - q.y) / m_correlationDistanceM);
    return txPowerDbm + m_sigmaDb * (field(p, q) + field(q, p)) / std::sqrt(WAVES * (1 + alike));
}

int64_t
CorrelatedShadowingLossModel::DoAssignStreams(int64_t stream)
{
    m_random.SetStream(stream);
    m_waves.clear();
    return 1;
}
} // namespace ns3::crn
