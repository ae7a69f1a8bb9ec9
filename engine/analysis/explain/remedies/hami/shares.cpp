#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/names.hpp"
#include "engine/cluster/gpu_use.hpp"
#include "engine/cluster/shared_cards.hpp"
#include "engine/controllers/hami/installation.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/hami_cards.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

using cluster::Cause;
using Devices = api::hami::Devices;

/// Gives each container that has a share that amount, unless it names less.
Rewrite capping(const Devices& devices, Name resource, std::int64_t most) {
    return onAmounts([devices, resource, most](Value& amounts) {
        const auto has = [&amounts](Name name) { return amounts.find(name.view()) != nullptr; };
        if (!has(devices.count) && !has(devices.memory) && !has(devices.percentage) && !has(devices.cores)) return;
        if (has(resource) ? quantityIn(amounts[resource.view()]).units() <= most : resource == devices.count) return;
        amounts.set(resource.view(), textValue(std::to_string(most)));
        if (resource == devices.memory) amounts.erase(devices.percentage.view());
    });
}

Rewrite onAnnotations(Rewrite visit) {
    return [visit = std::move(visit)](Value& object) {
        forEachMap(object, [&visit](Value& map) {
            Value* annotations = map.key() == "metadata" ? map.find("annotations") : nullptr;
            if (annotations) visit(*annotations);
            if (annotations && annotations->children().empty()) map.erase("annotations");
        });
    };
}

class ShareMender {
public:
    explicit ShareMender(Situation& situation)
        : m_situation(situation), m_cluster(situation.cluster), m_wish(situation.shape().cards),
          m_devices(controllers::hami::devicesOf(m_cluster)) {}

    void mend(const Prospect& server, const cluster::Rejection& blocker) {
        const cluster::Node& node = m_cluster[server.node];
        if (isForWantOfRoom(blocker)) packOthers(node);
        switch (blocker.cause) {
        case Cause::CardsNotChosen: return widenChoice(node);
        case Cause::CardsOutOfService: return uncordon(node);
        case Cause::CardsFull: return splitFurther(node);
        case Cause::CardsApart: return drop(api::hami::kNumaBind);
        case Cause::CardsTooBusy: drop(api::hami::kNumaBind); [[fallthrough]];
        case Cause::CardsTooFew: return askFor(m_devices.count, blocker.found, "a share of {0} GPUs, not {1}", blocker);
        case Cause::CardLacksCores:
            return askFor(m_devices.cores, blocker.found, "{0}% of a GPU's cores, not {1}%", blocker);
        case Cause::CardNotEmpty: return shareTheCard(node);
        case Cause::CardLacksMemory: sizeHolder(node, blocker.wanted); [[fallthrough]];
        case Cause::CardsTooSmall:
            return askFor(m_devices.memory, blocker.found / m_devices.memoryFactor, "{0} MiB of a GPU, not {1}",
                          blocker);
        default: return;
        }
    }

private:
    void askFor(Name resource, std::int64_t amount, std::string_view words, const cluster::Rejection& blocker) {
        if (amount <= 0) return;
        m_situation.propose(m_situation.onPodSpecs(
            FixKind::Shrink,
            fmt::format("ask for {} ({})", fmt::format(fmt::runtime(words), blocker.found, blocker.wanted), resource),
            capping(m_devices, resource, amount)));
    }

    void drop(Name annotation) {
        if (const Name* value = m_wish.choices.find(annotation))
            m_situation.propose(m_situation.onObjects(
                FixKind::Widen, fmt::format("drop its annotation {}: {}", annotation, *value),
                onAnnotations([annotation](Value& annotations) { annotations.erase(annotation.view()); })));
    }

    void widenChoice(const cluster::Node& node) {
        using namespace api::hami;
        std::set<Name> types;
        for (const topology::SharedCard& card : m_cluster[node.host].layout->sharedCards) types.insert(card.product);
        if (const Name* wanted = m_wish.choices.find(kUseType); wanted && types.size() == 1)
            m_situation.propose(m_situation.onObjects(
                FixKind::Widen, fmt::format("accept the type {} as well as {} ({})", *types.begin(), *wanted, kUseType),
                onAnnotations([more = fmt::format("{},{}", *wanted, *types.begin())](Value& annotations) {
                    if (annotations.find(kUseType.view())) annotations.set(kUseType.view(), textValue(more));
                })));
        else
            drop(kUseType);
        for (const Name annotation : {kAvoidType, kUseId, kAvoidId, kMode}) drop(annotation);
    }

