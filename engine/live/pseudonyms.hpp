#pragma once

#include "engine/live/vocabulary.hpp"

#include <functional>
#include <map>
#include <unordered_map>

namespace stowage::live {

/// Renames texts word by word, the same way everywhere, so that `web-0` still belongs to `web` and selectors still
/// match. Names keep their order, since it breaks ties; a pseudonym tells nothing else of its word.
class Pseudonyms {
public:
    explicit Pseudonyms(const Vocabulary& vocabulary) : m_vocabulary(vocabulary) {}

    /// Before any text is renamed: `run-24-10-15` and its pod `run-24-10-15-0` must not part ways over an address.
    void noteWorkload(std::string_view name);

    /// Until `assign`, these only note the words, and give the text back.
    std::string rename(std::string_view text);
    /// A component's own words stay.
    std::string renameInMessage(std::string_view text);

    /// Of an object's name: the pseudonyms will keep their order among its public parts too.
    void orderAround(std::string_view name);
    void assign();

private:
    struct Word {
        std::string meaning;
        std::string pseudonym;
    };
    /// Whether a piece is the user's word, or else is public or stands between words.
    using Visit = std::function<void(std::string_view piece, bool isPrivate)>;

    std::size_t addressAt(std::string_view text, std::size_t start) const;
    void forEachPiece(std::string_view whole, const Visit& visit) const;
    std::string renamed(std::string_view text, bool isMessage);
    bool isFree(const std::string& pseudonym) const;
    void assignWords();
    void assignNumbers();

    const Vocabulary& m_vocabulary;
    std::map<std::string, Word, std::less<>> m_words;
    std::set<std::string, std::less<>> m_anchors{"default"};
    std::set<std::string, std::less<>> m_numberedWorkloads;
    std::unordered_map<std::string, std::string> m_renamed; ///< Most texts come many times.
    bool m_areAssigned = false;
};

} // namespace stowage::live
