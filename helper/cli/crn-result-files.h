// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_RESULT_FILES_H
#define CRN_RESULT_FILES_H

#include "ns3/crn-flags.h"

#include <string>
#include <vector>

namespace ns3::crn
{
/// What a program is about to read and write, to be checked before it starts.
struct ResultFiles
{
    struct File
    {
        std::string flag;
        std::string path; ///< Empty where the flag was not given
    };

    /// Takes every attribute that was given as text for the name of an input.
    ResultFiles& Reading(const Flags& flags);

    /**
     * Makes the folder. Fails where the run would replace an input, another of its outputs, another
     * program's results, or anything but a model with a model; or would leave an earlier run's
     * files beside its own.
     */
    void Prepare() const;

    std::string folder;                  ///< --out; empty for none
    std::vector<std::string> ownColumns; ///< Only this program's summary.csv has one of these
    std::vector<std::string> written{};  ///< Names in the folder, beside summary.csv
    std::vector<std::string> skipped{};  ///< Those that the program writes under other flags
    std::vector<File> inputs{};
    std::vector<File> savedModels{};
};
} // namespace ns3::crn

#endif // CRN_RESULT_FILES_H
