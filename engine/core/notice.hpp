#pragma once

#include "engine/core/name.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace stowage {

struct SourceLocation {
    Name file;
    int line = 0; ///< From 1; 0 when there is none.

    auto operator<=>(const SourceLocation&) const = default;
};

enum class Severity : std::uint8_t { Error, Warning, Info };

/// Something that the user should know about their input: a fault, or a thing that is not modelled.
struct Notice {
    Severity severity = Severity::Warning;
    SourceLocation location;
    std::string object; ///< `Kind/namespace/name`, or empty.
    std::string message;
    bool isOfIdleEntry = false; ///< An entry of the timeline found nothing to act on.
    bool leavesWorkOut = false; ///< So the run may look better than the input is.
    std::string field;          ///< The path in `object` that it is about, as `spec.jobs[2].gpus`; or empty.

    auto operator<=>(const Notice&) const = default;
};
using Notices = std::vector<Notice>;

std::string_view toString(Severity severity);
/// `file:line: object: message`, less the parts that it lacks.
std::string toString(const Notice& notice);

} // namespace stowage
