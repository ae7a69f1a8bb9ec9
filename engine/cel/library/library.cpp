#include "engine/cel/library/library.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace stowage::cel {
namespace {

using OverloadsByName = std::map<std::string_view, std::vector<Overload>>;

Kind kindNamed(std::string_view name) {
    static constexpr std::pair<std::string_view, Kind> kShortNames[] = {
        {"optional", Kind::Optional},   {"quantity", Kind::Quantity},
        {"semver", Kind::Semver},       {"duration", Kind::Duration},
        {"timestamp", Kind::Timestamp}, {"ip", Kind::Ip},
        {"cidr", Kind::Cidr},           {"url", Kind::Url},
        {"format", Kind::Format},
    };
    for (const auto& [shortName, kind] : kShortNames)
        if (name == shortName) return kind;
    for (int kind = 0; kind < static_cast<int>(Kind::Dyn); ++kind)
        if (kindName(static_cast<Kind>(kind)) == name) return static_cast<Kind>(kind);
    return Kind::Dyn;
}

/// Reads one type off the front of `text`.
Type readType(std::string_view& text, std::string_view each) {
    const std::string_view name = text.substr(0, text.find_first_of("(,)"));
    text.remove_prefix(name.size());
    if (name == "A" || name == "B") return {.kind = Kind::Variable, .variable = name == "A" ? 0U : 1U};
    Type type{kindNamed(name == "T" ? each : name)};
    if (!text.starts_with('(')) return type;
    while (!text.starts_with(')')) {
        text.remove_prefix(1);
        type.parameters.push_back(readType(text, each));
    }
    text.remove_prefix(1);
    return type;
}

void define(OverloadsByName& catalogue, const Definition& definition) {
    for (const std::string_view each : split(definition.types.empty() ? "dyn" : definition.types, ' ')) {
        Overload overload{definition, {}};
        for (std::string_view word : split(definition.written, ' '))
            if (word != "->") overload.signature.push_back(readType(word, each));
        catalogue[definition.name].push_back(std::move(overload));
    }
}

OverloadsByName buildCatalogue() {
    OverloadsByName catalogue;
    for (const auto table : {operatorFunctions(), conversionFunctions(), optionalFunctions(), stringFunctions(),
                             regexFunctions(), listFunctions(), quantityFunctions(), semverFunctions(), timeFunctions(),
                             networkFunctions(), urlFunctions(), namedFormatFunctions()})
        for (const Definition& definition : table) define(catalogue, definition);
    return catalogue;
}

/// As upstream, a list is judged by its first item.
bool takes(const Type& type, const Value& value) {
    if (type.kind >= Kind::Dyn) return true;
    if (type.kind != value.kind) return false;
    if (type.kind != Kind::List || value.size == 0 || type.parameters[0].kind == Kind::List) return true;
    return takes(type.parameters[0], value.items().front());
}

bool takes(const Overload& overload, std::span<const Value> args) {
    for (std::size_t i = 0; i < args.size(); ++i)
        if (!takes(overload.signature[i], args[i])) return false;
    return true;
}

/// Upstream has three wordings, which follow from how it binds each function.
Value mismatch(std::string_view qualifiedName, const Call& call) {
    const std::string_view name = qualifiedName.substr(qualifiedName.starts_with('.') ? 1 : 0);
    if (call.pattern || isOneOf(name, "!_ @in contains startsWith endsWith")) return Value::noOverload();
    if (name.ends_with('_') || isOneOf(name, "size matches")) {
        const auto takesFirst = [&call](const Overload& overload) { return takes(overload.signature[0], call[0]); };
        const bool isReceived = call[0].kind == Kind::String || (name == "-_" && call[0].kind == Kind::Bool) ||
                                std::ranges::any_of(overloadsOf(qualifiedName), takesFirst);
        return isReceived ? Value::noOverload() : call.context.error("no such overload: {}", name);
    }
    std::string kinds;
    for (const Value& arg : call.args) kinds.append(kinds.empty() ? "" : ", ").append(kindName(arg.kind));
    return call.context.error("no such overload: {}({})", name, kinds);
}

void charge(const Overload& overload, const Call& call) {
    if (overload.cost == Cost::Unit || overload.yield == ResultSize::Slice) return call.context.charge(1);
    const double first = overload.yield == ResultSize::Count ? static_cast<double>(call[0].integer) : call[0].size;
    const Cost rule = overload.cost == Cost::Items && call[0].kind == Kind::String ? Cost::Scan : overload.cost;
    const double cost = callCost(rule, first, call.args.size() > 1 ? call[1].size : 0);
    call.context.charge(static_cast<std::uint64_t>(std::clamp(cost, 1.0, kMostCost + 1.0)));
}

} // namespace

std::span<const Overload> overloadsOf(std::string_view name) {
    static const OverloadsByName kCatalogue = buildCatalogue();
    const auto found = kCatalogue.find(name);
    return found == kCatalogue.end() ? std::span<const Overload>() : found->second;
}

double callCost(Cost cost, double first, double second) {
    const auto scan = [](double characters) { return std::ceil(characters * 0.1); };
    switch (cost) {
    case Cost::Scan: return scan(first);
    case Cost::ScanTwice: return scan(2 * first);
    case Cost::ScanSecond: return scan(second);
    case Cost::ScanBoth: return scan(first + second);
    case Cost::ScanShorter:
    case Cost::Equality: return scan(std::min(first, second));
    case Cost::Search: return scan(first) * scan(second);
    case Cost::Regex: return scan(first + 1) * std::ceil(second / 4);
    case Cost::Validate: return 32 * scan(second);
    case Cost::Items:
    case Cost::Includes:
    case Cost::Join:
    case Cost::NewList:
    case Cost::Flatten: return first;
    case Cost::ItemsOfSecond: return second;
    case Cost::Pairs: return 1 + first * second;
    case Cost::PairsTwice: return 1 + 2 * first * second;
    case Cost::Square: return 2 * first * first;
    case Cost::Address: return 4;
    case Cost::AddressText: return 4 + scan(second);
    case Cost::Network: return 7;
    case Cost::NetworkText: return 7 + scan(second);
    default: return 1;
    }
}

Value invoke(std::span<const Overload* const> overloads, const Call& call) {
    for (const Overload* overload : overloads) {
        if (!takes(*overload, call.args)) continue;
        charge(*overload, call);
        return overload->run(call);
    }
    call.context.charge(1);
    return mismatch(overloads.front()->name, call);
}

} // namespace stowage::cel
