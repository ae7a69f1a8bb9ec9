#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace stowage {

/// A history that only grows. Copies share all but the newest entries, so checkpoints and frames can each hold one.
template <typename Entry>
class AppendLog {
public:
    void append(Entry entry) {
        m_tail.push_back(std::move(entry));
        if (m_tail.size() == kChunkSize)
            m_chunks.push_back(std::make_shared<const std::vector<Entry>>(std::exchange(m_tail, {})));
    }

    std::size_t size() const { return m_chunks.size() * kChunkSize + m_tail.size(); }
    bool empty() const { return size() == 0; }
    const Entry& back() const { return (*this)[size() - 1]; }
    const Entry& operator[](std::size_t index) const {
        const std::size_t chunk = index / kChunkSize;
        return (chunk < m_chunks.size() ? *m_chunks[chunk] : m_tail)[index % kChunkSize];
    }

    struct Iterator {
        const AppendLog* log;
        std::size_t index;

        const Entry& operator*() const { return (*log)[index]; }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }

private:
    static constexpr std::size_t kChunkSize = 256;
    std::vector<std::shared_ptr<const std::vector<Entry>>> m_chunks;
    std::vector<Entry> m_tail;
};

} // namespace stowage
