#include "engine/analysis/review/wording.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace stowage::analysis::review {
namespace {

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

/// Of a message that a cluster recorded, which is the only kind that is ever read.
std::string patternOf(const cluster::Cluster& cluster, std::string_view sentence) {
    std::string pattern;
    for (std::string_view word : split(sentence, ' ')) {
        word = word.substr(0, word.find_last_not_of(".,;:)") + 1);
        const bool isPlural = isOneOf(word, "pods fits exists servers nodes GPUs groups");
        pattern += amountIn(word)               ? "#"
                   : namesServer(cluster, word) ? "@"
                                                : word.substr(0, word.size() - (isPlural ? 1 : 0));
        pattern += ' ';
    }
    return pattern;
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

Agreement agreementOf(const cluster::Cluster& cluster, std::string_view recorded, std::string_view own) {
    if (recorded == own) return Agreement::Same;
    return reasonsIn(cluster, recorded) == reasonsIn(cluster, own) ? Agreement::SameReasons : Agreement::Differs;
}

std::string formatGpus(double gpus) {
    return fmt::format("{}", std::round(gpus * 100) / 100);
}

} // namespace stowage::analysis::review
