#include "engine/cel/library/sorting.hpp"

#include "engine/cel/library/library.hpp"
#include "engine/cel/runtime/compare.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stowage::cel {

Value sortByKeys(Context& context, std::span<const Value> items, std::span<const Value> keys) {
    if (keys.empty()) return Value::ofItems({});
    if (!isOneOf(kindName(keys[0].kind), kOrdered)) return Value::error("list elements must be comparable");
    for (const Value& key : keys) {
        if (key.kind != keys[0].kind) return Value::error("list elements must have the same type");
        if (key.kind == Kind::Double && std::isnan(key.real)) return Value::error("NaN values cannot be ordered");
    }
    std::vector<std::size_t> positions(keys.size());
    std::iota(positions.begin(), positions.end(), 0);
    std::ranges::stable_sort(positions, [&](std::size_t left, std::size_t right) {
        context.work(1 + keys[left].size / 16);
        return std::is_lt(order(keys[left], keys[right]));
    });
    const std::span<Value> sorted = context.allocate(items.size());
    std::ranges::transform(positions, sorted.begin(), [items](std::size_t position) { return items[position]; });
    return Value::ofItems(sorted);
}

} // namespace stowage::cel
