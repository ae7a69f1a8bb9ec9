#pragma once

#include "engine/core/hash.hpp"
#include "engine/core/shared.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace stowage {

/// A hash map whose copies share all that they have not changed. It has no order, so it cannot be gone through.
template <typename Key, typename Value, typename Hash = std::hash<Key>>
class SharedMap {
public:
    /// Null if it is not there. Good until the next change.
    const Value* find(const Key& key) const {
        if (!m_root) return nullptr;
        const std::uint64_t hash = hashOf(key);
        const Branch* branch = &*m_root;
        for (int shift = 0; !branch->children.empty(); shift += kBits) {
            const Shared<Branch>& child = branch->children[(hash >> shift) % kFanOut];
            if (!child) return nullptr;
            branch = &*child;
        }
        for (const Entry& entry : branch->entries)
            if (entry.hash == hash && entry.key == key) return &entry.value;
        return nullptr;
    }
    /// An empty value if it is not there.
    const Value& valueOf(const Key& key) const {
        static const Value kEmpty{};
        const Value* value = find(key);
        return value ? *value : kEmpty;
    }

    /// Adds it if it is not there. Good until the next change.
    Value& operator[](const Key& key) {
        const std::uint64_t hash = hashOf(key);
        std::vector<Entry>& entries = bucketOf(hash);
        for (Entry& entry : entries)
            if (entry.hash == hash && entry.key == key) return entry.value;
        return entries.emplace_back(Entry{hash, key, {}}).value;
    }
    void erase(const Key& key) {
        if (find(key)) std::erase_if(bucketOf(hashOf(key)), [&key](const Entry& entry) { return entry.key == key; });
    }

private:
    static constexpr int kBits = 4;
    static constexpr std::size_t kFanOut = 1 << kBits;

    struct Entry {
        std::uint64_t hash;
        Key key;
        Value value;
    };
    /// It has entries, or else children.
    struct Branch {
        std::vector<Entry> entries;
        std::vector<Shared<Branch>> children;
    };

    static std::uint64_t hashOf(const Key& key) { return mixHash(0, Hash()(key)); }

    std::vector<Entry>& bucketOf(std::uint64_t hash) {
        Branch* branch = &m_root.edit();
        for (int shift = 0; shift < 64; shift += kBits) {
            if (branch->entries.size() >= kFanOut) {
                branch->children.resize(kFanOut);
                for (Entry& entry : std::exchange(branch->entries, {}))
                    branch->children[(entry.hash >> shift) % kFanOut].edit().entries.push_back(std::move(entry));
            }
            if (branch->children.empty()) break;
            branch = &branch->children[(hash >> shift) % kFanOut].edit();
        }
        return branch->entries;
    }

    Shared<Branch> m_root;
};

} // namespace stowage
