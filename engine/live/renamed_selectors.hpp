#pragma once

#include "engine/cel/selector.hpp"
#include "engine/live/pseudonyms.hpp"

namespace stowage::live {

/// Renames the words in device selectors. One that would then pick other devices, because it looks inside a word, asks
/// instead for an attribute that records its verdict on each device.
class RenamedSelectors {
public:
    explicit RenamedSelectors(Pseudonyms& pseudonyms) : m_pseudonyms(pseudonyms) {}

    /// Before the pseudonyms are assigned.
    void note(std::string_view expression);
    /// After that, with each ResourceSlice as it was and as it is renamed.
    void check(const manifest::Value& slice, const manifest::Value& renamed);
    /// These two come after every check.
    std::string rename(std::string_view expression);
    void addVerdicts(const manifest::Value& slice, manifest::Value& renamed) const;

private:
    struct Entry {
        std::shared_ptr<const cel::Selector> before; ///< Null if it does not compile.
        std::shared_ptr<const cel::Selector> after;
        std::string attribute; ///< Empty while its renamed form will do.
        bool canFail = false;
    };

    std::string withWordsRenamed(std::string_view expression);
    void replace(Entry& entry);

    Pseudonyms& m_pseudonyms;
    std::map<std::string, Entry, std::less<>> m_entries;
    int m_replaced = 0;
};

} // namespace stowage::live
