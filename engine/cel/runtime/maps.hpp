#pragma once

#include "engine/cel/device_facts.hpp"
#include "engine/cel/runtime/context.hpp"

#include <optional>

namespace stowage::cel {

/// The variable `device`. It and the maps in it are views, so nothing is copied to read an attribute.
inline Value deviceValue(const DeviceFacts& device) {
    return Value::over(Kind::Map, &device, 1, Form::Device);
}

/// The value at `key`. A domain that the device lacks is found, as an empty map.
std::optional<Value> lookUp(Context& context, const Value& map, const Value& key, int depth = 0);
/// CEL's `in`. A domain that the device lacks is not there.
bool hasKey(Context& context, const Value& map, const Value& key);
/// Keys and values in turn.
std::span<const Value> entriesOf(Context& context, const Value& map);
/// Where `key` is among keys and values in turn.
std::optional<std::size_t> findEntry(Context& context, std::span<const Value> entries, const Value& key, int depth = 0);

} // namespace stowage::cel
