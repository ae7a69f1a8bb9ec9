#pragma once

#include "engine/placement/room.hpp"

namespace stowage::controllers {

/// Sizes in the order of their keys, in which the first that is small enough is found without a look at each.
/// It is a treap, whose every branch knows the least CPU and the least memory beneath it.
template <typename Key>
class SizeTree {
public:
    using Size = placement::Size;

    bool empty() const { return m_root == kNone; }
    /// Any one. It must not be empty.
    const Key& some() const { return m_branches[m_root].key; }

    void add(const Key& key, Size size) {
        if (m_free.empty()) {
            m_free.push_back(static_cast<int>(m_branches.size()));
            m_branches.emplace_back();
        }
        const int added = m_free.back();
        m_free.pop_back();
        m_branches[added] = {key, size, size, mixHash(0, ++m_additions)};
        const auto [before, after] = split(m_root, key);
        m_root = join(join(before, added), after);
    }
    /// It must be there.
    void remove(const Key& key) { m_root = without(m_root, key); }

    /// The first from `from` on whose size `fits`, or null. Whatever is no larger than a size that fits must fit.
    const Key* findFirst(const Key& from, const auto& fits) const { return findIn(m_root, from, fits, nullptr); }

private:
    static constexpr int kNone = -1;

    struct Branch {
        Key key;
        Size size;
        Size least;
        std::uint64_t rank = 0;
        int left = kNone;
        int right = kNone;
    };

    int refreshed(int at) {
        Branch& branch = m_branches[at];
        branch.least = branch.size;
        for (const int child : {branch.left, branch.right})
            if (child != kNone)
                branch.least = {std::min(branch.least.cpu, m_branches[child].least.cpu),
                                std::min(branch.least.memory, m_branches[child].least.memory)};
        return at;
    }

    /// Those before the key, and the rest.
    std::pair<int, int> split(int at, const Key& key) {
        if (at == kNone) return {kNone, kNone};
        Branch& branch = m_branches[at];
        const bool isBefore = branch.key < key;
        const auto [before, rest] = split(isBefore ? branch.right : branch.left, key);
        (isBefore ? branch.right : branch.left) = isBefore ? before : rest;
        return isBefore ? std::pair(refreshed(at), rest) : std::pair(before, refreshed(at));
    }

    int join(int first, int second) {
        if (first == kNone || second == kNone) return first == kNone ? second : first;
        if (m_branches[first].rank > m_branches[second].rank) {
            m_branches[first].right = join(m_branches[first].right, second);
            return refreshed(first);
        }
        m_branches[second].left = join(first, m_branches[second].left);
        return refreshed(second);
    }

    int without(int at, const Key& key) {
        Branch& branch = m_branches[at];
        if (branch.key == key) {
            m_free.push_back(at);
            return join(branch.left, branch.right);
        }
        int& child = key < branch.key ? branch.left : branch.right;
        child = without(child, key);
        return refreshed(at);
    }

    const Key* findIn(int at, const Key& from, const auto& fits, const Size* knownToFit) const {
        if (at == kNone) return nullptr;
        const Branch& branch = m_branches[at];
        if (!(knownToFit && *knownToFit == branch.least) && !fits(branch.least)) return nullptr;
        if (from <= branch.key) {
            if (const Key* found = findIn(branch.left, from, fits, &branch.least)) return found;
            if (branch.size == branch.least || fits(branch.size)) return &branch.key;
        }
        return findIn(branch.right, from, fits, &branch.least);
    }

    std::vector<Branch> m_branches;
    std::vector<int> m_free;
    int m_root = kNone;
    std::uint64_t m_additions = 0;
};

} // namespace stowage::controllers