    void uncordon(const cluster::Node& node) {
        if (node.object->annotations.find(api::hami::kCordon))
            m_situation.propose(
                editing(FixKind::Repair, fmt::format("uncordon the GPUs of {} ({})", node.name, api::hami::kCordon),
                        {node.object->key},
                        onAnnotations([](Value& annotations) { annotations.erase(api::hami::kCordon.view()); })));
    }

    void splitFurther(const cluster::Node& node) {
        constexpr int kMostSplits = 100;
        const auto group = m_situation.run.world().nodeGroups.find(node.object->nodeGroup);
        if (group == m_situation.run.world().nodeGroups.end() || !group->second.factory->pool().hami) return;
        const api::NodePool& pool = group->second.factory->pool();
        const int splits = pool.hami->splitCount;
        const auto apply = [key = pool.key, splits](Draft& draft, int more) {
            draft.edit(key, setting("spec.hami.splitCount", Value::number(splits + more)));
            return fmt::format("let {} pods share a GPU of the pool {}, not {}", splits + more, key.name, splits);
        };
        if (splits < kMostSplits)
            m_situation.propose({FixKind::Setting, "splits of " + pool.key.name.str(), apply, 1, kMostSplits - splits});
    }

    /// Work that is spread over a node's cards leaves only a part of each.
    void packOthers(const cluster::Node& node) {
        constexpr std::size_t kMostPacked = 3;
        std::map<cluster::WorkloadId, int> spread;
        for (const cluster::PodId id : node.pods)
            if (const cluster::Pod& pod = m_cluster[id];
                pod.owner && pod.root != m_situation.root.id && pod.shape->cards.pick && gpusOf(m_cluster, pod) < 1 &&
                pod.shape->cards.choices.valueOf(api::hami::kCardPolicy) != "binpack")
                ++spread[pod.root];
        std::vector<std::pair<cluster::WorkloadId, int>> largest(spread.begin(), spread.end());
        std::ranges::stable_sort(largest, {}, [](const auto& entry) { return -entry.second; });
        largest.resize(m_cluster[node.host].layout->gpuCount > 1 ? std::min(largest.size(), kMostPacked) : 0);
        Proposal steps;
        for (const auto& [root, pods] : largest) {
            const api::ObjectKey key = m_cluster[root].object->key;
            Step& step = steps.emplace_back(
                editing(FixKind::Move,
                        fmt::format("pack {} onto fewer GPUs ({}: binpack)", titleOf(key), api::hami::kCardPolicy),
                        {key}, [](Value& object) {
                            forEachMap(object, [](Value& map) {
                                if (map["spec"].find("containers"))
                                    map.member("metadata")
                                        .member("annotations")
                                        .set(api::hami::kCardPolicy.view(), textValue("binpack"));
                            });
                        }));
            step.moved = {key};
        }
        m_situation.propose(std::move(steps));
    }

    /// For a pod that wants a card to itself.
    void shareTheCard(const cluster::Node& node) {
        if (m_wish.choices.valueOf(api::hami::kCardPolicy).view().find("mutex") != std::string_view::npos)
            drop(api::hami::kCardPolicy);
        const cluster::CardBook book(m_cluster, node, m_situation.pod);
        cluster::CardBook::Left most;
        for (int card = 0; card < std::ssize(book.cards()); ++card)
            if (book.leftOf(card).memory > most.memory && book.leftOf(card).cores > 0) most = book.leftOf(card);
        if (m_wish.asks.back().percentage != 100) {
            if (m_wish.asks.back().cores == topology::kCoresOfACard)
                askFor(m_devices.cores, std::min(most.cores, topology::kCoresOfACard - 1),
                       "{0}% of a GPU's cores, not {1}%",
                       {.wanted = topology::kCoresOfACard, .found = std::min(most.cores, topology::kCoresOfACard - 1)});
            return;
        }
        // An equal part, if it is its own pods that have the cards.
        const auto isOwn = [this](cluster::PodId pod) { return m_cluster[pod].root == m_situation.root.id; };
        const std::int64_t pods = std::ranges::count_if(node.pods, isOwn) + m_situation.missing,
                           onEach = (pods + std::ssize(book.cards()) - 1) / std::ssize(book.cards());
        const std::int64_t memory =
            std::ranges::any_of(node.pods, isOwn) ? book.cards().front().memory / onEach : most.memory / onEach;
        if (memory >= m_devices.memoryFactor)
            m_situation.propose(m_situation.onPodSpecs(
                FixKind::Shrink, fmt::format("ask for {} MiB of a GPU, not all of it ({})", memory, m_devices.memory),
                capping(m_devices, m_devices.memory, memory / m_devices.memoryFactor)));
    }

