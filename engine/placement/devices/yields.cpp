#include "engine/placement/devices/yields.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace stowage::placement {
namespace {

constexpr std::int64_t kMostYieldSteps = 300'000;

/// Those of the lists that no other equals or exceeds in every place.
template <typename List>
std::vector<List> unbettered(const std::set<List>& lists, std::int64_t& steps) {
    std::vector<List> kept;
    for (auto list = lists.rbegin(); list != lists.rend(); ++list) {
        const auto betters = [&](const List& other) { return std::ranges::equal(*list, other, std::less_equal()); };
        if (std::ranges::none_of(kept, betters)) kept.push_back(*list);
        steps += std::ssize(kept) / 16;
    }
    return kept;
}

/// Works in two stages, since the ways to choose devices and the ways to deal them out to needs would multiply.
/// Sources that serve the same needs are of one kind, and the first stage only counts how many of each kind fit.
class YieldSearch {
public:
    explicit YieldSearch(const Family& family) : m_family(family), m_ledger(family.ledger) {
        for (const Family::Source& source : family.sources) {
            const auto kind = std::ranges::find(m_kinds, source.needs, &Kind::needs);
            m_kindOf.push_back(static_cast<std::size_t>(kind - m_kinds.begin()));
            m_usesLeft.push_back(source.uses);
            if (kind == m_kinds.end()) m_kinds.push_back({source.needs, wantedBy(source.needs)});
        }
        m_taken.resize(m_kinds.size());
    }

    std::vector<Counts> run() {
        std::vector<std::size_t> all(m_family.sources.size());
        std::iota(all.begin(), all.end(), 0);
        choose(all.begin(), all.end());
        std::set<Counts> yields;
        for (const std::vector<int>& taken : unbettered(m_selections, m_steps)) yields.merge(dealOut(taken));
        return m_steps > kMostYieldSteps ? std::vector{m_family.wanted} : unbettered(yields, m_steps);
    }

    std::int64_t steps() const { return m_steps; }

private:
    using Position = std::vector<std::size_t>::const_iterator;
    struct Kind {
        unsigned needs;
        int wanted;
    };

    int wantedBy(unsigned needs) const {
        int wanted = 0;
        for (std::size_t need = 0; need < kMostNeeds; ++need) wanted += (needs >> need & 1) * m_family.wanted[need];
        return wanted;
    }

    void choose(Position first, Position last) {
        std::vector<std::size_t> open;
        std::copy_if(first, last, std::back_inserter(open), [this](std::size_t source) {
            return m_usesLeft[source] > 0 && m_taken[m_kindOf[source]] < m_kinds[m_kindOf[source]].wanted &&
                   m_ledger.covers(m_family.sources[source].debits);
        });
        m_steps += 1 + (last - first) / 4;
        if (open.empty()) m_selections.insert(m_taken);
        for (auto source = open.cbegin(); source != open.cend() && m_steps <= kMostYieldSteps; ++source) {
            m_ledger.take(m_family.sources[*source].debits);
            --m_usesLeft[*source];
            ++m_taken[m_kindOf[*source]];
            choose(source, open.cend());
            --m_taken[m_kindOf[*source]];
            ++m_usesLeft[*source];
            m_ledger.giveBack(m_family.sources[*source].debits);
        }
    }

    std::set<Counts> dealOut(const std::vector<int>& taken) {
        std::set<Counts> deals{Counts{}};
        for (std::size_t kind = 0; kind < taken.size(); ++kind)
            for (int device = 0; device < taken[kind] && m_steps <= kMostYieldSteps; ++device)
                deals = withOneMore(deals, m_kinds[kind].needs);
        return deals;
    }

    std::set<Counts> withOneMore(const std::set<Counts>& deals, unsigned needs) {
        std::set<Counts> next;
        for (const Counts& deal : deals) {
            bool isWanted = false;
            for (std::size_t need = 0; need < kMostNeeds; ++need) {
                if ((needs >> need & 1) == 0 || deal[need] == m_family.wanted[need]) continue;
                Counts more = deal;
                ++more[need];
                next.insert(more);
                isWanted = true;
                ++m_steps;
            }
            if (!isWanted) next.insert(deal);
        }
        return next;
    }

    const Family& m_family;
    Ledger m_ledger;
    std::vector<Kind> m_kinds;
    std::vector<std::size_t> m_kindOf;
    std::vector<int> m_usesLeft;
    std::vector<int> m_taken; ///< Of each kind.
    std::set<std::vector<int>> m_selections;
    std::int64_t m_steps = 0;
};

} // namespace

std::vector<Counts> yieldsOf(const Family& family, std::int64_t& effort) {
    YieldSearch search(family);
    std::vector<Counts> yields = search.run();
    effort += search.steps();
    return yields;
}

} // namespace stowage::placement
