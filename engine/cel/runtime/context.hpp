#pragma once

#include "engine/cel/limits.hpp"
#include "engine/cel/runtime/value.hpp"

#include <array>
#include <memory_resource>

#include <fmt/format.h>

namespace stowage::cel {

/// Thrown to end an evaluation. Unlike an error value, nothing absorbs it.
struct OverBudget {};

/// The memory and the budget of one evaluation. Values made here last as long as it does.
class Context {
public:
    Context();

    /// Counts upstream's cost units.
    void charge(std::uint64_t cost) {
        if ((m_cost += cost) > kMostCost) throw OverBudget{};
    }
    /// Counts towards kMostWork.
    void work(std::uint64_t amount) {
        if (amount > kMostWork || (m_work += amount) > kMostWork) throw OverBudget{};
    }
    /// Counts one step of a walk through nested values, which also keeps the stack shallow.
    void visit(int depth) { work(depth > kMostDepth ? kMostWork + 1 : 1); }

    std::span<Value> allocate(std::size_t count);
    Value text(std::string_view text, Kind kind = Kind::String);
    Value list(std::span<const Value> items, Kind kind = Kind::List);
    Value some(const Value& value) { return list({&value, 1}, Kind::Optional); }
    Value quantity(const Quantity& quantity, Form form);
    Value timestamp(const Instant& instant);
    template <typename... Args>
    Value error(fmt::format_string<Args...> format, Args&&... args) {
        return text(fmt::format(format, std::forward<Args>(args)...), Kind::Error);
    }

private:
    void* reserve(std::size_t bytes);

    std::array<std::byte, 1024> m_firstBlock; ///< Enough that most selectors never reach the heap.
    std::pmr::monotonic_buffer_resource m_memory;
    std::uint64_t m_cost = 0;
    std::uint64_t m_work = 0;
};

} // namespace stowage::cel