    /// Other work that has a whole card only since it names no size.
    void sizeHolder(const cluster::Node& node, std::int64_t wanted) {
        const cluster::Pod* holder = unsizedHolderOn(m_cluster, node, m_situation.root.id);
        const std::int64_t rest =
            m_cluster[node.host].layout->sharedCards.front().memory - wanted * m_situation.missing;
        if (!holder || rest < wanted) return;
        const api::ObjectKey key = m_cluster[holder->root].object->key;
        Step step = editing(
            FixKind::Shrink,
            fmt::format("have {} ask for {} MiB of a GPU, not all of it ({})", titleOf(key), rest, m_devices.memory),
            {key}, [cap = capping(m_devices, m_devices.memory, rest / m_devices.memoryFactor)](Value& object) {
                for (Value* spec : podSpecsOf(object)) cap(*spec);
            });
        step.moved = {key};
        m_situation.propose(std::move(step));
    }

    Situation& m_situation;
    const cluster::Cluster& m_cluster;
    const cluster::CardWish& m_wish;
    const Devices& m_devices;
};

void satisfyWebhook(Situation& situation) {
    using Fault = cluster::InvalidSpec::Fault;
    if (const cluster::InvalidSpec* refused = situation.invalid(Fault::Privileged))
        situation.propose(situation.onPodSpecs(
            FixKind::Setting, fmt::format("run its container {} without privileges", refused->subject),
            [](Value& spec) {
                forEachMap(spec, [](Value& map) {
                    if (map["securityContext"]["privileged"].text() == "true")
                        setField(map, "securityContext.privileged", Value::boolean(false));
                });
            }));
    if (const cluster::InvalidSpec* refused = situation.invalid(Fault::NamesItsNode))
        situation.propose(situation.onObjects(
            FixKind::Correct, fmt::format("choose the server {} by affinity, in place of nodeName", refused->subject),
            [node = refused->subject](Value& object) {
                for (Value* spec : podSpecsOf(object)) spec->erase("nodeName");
                manifest::constrainToNodes(object, {node});
            }));
    if (const Devices& devices = controllers::hami::devicesOf(situation.cluster);
        situation.invalid(Fault::AboveWholeCard))
        situation.propose(situation.onPodSpecs(FixKind::Shrink,
                                               fmt::format("ask for 100 {}, which is all", devices.percentage),
                                               onAmounts([name = devices.percentage](Value& amounts) {
                                                   if (countIn(amounts[name.view()], 0) > 100)
                                                       amounts.set(name.view(), textValue("100"));
                                               })));
}

void tellAutoscaler(Situation& situation) {
    if (situation.run.world().settings.autoscaling.model == api::Autoscaling::Model::None) return;
    for (const auto& [name, group] : situation.run.world().nodeGroups)
        if (const api::NodePool& pool = group.factory->pool(); !pool.templateHasShares && !pool.origin &&
                                                               group.targetSize() < pool.maxReplicas &&
                                                               !topology::hamiCountOn(*group.factory->sample()).empty())
            situation.propose(editing(FixKind::Setting,
                                      fmt::format("tell the autoscaler of HAMi's resources in the pool {}", name),
                                      {pool.key}, setting("spec.templateHasShares", Value::boolean(true))));
}

} // namespace

void ofHami(Situation& situation) {
    satisfyWebhook(situation);
    if (!situation.mayLackRoom()) return;
    if (const Name scheduler = hamiSchedulerMissedBy(situation.cluster, situation.cluster[situation.pod]);
        !scheduler.empty())
        situation.propose(situation.onPodSpecs(FixKind::Correct, fmt::format("give it the scheduler {}", scheduler),
                                               setting("schedulerName", textValue(scheduler))));
    if (!situation.shape().cards.pick) return;
    tellAutoscaler(situation);
    ShareMender mender(situation);
    for (const Prospect* server : situation.nearestKinds())
        for (const cluster::Rejection& blocker : server->blockers) mender.mend(*server, blocker);
}

} // namespace stowage::analysis::remedies
