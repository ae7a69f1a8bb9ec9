#pragma once

#include "engine/core/time.hpp"

#include <array>

namespace stowage::api {

/// Simulated time 0 on the calendar: Monday 2024-01-01, 00:00 UTC.
constexpr std::chrono::sys_days kCalendarStart{std::chrono::year(2024) / 1 / 1};

/// A CronJob's `schedule`.
class CronSchedule {
public:
    /// Five fields, a macro such as `@daily`, or `@every 90m`.
    static Result<CronSchedule> parse(std::string_view text);

    /// The first time that it names after `time`; kNever for a date that does not exist.
    Time after(Time time) const;
    bool operator==(const CronSchedule&) const = default;

private:
    enum Part : std::uint8_t { Minute, Hour, Day, Month, Weekday };

    bool has(Part part, unsigned value) const { return (m_values[part] >> value & 1) != 0; }
    bool runsOn(std::chrono::sys_days day) const;

    std::array<std::uint64_t, 5> m_values{}; ///< A bit for each value of each part.
    Duration m_every{0};
};

} // namespace stowage::api
