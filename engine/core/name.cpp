#include "engine/core/name.hpp"

#include "engine/core/hash.hpp"

#include <array>
#include <deque>
#include <mutex>
#include <ostream>
#include <utility>
#include <vector>

namespace stowage {

const std::string Name::kNoText;

Name::Name(std::string_view text) {
    if (text.empty()) return;
    // Open addressing, with the hash beside the pointer: reading a large input spends much of its time here.
    struct Slot {
        std::size_t hash = 0;
        const Entry* entry = nullptr;
    };
    struct Table {
        std::mutex mutex;
        std::deque<Entry> entries;
        std::vector<Slot> slots = std::vector<Slot>(4096);

        Slot& slotFor(std::size_t hash, std::string_view wanted) {
            for (std::size_t at = mixHash(0, hash);; ++at)
                if (Slot& slot = slots[at & (slots.size() - 1)];
                    !slot.entry || (slot.hash == hash && slot.entry->text == wanted))
                    return slot;
        }
    };
    // Never destroyed: names with static storage are read while the process exits.
    static Table& table = *new Table;

    const std::size_t hash = hashText(text);
    // Most names come again and again, and threads that read one file together would queue for the lock.
    thread_local std::array<const Entry*, 4096> recent{};
    const Entry*& remembered = recent[(hash >> 32) % recent.size()];
    if (remembered && remembered->hash == hash && remembered->text == text) {
        m_entry = remembered;
        return;
    }
    const std::lock_guard lock(table.mutex);
    Slot& slot = table.slotFor(hash, text);
    if (!slot.entry) slot = {hash, &table.entries.emplace_back(Entry{std::string(text), hash})};
    m_entry = remembered = slot.entry;
    if (table.entries.size() * 2 <= table.slots.size()) return;
    for (const Slot& moved : std::exchange(table.slots, std::vector<Slot>(table.slots.size() * 2)))
        if (moved.entry) table.slotFor(moved.hash, moved.entry->text) = moved;
}

std::ostream& operator<<(std::ostream& out, Name name) {
    return out << name.view();
}

} // namespace stowage
