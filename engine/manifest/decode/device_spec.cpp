#include "engine/manifest/decode/device_spec.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace stowage::manifest {
namespace {

/// Thousands of claims repeat a few expressions, and sharing them lets the allocator remember its answers.
Result<api::SelectorPtr, cel::CompileError> sharedSelector(std::string_view expression) {
    static std::mutex mutex;
    static std::unordered_map<std::string, std::weak_ptr<const cel::Selector>> known;
    const std::lock_guard lock(mutex);
    std::weak_ptr<const cel::Selector>& entry = known[std::string(expression)];
    if (api::SelectorPtr selector = entry.lock()) return selector;
    auto compiled = cel::Selector::compile(expression);
    if (compiled) entry = *compiled;
    return compiled;
}

cel::AttributeValue decodeAttributeValue(const Field& field, std::string_view type) {
    if (type.starts_with("int")) return field.integer();
    if (type.starts_with("bool")) return field.flag();
    if (type.starts_with("string")) return field.name();
    if (!cel::isSemanticVersion(field.text())) field.fail("must be a semantic version such as 1.2.3");
    return cel::VersionText{field.name()};
}

cel::Attribute decodeAttribute(const Field& field, Name driver) {
    cel::Attribute attribute{api::qualify(field.key(), driver)};
    constexpr std::string_view kTypes = "string int bool version strings ints bools versions";
    int given = 0;
    for (const Field& value : field.allow(kTypes).members()) {
        if (!value) continue;
        ++given;
        if (isOneOf(value.key(), kTypes)) value.fixKey();
        attribute.isList = value.key().ends_with('s');
        if (!attribute.isList)
            attribute.values = {decodeAttributeValue(value, value.key())};
        else
            attribute.values = value.list([&](const Field& item) { return decodeAttributeValue(item, value.key()); });
    }
    if (given != 1) field.fail("must have exactly one of string, int, bool and version");
    return attribute;
}

api::DeviceCapacity decodeCapacity(const Field& field) {
    const auto quantity = [](const Field& f) { return f.quantity(); };
    field.allow("value requestPolicy");
    const Field policy = field["requestPolicy"].allow("default validValues validRange");
    api::DeviceCapacity capacity{Name(field.key()), field["value"].required().quantity(),
                                 policy["default"].optional(quantity), policy["validValues"].list(quantity)};
    std::ranges::sort(capacity.validValues);
    if (const Field range = policy["validRange"].allow("min max step")) {
        capacity.validRange = {range["min"].required().quantity(), range["max"].optional(quantity),
                               range["step"].optional(quantity)};
        if (range["step"] && capacity.validRange->step->sign() <= 0) range["step"].fail("must be above zero");
    }
    return capacity;
}

api::CounterSet decodeCounterSet(const Field& field, std::string_view nameField) {
    field.allow(fmt::format("{} counters compatibilityGroups", nameField));
    field["compatibilityGroups"].notModelled("only the counters keep partitions apart");
    api::CounterSet set{field[nameField].required().name()};
    for (const Field& counter : field["counters"].members())
        set.counters[Name(counter.key())] = counter.allow("value")["value"].required().quantity();
    return set;
}

api::NodeReach decodeReach(const Field& field) {
    return {field["nodeName"].name(), field["nodeSelector"].optional(decodeNodeSelector), field["allNodes"].flag()};
}

std::shared_ptr<const api::Device> decodeDevice(const Field& outer, Name driver) {
    auto device = std::make_shared<api::Device>();
    device->name = outer["name"].required().name();
    const Field field = outer["basic"] ? outer.allow("name basic")["basic"] : outer;
    field.allow(
        "name attributes capacity consumesCounters taints allowMultipleAllocations nodeName nodeSelector allNodes "
        "bindsToNode bindingConditions bindingFailureConditions nodeAllocatableResourceMappings");
    field["nodeAllocatableResourceMappings"].notModelled("the device uses up none of the node's CPU or memory");

    device->facts.driver = driver;
    device->facts.allowMultipleAllocations = field["allowMultipleAllocations"].flag();
    for (const Field& attribute : field["attributes"].members())
        device->facts.attributes.push_back(decodeAttribute(attribute, driver));
    for (const Field& capacity : field["capacity"].members()) {
        device->capacities.push_back(decodeCapacity(capacity));
        device->facts.capacities.push_back({api::qualify(capacity.key(), driver), device->capacities.back().value});
    }
    device->consumes = field["consumesCounters"].list([](const Field& f) { return decodeCounterSet(f, "counterSet"); });
    device->taints = atMost(field["taints"], 16).list(decodeDeviceTaint);
    device->reach = decodeReach(field);
    device->bindsToNode = field["bindsToNode"].flag();
    device->hasBindingConditions = !field["bindingConditions"].items().empty();
    return device;
}

} // namespace

