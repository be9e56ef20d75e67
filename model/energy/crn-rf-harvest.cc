// SPDX-License-Identifier: GPL-2.0-only

#include "crn-rf-harvest.h"

#include "ns3/crn-number.h"

#include "ns3/double.h"
#include "ns3/string.h"

#include <algorithm>
#include <utility>

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(RfHarvest);

TypeId
RfHarvest::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::RfHarvest")
            .SetParent<Harvest>()
            .SetGroupName("Crn")
            .AddConstructor<RfHarvest>()
            .AddAttribute(
                "PowerDbm",
                "The power that reaches an SU from an active primary user, under nominal links",
                DoubleValue(6),
                MakeDoubleAccessor(&RfHarvest::m_powerDbm),
                MakeDoubleChecker<double>(-100, 60))
            .AddAttribute("Efficiency",
                          "Share of the arriving radio power that reaches the battery",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&RfHarvest::m_efficiency),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("SaturationDbm",
                          "The most power that the rectifier gives",
                          DoubleValue(100),
                          MakeDoubleAccessor(&RfHarvest::m_saturationDbm),
                          MakeDoubleChecker<double>(-100, 100))
            .AddAttribute("AddedTo",
                          "The short name or TypeId of another harvest to add; empty for none",
                          StringValue(""),
                          Fixed(MakeStringAccessor(&RfHarvest::m_addedTo)),
                          MakeStringChecker());
    return tid;
}

void
RfHarvest::Configure(double slotSeconds, double packetJoules)
{
    m_slotSeconds = slotSeconds;
    m_packetJoules = packetJoules;
    LockAttributes();
}

double
RfHarvest::GetPackets(double watts, double seconds) const
{
    return std::min(m_efficiency * watts, DbmToWatts(m_saturationDbm)) * seconds / m_packetJoules;
}

double
RfHarvest::GetActivePackets() const
{
    return GetPackets(m_expectedWatts.value_or(DbmToWatts(m_powerDbm)), m_slotSeconds);
}

void
RfHarvest::Absorb(double arrived, double seconds)
{
    if (arrived > 0)
    {
        m_absorbed =
            GetPackets(m_expectedWatts ? arrived : arrived * DbmToWatts(m_powerDbm), seconds);
    }
}

double
RfHarvest::Next()
{
    return std::exchange(m_absorbed, 0) + (GetAddend() ? GetAddend()->Next() : 0);
}

double
RfHarvest::GetMean() const
{
    return m_activeShare * GetActivePackets() + (GetAddend() ? GetAddend()->GetMean() : 0);
}

std::vector<double>
RfHarvest::GetDistribution() const
{
    const auto other = GetAddend() ? GetAddend()->GetDistribution() : std::vector{1.0};
    const double active = std::min(GetActivePackets(), 1e6);
    const auto whole = static_cast<size_t>(active);
    std::vector<double> distribution(other.size() + whole + 1);
    for (size_t packets = 0; packets < other.size(); ++packets)
    {
        distribution[packets] += other[packets] * (1 - m_activeShare);
        distribution[packets + whole] += other[packets] * m_activeShare * (whole + 1 - active);
        distribution[packets + whole + 1] += other[packets] * m_activeShare * (active - whole);
    }
    return distribution;
}

void
RfHarvest::CheckLasts(uint64_t slots) const
{
    if (GetAddend())
    {
        GetAddend()->CheckLasts(slots);
    }
}

void
RfHarvest::ExpectSlots(uint64_t slots)
{
    if (GetAddend())
    {
        GetAddend()->ExpectSlots(slots);
    }
}

std::string
RfHarvest::Describe() const
{
    return GetAddend() ? GetAddend()->Describe() : "";
}

bool
RfHarvest::TakesRadio() const
{
    return true;
}

void
RfHarvest::ExpectRadio(std::optional<double> watts, double activeShare)
{
    m_expectedWatts = watts;
    m_activeShare = activeShare;
}

std::string
RfHarvest::GetAddendName() const
{
    return m_addedTo;
}

bool
RfHarvest::Ignores(const std::string& attribute) const
{
    return attribute == "PowerDbm" && m_expectedWatts;
}
} // namespace ns3::crn
