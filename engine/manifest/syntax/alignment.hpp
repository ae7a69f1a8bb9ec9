#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace stowage::manifest {

/// An item of a list before a change and after it, by its positions. One that was added or removed lacks one of them.
struct Pairing {
    static constexpr std::size_t kNone = SIZE_MAX;

    std::size_t before = kNone;
    std::size_t after = kNone;

    bool isAdded() const { return before == kNone; }
    bool isRemoved() const { return after == kNone; }
};

/// Every item of both lists, in order. As many equal ones are paired as can be, unless the lists differ in thousands.
/// With `pairsUnequal`, one that takes another's place is paired with it too.
template <typename List>
std::vector<Pairing> align(const List& before, const List& after, bool pairsUnequal) {
    constexpr std::size_t kMostComparisons = 4'000'000;
    std::size_t first = 0, rows = before.size(), columns = after.size();
    while (first < std::min(rows, columns) && before[first] == after[first]) ++first;
    while (first < std::min(rows, columns) && before[rows - 1] == after[columns - 1]) --rows, --columns;
    rows -= first;
    columns -= first;

    // How many can be paired from each two positions on.
    const bool isSmall = rows * columns <= kMostComparisons;
    std::vector<int> table(isSmall ? (rows + 1) * (columns + 1) : 0);
    const auto most = [&](std::size_t i, std::size_t j) -> int& { return table[i * (columns + 1) + j]; };
    for (std::size_t i = isSmall ? rows : 0; i-- > 0;)
        for (std::size_t j = columns; j-- > 0;)
            most(i, j) = before[first + i] == after[first + j] ? most(i + 1, j + 1) + 1
                                                               : std::max(most(i + 1, j), most(i, j + 1));

    std::vector<Pairing> pairings;
    std::size_t nextBefore = 0, nextAfter = 0;
    const auto passOver = [&](std::size_t endBefore, std::size_t endAfter) {
        while (pairsUnequal && nextBefore < endBefore && nextAfter < endAfter)
            pairings.push_back({nextBefore++, nextAfter++});
        while (nextBefore < endBefore) pairings.push_back({.before = nextBefore++});
        while (nextAfter < endAfter) pairings.push_back({.after = nextAfter++});
    };
    while (nextBefore < first) pairings.push_back({nextBefore++, nextAfter++});
    for (std::size_t i = 0, j = 0; isSmall && i < rows && j < columns;) {
        if (before[first + i] == after[first + j]) {
            passOver(first + i++, first + j++);
            pairings.push_back({nextBefore++, nextAfter++});
        } else {
            ++(most(i + 1, j) >= most(i, j + 1) ? i : j);
        }
    }
    passOver(first + rows, first + columns);
    while (nextBefore < before.size()) pairings.push_back({nextBefore++, nextAfter++});
    return pairings;
}

} // namespace stowage::manifest
