#include "engine/cel/library/library.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

/// A quantity as written: `-`, `1`, `5` and `Gi` for -1.5Gi.
struct WrittenQuantity {
    std::string_view sign, whole, fraction, suffix;
};

std::string_view take(std::string_view& text, std::string_view characters, std::size_t most = std::string_view::npos) {
    const std::string_view taken = text.substr(0, std::min(text.find_first_not_of(characters), most));
    text.remove_prefix(taken.size());
    return taken;
}

constexpr std::string_view kDigits = "0123456789";

WrittenQuantity spellingOf(std::string_view text) {
    WrittenQuantity spelling{.sign = take(text, "+-", 1)};
    take(text, "0");
    spelling.whole = take(text, kDigits);
    if (!take(text, ".", 1).empty()) spelling.fraction = take(text, kDigits);
    spelling.suffix = text;
    return spelling;
}

/// Upstream calls a quantity an integer only if its parser kept it as one, which it decides from the spelling:
/// `1536Mi` is one, and `1.5Gi` and `1000m` are not.
Form formOf(const WrittenQuantity& spelling) {
    const std::size_t whole = std::max<std::size_t>(spelling.whole.size(), 1);
    bool isInteger = false;
    if (spelling.suffix.ends_with('i')) {
        const std::size_t thousands = std::string_view("KMGTPE").find(spelling.suffix.front()) + 1;
        isInteger = spelling.fraction.empty() && whole + 3 * thousands <= 14;
    } else if (whole + spelling.fraction.size() <= 18) {
        const std::size_t places = spelling.fraction.size();
        const std::string zeros = places == 0 ? "" : "." + std::string(places - 1, '0');
        const auto lastPlace = Quantity::parse(fmt::format("{}1{}", zeros, spelling.suffix));
        isInteger = lastPlace && lastPlace->isWhole();
    }
    return isInteger ? Form::Plain : Form::Fractional;
}

bool isInteger(const Value& value) {
    const Quantity& quantity = value.quantity();
    const Form form = value.form == Form::Stored ? formOf(spellingOf(quantity.toString())) : value.form;
    return form == Form::Plain && Quantity::fromUnits(quantity.units()) == quantity;
}

Value parseError(std::string_view text, std::string_view suffix) {
    take(suffix, "eEinumkKMGTP");
    take(suffix, "+-", 1);
    take(suffix, kDigits);
    if (!text.empty() && suffix.empty()) return Value::error("unable to parse quantity's suffix");
    return Value::error("quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
}

Value parseQuantity(const Call& call) {
    const std::string_view text = call[0].text();
    const WrittenQuantity spelling = spellingOf(text);
    // Upstream reads missing digits as zero.
    const auto quantity =
        Quantity::parse(fmt::format("{}0{}.{}{}", spelling.sign, spelling.whole, spelling.fraction, spelling.suffix));
    if (text.empty() || !quantity) return parseError(text, spelling.suffix);
    return call.context.quantity(*quantity, formOf(spelling));
}

Value asInteger(const Call& call) {
    return isInteger(call[0]) ? Value::ofInt(call[0].quantity().units())
                              : Value::error("cannot convert value to integer");
}

template <bool IsAdded>
Value combine(const Call& call) {
    const bool isUnits = call[1].kind == Kind::Int;
    const Quantity other = isUnits ? Quantity::fromUnits(call[1].integer) : call[1].quantity();
    const bool staysInteger = isInteger(call[0]) && (isUnits || isInteger(call[1]));
    Value result = call.context.quantity(IsAdded ? call[0].quantity() + other : call[0].quantity() - other,
                                         staysInteger ? Form::Plain : Form::Fractional);
    result.isSum = true;
    return result;
}

int compareQuantities(const Call& call) {
    return (call[0].quantity() > call[1].quantity()) - (call[0].quantity() < call[1].quantity());
}

constexpr Definition kQuantities[] = {
    {"quantity", "string -> quantity", parseQuantity, Cost::Scan},
    {"isQuantity", "string -> bool", [](const Call& call) { return Value::ofBool(!parseQuantity(call).isError()); },
     Cost::Scan},
    {"sign", "quantity -> int", [](const Call& call) { return Value::ofInt(call[0].quantity().sign()); }},
    {".compareTo", "quantity quantity -> int", [](const Call& call) { return Value::ofInt(compareQuantities(call)); }},
    {".isGreaterThan", "quantity quantity -> bool",
     [](const Call& call) { return Value::ofBool(compareQuantities(call) > 0); }},
    {".isLessThan", "quantity quantity -> bool",
     [](const Call& call) { return Value::ofBool(compareQuantities(call) < 0); }},
    {".add", "quantity T -> quantity", combine<true>, Cost::Unit, ResultSize::Unknown, "quantity int"},
    {".sub", "quantity T -> quantity", combine<false>, Cost::Unit, ResultSize::Unknown, "quantity int"},
    {".isInteger", "quantity -> bool", [](const Call& call) { return Value::ofBool(isInteger(call[0])); }},
    {".asInteger", "quantity -> int", asInteger},
    {".asApproximateFloat", "quantity -> double",
     [](const Call& call) { return Value::ofDouble(call[0].quantity().approximate()); }},
};

} // namespace

std::span<const Definition> quantityFunctions() {
    return kQuantities;
}

} // namespace stowage::cel
