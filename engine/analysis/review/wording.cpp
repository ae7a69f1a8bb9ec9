#include "engine/analysis/review/wording.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace stowage::analysis::review {
namespace {

struct Word {
    std::string_view text;
    std::string_view mark; ///< The punctuation after it.
};

std::vector<Word> wordsOf(std::string_view sentence) {
    std::vector<Word> words;
    for (const std::string_view piece : split(sentence, ' ')) {
        const std::size_t end = piece.find_last_not_of(".,;:)") + 1;
        words.push_back({piece.substr(0, end), piece.substr(end)});
    }
    return words;
}

std::optional<Quantity> amountIn(std::string_view word) {
    if (word.empty() || word.front() < '0' || word.front() > '9') return std::nullopt;
    const Result<Quantity> amount = Quantity::parse(word);
    return amount ? std::optional(*amount) : std::nullopt;
}

bool namesServer(const cluster::Cluster& cluster, std::string_view word) {
    return static_cast<bool>(cluster.findNode(Name(word)));
}

std::string_view before(std::string_view text, std::string_view marker) {
    return text.substr(0, text.find(marker));
}

std::string_view after(std::string_view text, std::string_view marker) {
    const std::size_t at = text.find(marker);
    return at == std::string_view::npos ? text : text.substr(at + marker.size());
}

std::set<std::string> reasonsIn(const cluster::Cluster& cluster, std::string_view message) {
    for (const std::string_view tail : {" preemption: ", " no new claims to deallocate", " still not schedulable"})
        message = before(message, tail);
    for (const std::string_view head : {" is forbidden: ", " nodes are available: ", " nodes are unavailable: "})
        message = after(message, head);
    std::set<std::string> reasons;
    for (const std::string_view reason : split(message, ',')) {
        // Older releases name the taint, and the oldest say the rest after a comma.
        if (reason.find(" taint") != std::string_view::npos || reason.starts_with(" that the pod didn't tolerate"))
            reasons.insert("taint");
        else
            reasons.insert(patternOf(cluster, reason));
    }
    return reasons;
}

} // namespace

std::string patternOf(const cluster::Cluster& cluster, std::string_view sentence) {
    std::string pattern;
    for (const Word& word : wordsOf(sentence)) {
        const bool isPlural = isOneOf(word.text, "pods fits exists servers nodes GPUs groups");
        pattern += amountIn(word.text)               ? "#"
                   : namesServer(cluster, word.text) ? "@"
                                                     : word.text.substr(0, word.text.size() - (isPlural ? 1 : 0));
        pattern += ' ';
    }
    return pattern;
}

std::string spanning(const cluster::Cluster& cluster, const std::vector<std::string_view>& sentences) {
    std::vector<std::vector<Word>> all;
    for (const std::string_view sentence : std::set(sentences.begin(), sentences.end()))
        all.push_back(wordsOf(sentence));
    const std::vector<Word> first = wordsOf(sentences.front());
    std::string text;
    for (std::size_t i = 0; i < first.size(); ++i) {
        std::set<std::string_view> variants;
        for (const std::vector<Word>& words : all) variants.insert(words[i].text);
        if (i > 0) text += ' ';
        if (variants.size() > 1 && amountIn(first[i].text)) {
            const auto [least, most] = std::ranges::minmax(variants, {}, amountIn);
            text += fmt::format("{} to {}", least, most);
        } else if (variants.size() > 1 && namesServer(cluster, first[i].text)) {
            text += fmt::format("{} servers", variants.size());
        } else {
            text += first[i].text;
        }
        text += first[i].mark;
    }
    return text;
}

Agreement agreementOf(const cluster::Cluster& cluster, std::string_view recorded, std::string_view own) {
    if (recorded == own) return Agreement::Same;
    return reasonsIn(cluster, recorded) == reasonsIn(cluster, own) ? Agreement::SameReasons : Agreement::Differs;
}

std::string formatGpus(double gpus) {
    return fmt::format("{}", std::round(gpus * 100) / 100);
}

} // namespace stowage::analysis::review
