#include "engine/manifest/decode/field.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/decode/unread_work.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/ranges.h>

namespace stowage::manifest {
namespace {

constexpr std::size_t kMostFindings = 100;

/// Paths are worked out only when something is wrong, so that a Field costs nothing to carry.
bool findPath(const Value& from, const Value* target, std::string& path) {
    if (&from == target) return true;
    for (const Value& child : from.children()) {
        if (!findPath(child, target, path)) continue;
        path.insert(0, from.isMap() ? "." + child.key() : fmt::format("[{}]", &child - from.children().data()));
        return true;
    }
    return false;
}

std::string describe(const Value& value) {
    constexpr std::size_t kLongest = 60;
    if (value.isList()) return "a list";
    if (value.isMap()) return "a map";
    if (value.text().size() > kLongest) return "a long text";
    return value.type() == Value::Type::String ? fmt::format("\"{}\"", value.text()) : value.text();
}

std::optional<double> toDouble(std::string text) {
    std::erase(text, '_');
    double value = 0;
    const auto [end, error] =
        std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// YAML also writes whole numbers as `0x1f`, `0o17`, `017`, `1_000` and `1e3`.
std::optional<std::int64_t> toInteger(const std::string& text) {
    if (text.size() > 1 && text[0] == '0') {
        const bool hasLetter = text[1] == 'x' || text[1] == 'o';
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(text.data() + (hasLetter ? 2 : 1), text.data() + text.size(), value,
                                                  text[1] == 'x' ? 16 : 8);
        if (error == std::errc() && end == text.data() + text.size()) return value;
    }
    if (const auto value = parseInteger(text)) return value;
    const std::optional<double> value = toDouble(text);
    if (!value || *value != std::floor(*value) || std::abs(*value) > 9e18) return std::nullopt;
    return static_cast<std::int64_t>(*value);
}

} // namespace

const Value& Field::value() const {
    return keep(peek().isMap() || peek().isList() ? Use::Emptiness : Use::Name).peek();
}

Reads::Read* Field::read() const {
    return m_findings->reads && m_value ? &m_findings->reads->values[m_value] : nullptr;
}

void Field::note(Use use) const {
    if (Reads::Read* own = read()) own->use = std::max(own->use, use);
}

void Field::fixKey(std::size_t chosen) const {
    if (Reads::Read* own = read()) own->fixedKeyLength = m_value->key().size() - chosen;
}

const Value& Field::peek() const {
    static const Value kAbsent;
    return m_value ? *m_value : kAbsent;
}

SourceLocation Field::location() const {
    return {m_findings->file, (m_value ? m_value : m_nearest)->line()};
}

Field Field::operator[](std::string_view key) const {
    if (!m_value) return *this;
    Field member(m_findings, is(Value::Type::Map, "a map") ? m_value->find(key) : nullptr);
    member.m_nearest = m_value;
    member.m_missingKey = key;
    return member;
}

const Field& Field::allow(std::string_view names) const {
    if (!is(Value::Type::Map, "a map")) return *this;
    for (const Value& member : m_value->children()) {
        const Field field(m_findings, &member);
        if (!isOneOf(member.key(), names)) {
            if (Reads::Read* unknown = field.read()) unknown->hasChosenKey = true;
            const std::string_view nearest = nearestWord(member.key(), split(names, ' '));
            const std::string what =
                nearest.empty() ? "unknown field" : fmt::format("unknown field; did you mean {}?", nearest);
            const bool hidesWork = !(*m_findings->root)["apiVersion"].text().starts_with("stowage/") &&
                                   (holdsWork(member) || isOneOf(nearest, "replicas parallelism completions"));
            hidesWork ? leaveOut(field, what) : field.warn(what);
        } else if (m_value->find(member.key()) != &member) {
            field.warn("given twice; the later one is used");
        }
    }
    return *this;
}

const Field& Field::required() const {
    const bool isEmpty =
        peek().type() == Value::Type::String ? m_value->text().empty() : peek().isList() && m_value->children().empty();
    const bool parentIsAtFault = m_nearest && !m_nearest->isMap() && !m_nearest->isNull();
    if ((!*this || isEmpty) && !parentIsAtFault) fail("is required");
    return *this;
}

void Field::notModelled(std::string_view consequence) const {
    if (keep(Use::Emptiness) &&
        (!m_value->children().empty() || (!m_value->text().empty() && m_value->text() != "false")))
        warn(fmt::format("is not modelled: {}", consequence));
}

bool Field::is(Value::Type type, std::string_view expected) const {
    if (!*this) return false;
    if (m_value->type() == type) return true;
    const bool quotesWouldDo = type == Value::Type::String && !m_value->isMap() && !m_value->isList();
    fail(fmt::format("expected {}, found {}{}", expected, describe(*m_value),
                     quotesWouldDo ? "; put it in quotes" : ""));
    return false;
}

std::string_view Field::text(std::string_view fallback) const {
    return keep().is(Value::Type::String, "text") && !m_value->text().empty() ? m_value->text() : fallback;
}

bool Field::flag(bool fallback) const {
    return is(Value::Type::Bool, "true or false") ? m_value->text() == "true" : fallback;
}

std::int64_t Field::integer(std::int64_t fallback) const {
    if (!is(Value::Type::Number, "a whole number")) return fallback;
    const std::optional<std::int64_t> value = toInteger(m_value->text());
    if (!value) fail(fmt::format("expected a whole number, found {}", describe(*m_value)));
    return value.value_or(fallback);
}

int Field::count(int fallback, int least, int most) const {
    const std::int64_t value = integer(fallback);
    if (!*this || (value >= least && value <= most)) return static_cast<int>(value);
    fail(value < least ? fmt::format("must be at least {}, not {}", least, value)
                       : fmt::format("must be at most {}, not {}", most, value));
    return fallback;
}

double Field::number(double fallback) const {
    if (!is(Value::Type::Number, "a number")) return fallback;
    const double value = toDouble(m_value->text()).value_or(-1);
    if (value < 0) fail("must be a decimal number, zero or more");
    return value;
}

Quantity Field::quantity() const {
    if (value().type() != Value::Type::Number && !is(Value::Type::String, "a quantity")) return {};
    const Result<Quantity> quantity = Quantity::parse(m_value->text());
    if (quantity) {
        keep(Use::Term);
        return *quantity;
    }
    if (const auto whole = toInteger(m_value->text()); whole && m_value->type() == Value::Type::Number)
        return Quantity::fromUnits(*whole);
    fail(quantity.error());
    return {};
}

std::optional<Duration> Field::duration() const {
    if (value().type() != Value::Type::Number && !is(Value::Type::String, "a duration")) return std::nullopt;
    const Result<Duration> duration = parseDuration(m_value->text());
    if (!duration) {
        fail(duration.error());
        return std::nullopt;
    }
    keep(Use::Term);
    return *duration;
}

std::optional<Duration> Field::seconds() const {
    constexpr std::int64_t kCentury = 3'155'760'000;
    if (!*this) return std::nullopt;
    return std::chrono::seconds(std::clamp<std::int64_t>(integer(), 0, kCentury));
}

std::int64_t Field::timestamp() const {
    if (text().empty()) return 0;
    const Result<std::int64_t> time = parseTimestamp(text());
    if (time)
        keep(Use::Term);
    else
        fail(time.error());
    return time.value_or(0);
}

int Field::positionIn(std::string_view words, int fallback) const {
    const std::string_view word = text();
    if (word.empty()) return fallback;
    if (isOneOf(word, words)) {
        keep(Use::Term);
        int position = 0;
        for (; words.substr(0, words.find(' ')) != word; ++position) words.remove_prefix(words.find(' ') + 1);
        return position;
    }
    fail(fmt::format("{} is not one of {}", describe(*m_value), fmt::join(split(words, ' '), ", ")));
    return fallback;
}

std::vector<Field> Field::children(Value::Type type, std::string_view expected) const {
    std::vector<Field> fields;
    if (!is(type, expected)) return fields;
    fields.reserve(m_value->children().size());
    for (const Value& child : m_value->children()) {
        fields.push_back({m_findings, &child});
        // An item keeps its place in its list, whether or not it is read.
        if (type == Value::Type::List)
            fields.back().keep(Use::Presence);
        else if (Reads::Read* member = fields.back().read())
            member->hasChosenKey = true;
    }
    return fields;
}

std::vector<Field> Field::items() const {
    return children(Value::Type::List, "a list");
}

std::vector<Field> Field::members() const {
    return children(Value::Type::Map, "a map");
}

std::vector<Name> Field::names() const {
    return list([](const Field& item) { return item.name(); });
}

std::string Field::path() const {
    std::string steps;
    findPath(*m_findings->root, m_value ? m_value : m_nearest, steps);
    if (!m_value) steps += fmt::format(".{}", m_missingKey);
    return steps.erase(0, 1);
}

Notice Field::finding(Severity severity, std::string_view what) const {
    const std::string field = path();
    return {.severity = severity,
            .location = location(),
            .object = m_findings->object,
            .message = field.empty() ? std::string(what) : fmt::format("{}: {}", field, what),
            .field = field};
}

void Field::fail(std::string_view what) const {
    keep(Use::Presence);
    Notices& faults = m_findings->faults;
    if (faults.size() >= kMostFindings) return;
    Notice fault = finding(Severity::Error, what);
    if (std::ranges::find(faults, fault) == faults.end()) faults.push_back(std::move(fault));
}

void Field::faultsOnlyIf(const std::function<bool(const api::Release&)>& applies,
                         const std::function<void()>& read) const {
    Notices& faults = m_findings->faults;
    const std::size_t before = faults.size();
    read();
    for (Notice& fault : std::span(faults).subspan(before))
        m_findings->gatedFaults.push_back({std::move(fault), [applies](const api::Release& release) {
                                               return applies(release) ? std::optional<std::string>("") : std::nullopt;
                                           }});
    faults.resize(before);
}

void Field::failUnder(std::function<std::optional<std::string>(const api::Release&)> faultOf) const {
    m_findings->gatedFaults.push_back({finding(Severity::Error, ""), std::move(faultOf)});
}

void Field::warn(std::string_view what) const {
    keep(Use::Presence);
    if (m_findings->notices.size() < kMostFindings) m_findings->notices.push_back(finding(Severity::Warning, what));
}

} // namespace stowage::manifest
