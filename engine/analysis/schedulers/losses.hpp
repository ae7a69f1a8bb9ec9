#pragma once

#include "engine/api/object.hpp"

#include <map>
#include <unordered_set>

namespace stowage::analysis::schedulers {

/// Something that the document says, and that a translation does not.
struct Loss {
    std::string what;
    std::vector<api::ObjectKey> objects; ///< Of the document, each once.
};

/// In the order in which they were first noted.
class Losses {
public:
    void note(const std::string& what, const api::ObjectKey& about) {
        const auto [entry, isNew] = m_entries.try_emplace(what, Entry{m_losses.size()});
        if (isNew) m_losses.push_back({what});
        if (entry->second.seen.insert(about).second) m_losses[entry->second.index].objects.push_back(about);
    }
    const std::vector<Loss>& all() const { return m_losses; }

private:
    struct Entry {
        std::size_t index = 0;
        std::unordered_set<api::ObjectKey> seen;
    };

    std::vector<Loss> m_losses;
    std::map<std::string, Entry> m_entries;
};

} // namespace stowage::analysis::schedulers
