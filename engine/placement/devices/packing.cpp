#include "engine/placement/devices/packing.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace stowage::placement {
namespace {

// Leaving needs out, or giving up, can only turn a "no" into a "perhaps", which is safe.
constexpr std::size_t kMostNeeds = 8;
constexpr int kMostStepsPerFamily = 50'000;
constexpr std::size_t kMostStates = 20'000;

/// A number of devices for each need.
using Counts = std::array<std::uint8_t, kMostNeeds>;

struct Item {
    std::size_t need;
    const std::vector<Debit>* debits;
    int copies;
};

/// Needs with the same sources become one, and each source can then be used once for each of them.
std::vector<int> mergeAlike(std::vector<Need>& needs) {
    std::vector<Need> merged;
    std::vector<int> copies;
    for (Need& need : needs) {
        const auto alike = std::ranges::find(merged, need.sources, &Need::sources);
        if (alike != merged.end()) {
            alike->count += need.count;
            ++copies[static_cast<std::size_t>(alike - merged.begin())];
        } else if (merged.size() < kMostNeeds) {
            merged.push_back(std::move(need));
            copies.push_back(1);
        }
    }
    needs = std::move(merged);
    return copies;
}

/// Everything that one family can give at once.
class Yields {
public:
    Yields(const std::vector<Item>& items, const Counts& wanted, Ledger& ledger)
        : m_items(items), m_wanted(wanted), m_ledger(ledger) {
        explore(0, 0);
    }

    int steps() const { return m_steps; }
    /// Only those that no other betters.
    std::vector<Counts> best() const {
        if (m_steps > kMostStepsPerFamily) return {m_wanted};
        std::vector<Counts> kept;
        for (auto found = m_found.rbegin(); found != m_found.rend(); ++found)
            if (std::ranges::none_of(
                    kept, [&](const Counts& other) { return std::ranges::equal(*found, other, std::less_equal()); }))
                kept.push_back(*found);
        return kept;
    }

private:
    void explore(std::size_t first, int usesOfFirst) {
        m_found.insert(m_given);
        for (std::size_t i = first; i < m_items.size() && ++m_steps <= kMostStepsPerFamily; ++i) {
            const Item& item = m_items[i];
            const int uses = i == first ? usesOfFirst : 0;
            if (uses == item.copies || m_given[item.need] == m_wanted[item.need] || !m_ledger.covers(*item.debits))
                continue;
            m_ledger.take(*item.debits);
            ++m_given[item.need];
            explore(i, uses + 1);
            --m_given[item.need];
            m_ledger.giveBack(*item.debits);
        }
    }

    const std::vector<Item>& m_items;
    const Counts& m_wanted;
    Ledger& m_ledger;
    Counts m_given{};
    std::set<Counts> m_found;
    int m_steps = 0;
};

} // namespace

int Ledger::open(__int128_t balance) {
    m_balances.push_back(balance);
    return static_cast<int>(m_balances.size()) - 1;
}

bool Ledger::covers(const std::vector<Debit>& debits) const {
    return std::ranges::all_of(debits, [this](const Debit& debit) { return debit.amount <= m_balances[debit.entry]; });
}

void Ledger::take(const std::vector<Debit>& debits) {
    for (const Debit& debit : debits) m_balances[debit.entry] -= debit.amount;
}

void Ledger::giveBack(const std::vector<Debit>& debits) {
    for (const Debit& debit : debits) m_balances[debit.entry] += debit.amount;
}

bool couldPack(std::vector<Need> needs, Ledger ledger, std::int64_t& effort) {
    const std::vector<int> copies = mergeAlike(needs);
    Counts wanted{};
    std::map<int, std::vector<Item>> families;
    for (std::size_t i = 0; i < needs.size(); ++i) {
        wanted[i] = static_cast<std::uint8_t>(std::min(needs[i].count, 255));
        for (const Need::Source& source : needs[i].sources)
            families[source.family].push_back({i, source.debits, copies[i]});
    }

    std::vector<Counts> stillWanted{wanted};
    for (const auto& [family, items] : families) {
        const Yields yields(items, wanted, ledger);
        std::vector<Counts> next;
        for (const Counts& yield : yields.best()) {
            for (Counts rest : stillWanted) {
                for (std::size_t i = 0; i < kMostNeeds; ++i) rest[i] -= std::min(rest[i], yield[i]);
                next.push_back(rest);
            }
        }
        effort += yields.steps() + std::ssize(next);
        std::ranges::sort(next);
        next.erase(std::unique(next.begin(), next.end()), next.end());
        stillWanted = std::move(next);
        if (stillWanted.front() == Counts{} || stillWanted.size() > kMostStates) return true;
    }
    return stillWanted.front() == Counts{};
}

} // namespace stowage::placement
