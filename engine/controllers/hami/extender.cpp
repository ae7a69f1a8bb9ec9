#include "engine/controllers/hami/extender.hpp"

#include "engine/controllers/hami/card_choice.hpp"
#include "engine/controllers/hami/installation.hpp"

#include <algorithm>

namespace stowage::controllers::hami {
namespace {

/// Why no pod's leaving would help, given how the node refuses the pod even when it is empty.
cluster::Rejection lastingCause(cluster::Rejection whenEmpty, const cluster::CardWish& wish, std::int64_t cards) {
    using cluster::Cause;
    if (rowOf(whenEmpty.cause).clearedBy == cluster::ClearedBy::Edit) return whenEmpty;
    if (whenEmpty.cause == Cause::CardLacksMemory) return {Cause::CardsTooSmall, {}, whenEmpty.wanted, whenEmpty.found};
    // Its own containers keep one another off the cards.
    std::int64_t wanted = 0;
    for (const topology::ShareAsk& ask : wish.asks) wanted += ask.role == api::Container::Role::Main ? ask.cards : 0;
    return {Cause::CardsTooFew, {}, wanted, std::min(cards, std::max<std::int64_t>(0, wanted - 1))};
}

cluster::Rejection judgeCards(const cluster::CardBook& book, const cluster::CardWish& wish,
                              const cluster::Rejection& asItIs) {
    const auto whenEmpty = chooseCards(book.emptied(), wish);
    cluster::Rejection rejection = whenEmpty ? asItIs : lastingCause(whenEmpty.error(), wish, std::ssize(book.cards()));
    rejection.subject = asItIs.subject;
    return rejection;
}

cluster::Verdict filterByCards(const placement::Question& question, const cluster::Node& node) {
    static const Name kUnregistered("node unregistered");
    const cluster::CardWish& wish = question.shape().cards;
    if (wish.asks.empty()) return {};
    cluster::Rejection rejection{cluster::Cause::CardsUnregistered, kUnregistered};
    if (hasHamiCards(question.cluster, node) && node.labels().includes(installationOf(question.cluster).nodeSelector)) {
        const cluster::CardBook book(question.cluster, node, question.pod.id);
        const auto chosen = chooseCards(book, wish);
        if (chosen) return {};
        rejection = judgeCards(book, wish, chosen.error());
    }
    // kube-scheduler takes every refusal of HAMi's for one that preemption might clear.
    rejection.preemptionMayHelp = true;
    return {rejection};
}

/// Before the pod is there, and in single precision, since that decides which nodes tie.
float fullnessOfNode(const cluster::CardBook& book) {
    std::array<std::int64_t, 3> used{}, all{};
    for (int place = 0; place < std::ssize(book.cards()); ++place) {
        const topology::SharedCard& card = book.cards()[place];
        const cluster::CardBook::Left& left = book.leftOf(place);
        used = {used[0] + left.users, used[1] + card.cores - left.cores, used[2] + card.memory - left.memory};
        all = {all[0] + card.shares, all[1] + card.cores, all[2] + card.memory};
    }
    const auto part = [&](std::size_t i) { return static_cast<float>(used[i]) / static_cast<float>(all[i]); };
    return std::ranges::count(all, 0) > 0 ? 0 : 10 * (part(0) + part(1) + part(2));
}

placement::ExtenderChoice chooseByCards(const placement::Question& question, std::span<const cluster::NodeId> nodes,
                                        std::uint64_t luck) {
    if (question.shape().cards.asks.empty()) return {};
    const bool spreads = question.shape().cards.choices.valueOf(api::hami::kNodePolicy) == "spread";
    std::vector<cluster::NodeId> leaders;
    float best = 0;
    for (const cluster::NodeId node : nodes) {
        const float fullness = fullnessOfNode({question.cluster, question.cluster[node], question.pod.id});
        const float score = spreads ? -fullness : fullness;
        if (leaders.empty() || score > best) {
            best = score;
            leaders.clear();
        }
        if (score == best) leaders.push_back(node);
    }
    return {leaders[luck % leaders.size()],
            leaders.size() > 1 ? "HAMi found the GPUs of several equally full, so chance decided."
            : spreads          ? "HAMi spreads this pod, and the GPUs of this one were the emptiest."
                               : "HAMi packs this pod, and the GPUs of this one were the fullest."};
}

} // namespace

const placement::Extender kExtender{filterByCards, chooseByCards};

} // namespace stowage::controllers::hami
