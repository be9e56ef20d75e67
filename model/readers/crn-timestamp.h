// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_TIMESTAMP_H
#define CRN_TIMESTAMP_H

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ns3::crn
{
constexpr double SECONDS_PER_DAY = 86400;

/// A date, a time of day or both, as written.
struct Timestamp
{
    enum Form : uint8_t
    {
        CLOCK,   ///< A time of day alone
        ELAPSED, ///< A count of seconds
        DATE,
        SLASHED, ///< As 01/02/2024: month and day stand as written, and may be the other way round
        DOTTED   ///< As 01.02.2024, likewise
    };

    bool HasDate() const
    {
        return form >= DATE;
    }

    /// As "CET", "UTC" or "UTC-07:00". Empty where none is written.
    std::string FormatZone() const;

    double seconds = 0;
    std::array<char, 6> zone{}; ///< Its name; UTC where only an offset is written
    int16_t zoneMinutes = 0;    ///< Ahead of that zone
    uint16_t year = 0;          ///< 0 where none is written
    uint8_t month = 0;
    uint8_t day = 0;
    Form form = CLOCK;
    bool beginsInterval = false;
};

/**
 * Reads ISO, compact, slashed, dotted and English dates, and 12- or 24-hour times with a zone.
 * An ISO interval gives its beginning.
 */
std::optional<Timestamp> ParseTimestamp(std::string_view text);

/// Days since 1970. Nothing for a date that does not exist.
std::optional<int> DayNumber(int year, int month, int day);

/// As 2024-02-01 13:00:00.
std::string FormatTimestamp(double secondsSince1970);
} // namespace ns3::crn

#endif // CRN_TIMESTAMP_H
