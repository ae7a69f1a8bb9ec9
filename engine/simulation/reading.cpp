#include "engine/simulation/reading.hpp"

#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"
#include "engine/placement/diagnosis.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

constexpr std::string_view kBetweenWords = " \t\r\n,;:()[]{}<>\"'=/";

bool isPodsOwnWord(std::string_view word, const cluster::Cluster& cluster, const cluster::Pod& pod) {
    constexpr std::size_t kUidLength = 36, kShortestStem = 4;
    if (word.size() == kUidLength && std::ranges::count(word, '-') == 4) return true;
    for (const Name name : {pod.name, cluster[pod.root].object->key.name}) {
        // Schedulers name a group or an application after its workload. A short name could be part of any word.
        if (name == word || (name.view().size() >= kShortestStem && word.find('-') != std::string_view::npos &&
                             ("-" + std::string(word) + "-").find("-" + name.str() + "-") != std::string::npos))
            return true;
    }
    return std::ranges::any_of(pod.labels, [word](const api::Labels::Entry& label) {
        const std::string key = lowered(label.first.view());
        return label.second == word && (key.ends_with("applicationid") || key.ends_with("app-id") ||
                                        key.ends_with("app-selector") || key.ends_with("pod-group"));
    });
}

} // namespace

cluster::ConditionPtr Reader::misfitOf(cluster::PodId id) {
    const cluster::Pod& pod = m_world.cluster[id];
    const bool hasNeighbours = !m_world.cluster.podsWithAffinity().empty() || !pod.shape->affinity.empty() ||
                               !pod.shape->antiAffinity.empty() || !pod.shape->spread.empty();
    const bool isLikeItsShape = pod.claims.empty() && pod.spec->volumes.empty();
    const auto [known, isNew] = m_misfits.try_emplace(
        {pod.shape.get(), pod.ns, hasNeighbours ? pod.labels : api::Labels(), isLikeItsShape ? cluster::PodId() : id});
    if (!isNew || pod.node || std::ranges::count(pod.claims, cluster::ClaimId()) > 0) return known->second;
    placement::Attempt attempt(m_kernel, m_scratch, id, rulesFor(m_world, pod));
    const std::vector<cluster::NodeId>& nodes = m_scratch.nodeOrder();
    if (!attempt.refusal() &&
        std::ranges::any_of(nodes, [&attempt](cluster::NodeId node) { return !attempt.filter(node); }))
        return nullptr;
    return known->second =
               cluster::share({.waitingOn = cluster::WaitingOn::Scheduler, .cause = diagnose(attempt, nodes).cause()});
}

cluster::Sentence gistOf(std::string_view message, const cluster::Cluster& cluster, const cluster::Pod& pod) {
    using Part = cluster::Sentence::Part;
    constexpr std::size_t kLongest = 240;
    cluster::Sentence gist;
    const auto say = [&gist](std::string_view words) {
        if (gist.parts.empty() || gist.parts.back().kind != Part::Kind::Words) gist.parts.emplace_back("");
        gist.parts.back().text += words;
    };
    const std::string text = replaced(std::string(message), fmt::format("{}/{}", pod.ns, pod.name), pod.name.view());
    std::size_t at = 0;
    while (at < std::min(text.size(), kLongest)) {
        const std::string_view rest = std::string_view(text).substr(at);
        std::string_view word = rest.substr(0, std::max<std::size_t>(1, rest.find_first_of(kBetweenWords)));
        if (word.size() > 1 && word.ends_with('.')) word.remove_suffix(1);
        at += word.size();
        const bool isFigure = word.front() >= '0' && word.front() <= '9';
        if (const Result<Quantity> amount = isFigure ? Quantity::parse(word) : Result<Quantity>(); isFigure && amount)
            gist.parts.emplace_back(Part::Kind::Amount, std::string(word), amount->approximate());
        else if (isPodsOwnWord(word, cluster, pod))
            say("…");
        else
            say(static_cast<unsigned char>(word.front()) < ' ' ? " " : word);
    }
    if (at < text.size()) say("…");
    return gist;
}

} // namespace stowage::simulation
