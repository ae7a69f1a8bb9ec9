#include "engine/cel/runtime/context.hpp"

#include <algorithm>
#include <memory>

namespace stowage::cel {

Context::Context() : m_memory(m_firstBlock.data(), m_firstBlock.size()) {}

void* Context::reserve(std::size_t bytes) {
    work(bytes);
    return m_memory.allocate(std::max<std::size_t>(bytes, 1), alignof(Quantity));
}

std::span<Value> Context::allocate(std::size_t count) {
    if (count > kMostWork) throw OverBudget{};
    auto* first = static_cast<Value*>(reserve(count * sizeof(Value)));
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
}

Value Context::text(std::string_view text, Kind kind) {
    auto* copy = static_cast<char*>(reserve(text.size()));
    std::ranges::copy(text, copy);
    return Value::over(kind, copy, text.size());
}

Value Context::list(std::span<const Value> items, Kind kind) {
    const std::span<Value> copy = allocate(items.size());
    std::ranges::copy(items, copy.begin());
    return Value::ofItems(copy, kind);
}

Value Context::quantity(const Quantity& quantity, Form form) {
    return Value::over(Kind::Quantity, new (reserve(sizeof(Quantity))) Quantity(quantity), 1, form);
}

Value Context::timestamp(const Instant& instant) {
    return Value::over(Kind::Timestamp, new (reserve(sizeof(Instant))) Instant(instant), 1);
}

} // namespace stowage::cel
