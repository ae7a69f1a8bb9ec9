#pragma once

#include "engine/cel/check/type.hpp"
#include "engine/cel/runtime/context.hpp"

namespace re2 {
class RE2;
}

namespace stowage::cel {

constexpr std::size_t kMostArguments = 4;
/// The types that `<` and sorting accept.
constexpr std::string_view kOrdered =
    "int uint double bool string bytes google.protobuf.Duration google.protobuf.Timestamp";

/// The arguments of a function, none of them an error. A receiver is the first.
struct Call {
    Context& context;
    std::span<const Value> args;
    const re2::RE2* pattern; ///< The second argument, if it is a literal regular expression.

    const Value& operator[](std::size_t i) const { return args[i]; }
    std::int64_t integerOr(std::size_t i, std::int64_t absent) const {
        return i < args.size() ? args[i].integer : absent;
    }
};

/// How upstream's cost of a call follows from the sizes of its first two arguments.
enum class Cost : std::uint8_t {
    Unit,
    Scan,
    ScanTwice,
    ScanSecond,
    ScanBoth,
    ScanShorter,
    Equality, ///< As ScanShorter, but for some of Kubernetes' own types.
    Search,
    Regex,
    Validate,
    Items, ///< A comparison for each item of a list, or a scan of a string.
    ItemsOfSecond,
    Includes,
    Join,
    NewList,
    Flatten,
    Pairs,
    PairsTwice,
    Square,
    Address,
    AddressText,
    Network,
    NetworkText,
};

/// How large upstream takes the result to be, when it estimates.
enum class ResultSize : std::uint8_t {
    Unknown, ///< Unbounded, unless its type has one size.
    Same,    ///< As the first argument.
    Part,    ///< At most that.
    Both,    ///< The first two together.
    Encoded,
    Quoted,
    Replaced,
    Pieces,
    Joined,
    Count, ///< The first argument's value.
    Slice,
    Square,
};

using Implementation = Value (*)(const Call&);

/// A row of a library's table.
struct Definition {
    std::string_view name; ///< That of a member function starts with a dot.
    /// Such as `list(A) int -> A`. A and B are any type, and T is each of `types` in turn.
    std::string_view written;
    Implementation run; ///< Null for what the evaluator does itself.
    Cost cost = Cost::Unit;
    ResultSize yield = ResultSize::Unknown;
    std::string_view types = {};
};

struct Overload : Definition {
    std::vector<Type> signature; ///< The parameters, then the result.
};

std::span<const Overload> overloadsOf(std::string_view name);
double callCost(Cost cost, double first, double second);
/// Charges for and runs the first overload that takes these values.
Value invoke(std::span<const Overload* const> overloads, const Call& call);

std::span<const Definition> operatorFunctions();
std::span<const Definition> conversionFunctions();
std::span<const Definition> optionalFunctions();
std::span<const Definition> stringFunctions();
std::span<const Definition> regexFunctions();
std::span<const Definition> listFunctions();
std::span<const Definition> quantityFunctions();
std::span<const Definition> semverFunctions();
std::span<const Definition> timeFunctions();
std::span<const Definition> networkFunctions();
std::span<const Definition> urlFunctions();
std::span<const Definition> namedFormatFunctions();

} // namespace stowage::cel
