#include "engine/cel/runtime/maps.hpp"

#include "engine/cel/runtime/compare.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

constexpr std::array<std::string_view, 4> kDeviceFields{"attributes", "capacity", "driver", "allowMultipleAllocations"};

Value scalarOf(const AttributeValue& value) {
    if (const auto* text = std::get_if<Name>(&value)) return Value::ofText(text->view());
    if (const auto* number = std::get_if<std::int64_t>(&value)) return Value::ofInt(*number);
    if (const auto* truth = std::get_if<bool>(&value)) return Value::ofBool(*truth);
    return Value::ofText(std::get<VersionText>(value).text.view(), Kind::Semver);
}

Value valueOf(Context& context, const Attribute& attribute) {
    if (!attribute.isList && attribute.values.size() == 1) return scalarOf(attribute.values.front());
    const std::span<Value> items = context.allocate(attribute.values.size());
    std::ranges::transform(attribute.values, items.begin(), scalarOf);
    return Value::ofItems(items);
}

Value valueOf(Context& /*context*/, const Capacity& capacity) {
    return Value::over(Kind::Quantity, &capacity.value, 1, Form::Stored);
}

template <typename Fact>
Value viewOf(std::span<const Fact> facts, Form form) {
    return Value::over(Kind::Map, facts.data(), facts.size(), form);
}

std::optional<Value> findField(const Value& map, std::string_view field) {
    const DeviceFacts& device = map.elements<DeviceFacts>().front();
    if (field == kDeviceFields[0]) return viewOf<Attribute>(device.attributes, Form::AttributeDomains);
    if (field == kDeviceFields[1]) return viewOf<Capacity>(device.capacities, Form::CapacityDomains);
    if (field == kDeviceFields[2]) return Value::ofText(device.driver.view());
    if (field == kDeviceFields[3]) return Value::ofBool(device.allowMultipleAllocations);
    return std::nullopt;
}

template <typename Fact>
Value findDomain(std::span<const Fact> facts, std::string_view domain, Form form) {
    const auto first = std::ranges::find_if(facts, [domain](const Fact& fact) { return fact.name.domain == domain; });
    return viewOf<Fact>({first, facts.end()}, form);
}

template <typename Fact>
std::optional<Value> findFact(Context& context, std::span<const Fact> facts, std::string_view id) {
    for (const Fact& fact : facts)
        if (fact.name.domain == facts.front().name.domain && fact.name.id == id) return valueOf(context, fact);
    return std::nullopt;
}

template <typename Fact>
std::span<const Value> listDomains(Context& context, std::span<const Fact> facts, Form form) {
    const std::span<Value> entries = context.allocate(2 * facts.size());
    std::size_t used = 0;
    for (const Fact& fact : facts) {
        const Value domain = findDomain(facts, fact.name.domain.view(), form);
        if (domain.data != &fact) continue;
        entries[used++] = Value::ofText(fact.name.domain.view());
        entries[used++] = domain;
    }
    return entries.first(used);
}

template <typename Fact>
std::span<const Value> listFacts(Context& context, std::span<const Fact> facts) {
    const std::span<Value> entries = context.allocate(2 * facts.size());
    std::size_t used = 0;
    for (const Fact& fact : facts) {
        if (fact.name.domain != facts.front().name.domain) continue;
        entries[used++] = Value::ofText(fact.name.id.view());
        entries[used++] = valueOf(context, fact);
    }
    return entries.first(used);
}

std::span<const Value> listFields(Context& context, const Value& device) {
    const std::span<Value> entries = context.allocate(2 * kDeviceFields.size());
    for (std::size_t i = 0; i < kDeviceFields.size(); ++i) {
        entries[2 * i] = Value::ofText(kDeviceFields[i]);
        entries[2 * i + 1] = *findField(device, kDeviceFields[i]);
    }
    return entries;
}

} // namespace

std::optional<std::size_t> findEntry(Context& context, std::span<const Value> entries, const Value& key, int depth) {
    for (std::size_t i = 0; i < entries.size(); i += 2)
        if (equal(context, key, entries[i], depth).is(true)) return i;
    return std::nullopt;
}

std::optional<Value> lookUp(Context& context, const Value& map, const Value& key, int depth) {
    // No field, domain or fact has an empty name, so a key that is no string finds none.
    const std::string_view name = key.kind == Kind::String ? key.text() : std::string_view();
    switch (map.form) {
    case Form::Device: return findField(map, name);
    case Form::AttributeDomains: return findDomain(map.elements<Attribute>(), name, Form::Attributes);
    case Form::CapacityDomains: return findDomain(map.elements<Capacity>(), name, Form::Capacities);
    case Form::Attributes: return findFact(context, map.elements<Attribute>(), name);
    case Form::Capacities: return findFact(context, map.elements<Capacity>(), name);
    default: break;
    }
    const std::optional<std::size_t> at = findEntry(context, map.items(), key, depth);
    return at ? std::optional(map.items()[*at + 1]) : std::nullopt;
}

bool hasKey(Context& context, const Value& map, const Value& key) {
    const std::optional<Value> found = lookUp(context, map, key);
    const bool holdsDomains = map.form == Form::AttributeDomains || map.form == Form::CapacityDomains;
    return found && (!holdsDomains || found->size > 0);
}

std::span<const Value> entriesOf(Context& context, const Value& map) {
    switch (map.form) {
    case Form::Device: return listFields(context, map);
    case Form::AttributeDomains: return listDomains(context, map.elements<Attribute>(), Form::Attributes);
    case Form::CapacityDomains: return listDomains(context, map.elements<Capacity>(), Form::Capacities);
    case Form::Attributes: return listFacts(context, map.elements<Attribute>());
    case Form::Capacities: return listFacts(context, map.elements<Capacity>());
    default: return map.items();
    }
}

} // namespace stowage::cel
