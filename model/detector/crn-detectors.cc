// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-detectors.h"

#include "ns3/crn-error.h"

#include <algorithm>

namespace ns3::crn
{
Detectors::Detectors(const std::vector<Ptr<const Detector>>& bySu)
{
    for (const auto& detector : bySu)
    {
        m_kindBySu.push_back(std::find(m_kinds.begin(), m_kinds.end(), detector) - m_kinds.begin());
        if (m_kindBySu.back() == m_kinds.size())
        {
            m_kinds.push_back(detector);
        }
        if (detector->GetReportBits() != GetReportBits())
        {
            Fail("ns3::crn::Detector::ReportBits must be the same for all SUs, but SU 1 has ",
                 GetReportBits(),
                 " and SU ",
                 m_kindBySu.size(),
                 " has ",
                 detector->GetReportBits());
        }
    }
}

const Detector&
Detectors::operator*() const
{
    if (m_kinds.size() != 1)
    {
        Fail("the SUs have no common detector: the fusion rule must use detector[su]");
    }
    return *m_kinds[0];
}

uint32_t
Detectors::GetReportBits() const
{
    NS_ASSERT(!m_kinds.empty());
    return m_kinds[0]->GetReportBits();
}

void
Detectors::CheckServes(size_t sus) const
{
    if (m_kinds.empty() || (!m_kindBySu.empty() && m_kindBySu.size() != sus))
    {
        Fail("there are ", m_kindBySu.size(), " detectors for ", sus, " SUs");
    }
}

std::string
Detectors::GetKey() const
{
    std::string key;
    for (const auto& detector : m_kinds)
    {
        key += detector->GetKey();
    }
    for (size_t su = 0; m_kinds.size() > 1 && su < m_kindBySu.size(); ++su)
    {
        key += ' ' + std::to_string(m_kindBySu[su]);
    }
    return key;
}
} // namespace ns3::crn
