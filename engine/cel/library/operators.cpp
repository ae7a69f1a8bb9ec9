#include "engine/cel/library/arithmetic.hpp"
#include "engine/cel/library/library.hpp"
#include "engine/cel/runtime/compare.hpp"
#include "engine/cel/runtime/maps.hpp"
#include "engine/core/utf8.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

constexpr std::string_view kNumbers = "int uint double";

template <char Symbol>
Value arithmetic(const Call& call) {
    return calculate(Symbol, call[0], call[1]);
}

Value negate(const Call& call) {
    return call[0].kind == Kind::Double ? Value::ofDouble(-call[0].real) : calculate('-', Value::ofInt(0), call[0]);
}

Value joinTexts(const Call& call) {
    return call.context.text(std::string(call[0].text()).append(call[1].text()), call[0].kind);
}

Value joinLists(const Call& call) {
    const std::span<Value> items = call.context.allocate(call[0].size + call[1].size);
    std::ranges::copy(call[1].items(), std::ranges::copy(call[0].items(), items.begin()).out);
    return Value::ofItems(items);
}

template <bool IfLess, bool IfEqual, bool IfGreater>
Value relation(const Call& call) {
    const std::partial_ordering ordering = order(call[0], call[1]);
    if (ordering == std::partial_ordering::unordered) return Value::error("NaN values cannot be ordered");
    return Value::ofBool(std::is_lt(ordering) ? IfLess : std::is_gt(ordering) ? IfGreater : IfEqual);
}

Value sizeOf(const Call& call) {
    if (call[0].kind == Kind::Map) return Value::ofSize(entriesOf(call.context, call[0]).size() / 2);
    if (call[0].kind != Kind::String) return Value::ofSize(call[0].size);
    call.context.work(call[0].size);
    return Value::ofSize(countCharacters(call[0].text()));
}

constexpr Definition kOperators[] = {
    {"_?_:_", "bool A A -> A", nullptr},
    {"_[_]", "list(A) int -> A", nullptr},
    {"_[_]", "map(A,B) A -> B", nullptr},
    {"!_", "bool -> bool", [](const Call& call) { return Value::ofBool(call[0].is(false)); }},
    {"-_", "T -> T", negate, Cost::Unit, ResultSize::Unknown, "int double"},
    {"_+_", "T T -> T", arithmetic<'+'>, Cost::Unit, ResultSize::Unknown, kNumbers},
    {"_+_", "T T -> T", joinTexts, Cost::ScanBoth, ResultSize::Both, "string bytes"},
    {"_+_", "list(A) list(A) -> list(A)", joinLists, Cost::Unit, ResultSize::Both},
    {"_-_", "T T -> T", arithmetic<'-'>, Cost::Unit, ResultSize::Unknown, kNumbers},
    {"_*_", "T T -> T", arithmetic<'*'>, Cost::Unit, ResultSize::Unknown, kNumbers},
    {"_/_", "T T -> T", arithmetic<'/'>, Cost::Unit, ResultSize::Unknown, kNumbers},
    {"_%_", "T T -> T", arithmetic<'%'>, Cost::Unit, ResultSize::Unknown, "int uint"},
    {"_==_", "A A -> bool", [](const Call& call) { return equal(call.context, call[0], call[1]); }, Cost::Equality},
    {"_!=_", "A A -> bool",
     [](const Call& call) { return Value::ofBool(!equal(call.context, call[0], call[1]).is(true)); },
     Cost::ScanShorter},
    {"@in", "A list(A) -> bool",
     [](const Call& call) { return Value::ofBool(contains(call.context, call[1].items(), call[0])); },
     Cost::ItemsOfSecond},
    {"@in", "A map(A,B) -> bool",
     [](const Call& call) { return Value::ofBool(hasKey(call.context, call[1], call[0])); }},
};

std::vector<Definition> buildOperators() {
    std::vector<Definition> table(std::begin(kOperators), std::end(kOperators));
    const std::pair<std::string_view, Implementation> relations[] = {
        {"_<_", relation<true, false, false>},
        {"_<=_", relation<true, true, false>},
        {"_>_", relation<false, false, true>},
        {"_>=_", relation<false, true, true>},
    };
    for (const auto& [name, run] : relations) {
        for (const std::string_view written : {"int T -> bool", "uint T -> bool", "double T -> bool"})
            table.push_back({name, written, run, Cost::Unit, ResultSize::Unknown, kNumbers});
        table.push_back({name, "T T -> bool", run, Cost::ScanShorter, ResultSize::Unknown, "string bytes"});
        table.push_back({name, "T T -> bool", run, Cost::Unit, ResultSize::Unknown, "bool duration timestamp"});
    }
    for (const std::string_view name : {"size", ".size"})
        for (const std::string_view written : {"string -> int", "bytes -> int", "list(A) -> int", "map(A,B) -> int"})
            table.push_back({name, written, sizeOf});
    return table;
}

} // namespace

std::span<const Definition> operatorFunctions() {
    static const std::vector<Definition> kTable = buildOperators();
    return kTable;
}

} // namespace stowage::cel