const Field& atMost(const Field& list, std::size_t most) {
    if (const std::size_t size = list.peek().children().size(); size > most)
        list.fail(fmt::format("has {} entries, and the limit is {}", size, most));
    return list;
}

api::SelectorPtr decodeSelector(const Field& field) {
    const Field expression = field.allow("cel")["cel"].allow("expression")["expression"].required().keep(Use::Selector);
    if (expression.text().empty()) return nullptr;
    const auto compiled = sharedSelector(expression.text());
    const auto describe = [](const cel::CompileError& error) {
        return fmt::format("{}column {}: {}", error.line > 1 ? fmt::format("line {}, ", error.line) : "", error.column,
                           error.message);
    };
    if (!compiled) {
        expression.fail(describe(compiled.error()));
        return nullptr;
    }
    expression.failUnder([selector = *compiled, describe](const api::Release& release) {
        const auto error = selector->refusalUnder({release.has(api::Gate::DRAListTypeAttributes),
                                                   release.has(api::Gate::DRAConsumableCapacity), release.minor()});
        return error ? std::optional(describe(*error)) : std::nullopt;
    });
    return *compiled;
}

std::vector<api::SelectorPtr> decodeSelectors(const Field& field) {
    std::vector<api::SelectorPtr> selectors = atMost(field, 32).list(decodeSelector);
    std::erase(selectors, nullptr);
    return selectors;
}

api::Taint decodeDeviceTaint(const Field& field) {
    using enum api::TaintEffect;
    field.allow("key value effect timeAdded")["timeAdded"].keep(Use::Term);
    const std::string_view effect = field["effect"].required().text();
    if (effect != "NoSchedule" && effect != "NoExecute" && effect != "None")
        field["effect"].warn("is not NoSchedule, NoExecute or None, so the taint does nothing");
    return {field["key"].required().name(), field["value"].name(),
            effect == "NoSchedule"  ? NoSchedule
            : effect == "NoExecute" ? NoExecute
                                    : None};
}

std::shared_ptr<api::ResourceSlice> decodeSliceContents(const Field& spec) {
    auto slice = std::make_shared<api::ResourceSlice>();
    spec.allow("driver pool nodeName nodeSelector allNodes perDeviceNodeSelection devices sharedCounters");
    slice->driver = spec["driver"].required().name();
    slice->sharedCounters = spec["sharedCounters"].list([](const Field& f) { return decodeCounterSet(f, "name"); });
    slice->devices = atMost(spec["devices"], 128).list([&](const Field& f) { return decodeDevice(f, slice->driver); });
    return slice;
}

MadeObject decodeResourceSlice(const Field& root) {
    const Field spec = root["spec"].required();
    const std::shared_ptr<api::ResourceSlice> slice = decodeSliceContents(spec);
    const Field pool = spec["pool"].allow("name generation resourceSliceCount");
    slice->pool = pool["name"].required().name();
    slice->generation = pool["generation"].integer();
    slice->sliceCount = pool["resourceSliceCount"].count(1, 1);
    slice->reach = decodeReach(spec);

    const bool perDevice = spec["perDeviceNodeSelection"].flag();
    if (int{!slice->reach.nodeName.empty()} + slice->reach.selector.has_value() + slice->reach.allNodes + perDevice !=
        1)
        spec.fail("must have exactly one of nodeName, nodeSelector, allNodes and perDeviceNodeSelection");
    for (std::size_t i = 0; i < slice->devices.size(); ++i)
        if (slice->devices[i]->reach.isSet() != perDevice)
            spec["devices"].items()[i].fail(
                "must name its nodes if, and only if, the slice has perDeviceNodeSelection");
    return slice;
}

} // namespace stowage::manifest
