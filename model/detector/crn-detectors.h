// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_DETECTORS_H
#define CRN_DETECTORS_H

#include "ns3/crn-detector.h"

namespace ns3::crn
{
/**
 * \ingroup crn
 * Each SU's configured detector. SUs that share one object are of one kind, and what follows from
 * a detector is worked out once for each kind.
 */
class Detectors
{
  public:
    Detectors() = default;

    /// One for all SUs.
    template <typename D>
    Detectors(Ptr<D> common)
        : m_kinds{Ptr<const Detector>(common)}
    {
    }

    /// Fails unless all have the same ReportBits.
    Detectors(const std::vector<Ptr<const Detector>>& bySu);

    const Detector& operator[](size_t su) const
    {
        return *m_kinds[GetKind(su)];
    }

    Ptr<const Detector> Get(size_t su) const
    {
        return m_kinds[GetKind(su)];
    }

    /// The detector of all SUs. Fails where they differ.
    const Detector& operator*() const;

    const Detector* operator->() const
    {
        return &**this;
    }

    uint32_t GetReportBits() const;

    /// The different detectors, in the order of their first SUs.
    const std::vector<Ptr<const Detector>>& GetKinds() const
    {
        return m_kinds;
    }

    /// An index into GetKinds.
    size_t GetKind(size_t su) const
    {
        return m_kindBySu.empty() ? 0 : m_kindBySu[su];
    }

    /// Fails unless each of this many SUs has a detector.
    void CheckServes(size_t sus) const;

    /// Says which SU has what detector: a key for work that can be shared.
    std::string GetKey() const;

  private:
    std::vector<Ptr<const Detector>> m_kinds;
    std::vector<size_t> m_kindBySu; ///< Empty where one was given for all
};
} // namespace ns3::crn

#endif // CRN_DETECTORS_H
