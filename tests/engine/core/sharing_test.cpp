#include "engine/core/roster.hpp"
#include "engine/core/shared_map.hpp"
#include "engine/core/table.hpp"
#include "tests/support/catch.hpp"

using namespace stowage;

namespace {

using RowRef = Id<struct SharingTag>;
using Numbers = Table<int, RowRef>;

/// More than one branch of the table holds.
constexpr int kManyRows = 5000;

Numbers countingTable() {
    Numbers table;
    for (int row = 0; row < kManyRows; ++row) table.add(row);
    return table;
}

} // namespace

TEST_CASE("Copies of a table share a row until one of them changes it", "[core]") {
    Numbers first = countingTable();
    Numbers second = first;
    second[RowRef{4100}] = -1;
    first.add(7);
    CHECK(first.peek(RowRef{4100}) == 4100);
    CHECK(second.peek(RowRef{4100}) == -1);
    CHECK(second.size() == kManyRows);
    CHECK(&first.peek(RowRef{4101}) == &second.peek(RowRef{4101}));
}

TEST_CASE("While a table is edited, a reference to a row sees later changes to it", "[core]") {
    Numbers table = countingTable();
    const Numbers checkpoint = table;
    const Editing editing;
    const int& row = std::as_const(table)[RowRef{3}];
    table[RowRef{3}] = -1;
    CHECK(row == -1);
    CHECK(checkpoint.peek(RowRef{3}) == 3);
}

TEST_CASE("A draft and its lender see none of each other's changes", "[core]") {
    const Editing editing;
    Numbers lender = countingTable();
    Numbers draft = lender.draft();
    draft[RowRef{1}] = -1;
    lender[RowRef{2}] = -2;
    const RowRef added = draft.add(-3);
    CHECK(lender.add(-4) == added);
    lender[added] = -5;
    const Numbers copy = draft;
    draft[RowRef{1}] = -6;
    const auto rowsOf = [added](const Numbers& table) {
        return std::array{table[RowRef{1}], table[RowRef{2}], table[added]};
    };
    CHECK(rowsOf(lender) == std::array{1, -2, -5});
    CHECK(rowsOf(draft) == std::array{-6, 2, -3});
    CHECK(rowsOf(copy) == std::array{-1, 2, -3});
}

TEST_CASE("A copy of a shared map keeps what the other erases or changes", "[core]") {
    SharedMap<int, int> first;
    for (int key = 0; key < kManyRows; ++key) first[key] = key + 1;
    SharedMap<int, int> second = first;
    for (int key = 0; key < kManyRows; key += 2) {
        second.erase(key);
        second[key + 1] = -1;
    }
    for (int key = 0; key < kManyRows; ++key) {
        REQUIRE(first.valueOf(key) == key + 1);
        REQUIRE((key % 2 == 0 ? !second.find(key) : second.valueOf(key) == -1));
    }
}

TEST_CASE("A roster lists its rows in order, across pages", "[core]") {
    Roster<RowRef> roster;
    for (const int row : {70'000, 5, 16'384, 5}) roster.set(RowRef{row}, true);
    const Roster<RowRef> copy = roster;
    roster.set(RowRef{16'384}, false);
    roster.set(RowRef{200'000}, false);
    CHECK(roster.size() == 2);
    CHECK((roster.list() == std::vector{RowRef{5}, RowRef{70'000}}));
    CHECK((copy.list() == std::vector{RowRef{5}, RowRef{16'384}, RowRef{70'000}}));
}
