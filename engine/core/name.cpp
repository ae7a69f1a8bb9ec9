#include "engine/core/name.hpp"

#include "engine/core/hash.hpp"

#include <deque>
#include <mutex>
#include <ostream>
#include <unordered_map>

namespace stowage {

const std::string Name::kNoText;

Name::Name(std::string_view text) {
    if (text.empty()) return;
    struct Table {
        std::mutex mutex;
        std::deque<Entry> entries;
        std::unordered_map<std::string_view, const Entry*> byText;
    };
    // Never destroyed: names with static storage are read while the process exits.
    static Table& table = *new Table;

    const std::lock_guard lock(table.mutex);
    if (const auto found = table.byText.find(text); found != table.byText.end()) {
        m_entry = found->second;
        return;
    }
    m_entry = &table.entries.emplace_back(Entry{std::string(text), hashText(text)});
    table.byText.emplace(m_entry->text, m_entry);
}

std::ostream& operator<<(std::ostream& out, Name name) {
    return out << name.view();
}

} // namespace stowage
