// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_STAMP_MEANING_H
#define CRN_STAMP_MEANING_H

#include "crn-timeline.h"

namespace ns3::crn
{
/// The moment of its step that a row's time marks.
enum StampMark
{
    STAMP_AUTO,
    STAMP_START,
    STAMP_MIDDLE,
    STAMP_END
};

/// The words of a file that may say what its times mean.
struct StampMeaning
{
    /// STAMP_AUTO where the file does not say.
    StampMark FindMark(const Timeline& timeline) const;

    /// Empty where the file does not say.
    std::string FindZone(const Timeline& timeline) const;

    std::string preamble;
    std::string timeName;
    std::string valueName;
};
} // namespace ns3::crn

#endif // CRN_STAMP_MEANING_H
