#pragma once

#include "engine/api/object.hpp"
#include "engine/core/result.hpp"

#include <initializer_list>

namespace stowage::analysis::review {

enum class State : std::uint8_t {
    Waiting,
    Pending,
    Running,
    Stuck,
    Terminating,
    Succeeded,
    Failed,
    Ready,
    NotReady,
    Cordoned,
    Odd,
};
constexpr std::string_view kStateNames[] = {"Waiting", "Pending", "Running",  "Stuck",    "Terminating", "Succeeded",
                                            "Failed",  "Ready",   "NotReady", "Cordoned", "Odd"};
constexpr std::string_view toString(State state) {
    return kStateNames[static_cast<std::size_t>(state)];
}

/// A thing must meet all of it.
struct Filter {
    std::vector<std::string> words; ///< Parts of its name, in lower case.
    api::LabelSelector labels;
    Name tenant;
    std::optional<State> state;

    /// Terms between blanks or commas: a word, `KEY=VALUE`, `KEY!=VALUE`, `KEY=` for any value, `tenant:NAMESPACE`
    /// and `state:STATE`.
    static Result<Filter> parse(std::string_view text);

    bool isEmpty() const { return words.empty() && labels.requirements.empty() && tenant.empty() && !state; }
    bool acceptsName(Name name, const api::Labels& own) const;
    bool acceptsTenant(Name ns) const { return tenant.empty() || tenant == ns; }
    bool acceptsAnyOf(std::initializer_list<std::optional<State>> states) const;
};

/// Whatever its case.
Result<State> parseState(std::string_view name);

} // namespace stowage::analysis::review
