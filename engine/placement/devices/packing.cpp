#include "engine/placement/devices/packing.hpp"

#include <algorithm>
#include <set>

namespace stowage::placement {
namespace {

// Leaving needs out, or giving up, can only turn a "no" into a "perhaps", which is safe.
constexpr std::int64_t kMostSteps = 200'000;
constexpr std::size_t kMostScales = 64;
constexpr int kHeaviest = 1000;

/// A weight for each need. By any scale, what is wanted cannot outweigh the most that the families can give.
using Scale = std::array<int, kMostNeeds>;
/// A family, and what it can yield.
using Supplier = const std::pair<const Family, std::vector<Counts>>*;

int weigh(const Scale& scale, const Counts& counts) {
    int weight = 0;
    for (std::size_t need = 0; need < kMostNeeds; ++need) weight += scale[need] * counts[need];
    return weight;
}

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

std::map<int, Family> familiesOf(const std::vector<Need>& needs, const std::vector<int>& copies, const Counts& wanted,
                                 const Ledger& ledger) {
    std::map<int, Family> families;
    std::vector<int> ownEntry(static_cast<std::size_t>(ledger.size()), -1);
    for (std::size_t need = 0; need < needs.size(); ++need) {
        for (const Need::Source& source : needs[need].sources) {
            Family& family = families[source.family];
            std::vector<Debit> debits = *source.debits;
            for (Debit& debit : debits) {
                if (ownEntry[debit.entry] < 0) ownEntry[debit.entry] = family.ledger.open(ledger.balance(debit.entry));
                debit.entry = ownEntry[debit.entry];
            }
            auto same = std::ranges::find(family.sources, debits, &Family::Source::debits);
            if (same == family.sources.end()) same = family.sources.insert(same, {std::move(debits)});
            same->needs |= 1U << need;
            same->uses += copies[need];
            family.wanted[need] = std::min<int>(wanted[need], family.wanted[need] + copies[need]);
        }
    }
    return families;
}

/// Weighs each need by the least that it takes from one entry: a GPU's memory, say.
Scale scaleOf(const Family& family, int entry) {
    std::array<__int128_t, kMostNeeds> least;
    least.fill(-1);
    for (const Family::Source& source : family.sources) {
        const auto debit = std::ranges::find(source.debits, entry, &Debit::entry);
        const __int128_t amount = debit == source.debits.end() ? 0 : debit->amount;
        for (std::size_t need = 0; need < kMostNeeds; ++need)
            if (source.needs >> need & 1) least[need] = least[need] < 0 ? amount : std::min(least[need], amount);
    }
    Scale scale{};
    const __int128_t most = std::ranges::max(least);
    for (std::size_t need = 0; need < kMostNeeds; ++need)
        if (least[need] > 0) scale[need] = static_cast<int>(least[need] * kHeaviest / most);
    return scale;
}

/// Takes one yield from each supplier, depth first, until nothing more is wanted.
class YieldSum {
public:
    explicit YieldSum(std::vector<Supplier> suppliers) : m_suppliers(std::move(suppliers)) {
        Counts most{};
        for (const Supplier supplier : m_suppliers)
            for (const Counts& yield : supplier->second)
                std::ranges::transform(most, yield, most.begin(), std::ranges::max);
        for (std::size_t need = 0; need < kMostNeeds; ++need) m_worth[need] = kHeaviest / std::max<int>(most[need], 1);
    }

    bool couldGive(const Counts& wanted) {
        // The first try usually succeeds, and then no bounds are needed.
        Counts rest = wanted;
        for (const Supplier supplier : m_suppliers) rest = std::ranges::min(restsAfter(supplier, rest)).second;
        if (rest == Counts{}) return true;
        findBounds();
        return couldGive(0, wanted);
    }

    std::int64_t steps() const { return m_steps; }

private:
    struct Bound {
        Scale scale;
        std::vector<int> mostFrom; ///< What the suppliers from each one on can give.
    };

    /// Each after its worth.
    std::vector<std::pair<int, Counts>> restsAfter(Supplier supplier, const Counts& wanted) {
        std::vector<std::pair<int, Counts>> rests;
        for (const Counts& yield : supplier->second) {
            Counts rest = wanted;
            for (std::size_t need = 0; need < kMostNeeds; ++need) rest[need] -= std::min(rest[need], yield[need]);
            rests.emplace_back(weigh(m_worth, rest), rest);
        }
        m_steps += std::ssize(rests);
        return rests;
    }

    void findBounds() {
        std::set<Scale> scales{m_worth};
        for (std::size_t need = 0; need < kMostNeeds; ++need) {
            Scale alone{};
            alone[need] = 1;
            scales.insert(alone);
        }
        for (auto supplier = m_suppliers.rbegin(); supplier != m_suppliers.rend(); ++supplier)
            for (int entry = 0; entry < (*supplier)->first.ledger.size() && scales.size() < kMostScales; ++entry)
                scales.insert(scaleOf((*supplier)->first, entry));
        for (const Scale& scale : scales) {
            Bound& bound = m_bounds.emplace_back(Bound{scale, std::vector<int>(m_suppliers.size() + 1)});
            for (std::size_t i = m_suppliers.size(); i-- > 0;)
                for (const Counts& yield : m_suppliers[i]->second)
                    bound.mostFrom[i] = std::max(bound.mostFrom[i], bound.mostFrom[i + 1] + weigh(scale, yield));
        }
    }

    bool couldGive(std::size_t from, const Counts& wanted) {
        if (wanted == Counts{} || m_steps > kMostSteps) return true;
        const auto rulesOut = [&](const Bound& bound) { return weigh(bound.scale, wanted) > bound.mostFrom[from]; };
        if (std::ranges::any_of(m_bounds, rulesOut) || !m_tried.emplace(from, wanted).second) return false;
        auto rests = restsAfter(m_suppliers[from], wanted);
        std::ranges::sort(rests);
        return std::ranges::any_of(rests, [&](const auto& rest) { return couldGive(from + 1, rest.second); });
    }

    std::vector<Supplier> m_suppliers;
    Scale m_worth{};
    std::vector<Bound> m_bounds;
    std::set<std::pair<std::size_t, Counts>> m_tried;
    std::int64_t m_steps = 0;
};

} // namespace

bool Packer::couldPack(std::vector<Need> needs, const Ledger& ledger, std::int64_t& effort) {
    const std::vector<int> copies = mergeAlike(needs);
    Counts wanted{};
    for (std::size_t need = 0; need < needs.size(); ++need) {
        wanted[need] = static_cast<std::uint8_t>(std::min(needs[need].count, 255));
        effort += std::ssize(needs[need].sources);
    }
    std::vector<Supplier> suppliers;
    for (auto& [number, family] : familiesOf(needs, copies, wanted, ledger)) {
        const auto [known, isNew] = m_yields.try_emplace(std::move(family));
        if (isNew) known->second = yieldsOf(known->first, effort);
        suppliers.push_back(&*known);
    }
    // Those with little choice go first, and leave the others to make up the rest.
    std::ranges::stable_sort(suppliers, {}, [](Supplier supplier) { return supplier->second.size(); });
    YieldSum sum(std::move(suppliers));
    const bool could = sum.couldGive(wanted);
    effort += sum.steps();
    return could;
}

} // namespace stowage::placement
