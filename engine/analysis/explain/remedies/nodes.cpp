#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/hyper_node.hpp"
#include "engine/api/karpenter.hpp"
#include "engine/api/names.hpp"
#include "engine/cluster/shared_cards.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/document/stock_clusters.hpp"
#include "engine/placement/devices/extended_resources.hpp"
#include "engine/placement/filters/node_fit.hpp"
#include "engine/topology/hami_cards.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

using cluster::Cause;

constexpr std::size_t kMostPools = 4;
constexpr std::size_t kMostModels = 3;

int guessNodes(const Situation& situation, int podsEach) {
    const cluster::GroupId group = situation.cluster[situation.pod].group;
    const int lacking = std::max(1, situation.missing - (group ? situation.cluster[group].fit : 0));
    return (lacking + podsEach - 1) / podsEach;
}

std::int64_t podsByCards(const Situation& situation, const cluster::Node& node) {
    if (!hasHamiCards(situation.cluster, node)) return 0;
    const cluster::CardWish& wish = situation.shape().cards;
    cluster::CardBook book(*situation.cluster[node.host].layout);
    std::int64_t pods = 0;
    for (; pods < situation.missing && !wish.pick(book, wish).empty(); ++pods)
        book.enter(situation.cluster[situation.pod]);
    return pods;
}

/// Whether a rule would keep the pod off a fresh node like this one, wherever that stood.
bool isRuledOut(const Situation& situation, const Prospect& prospect) {
    const cluster::Node& node = situation.cluster[prospect.node];
    const bool isTainted = prospect.find(Cause::UntoleratedTaint) &&
                           std::ranges::any_of(node.taints, [&](const cluster::TimedTaint& timed) {
                               return timed.taint.barsPlacement() && !isConditionTaint(timed.taint.key) &&
                                      !tolerates(situation.shape().tolerations, timed.taint);
                           });
    const bool queueMayTolerate = situation.podIsFuture && situation.root.withheld;
    return (isTainted && !queueMayTolerate) || prospect.find(Cause::NodeAffinity) ||
           prospect.find(Cause::EnforcedAffinity);
}

void raiseCount(Value& spec, const char* field, int least) {
    if (spec.find(field) && countIn(spec[field], 0) < least) spec.set(field, Value::number(least));
}

/// Either lets the autoscaler buy more, or has the nodes there whatever it thinks.
Step growing(const Situation& situation, const controllers::NodeGroup& group, int guess, bool byAutoscaler) {
    const api::NodePool& pool = group.factory->pool();
    const bool scales = pool.minReplicas != pool.maxReplicas;
    auto apply = [key = pool.key, size = static_cast<int>(group.nodes.size()), scales, byAutoscaler](Draft& draft,
                                                                                                     int nodes) {
        std::string description;
        draft.edit(key, [&](Value& object) {
            Value& spec = object.member("spec");
            const int replicas = countIn(spec["replicas"], 0), most = countIn(spec["maxReplicas"], replicas);
            const int wanted = (byAutoscaler ? most : scales ? std::max(replicas, size) : replicas) + nodes;
            if (byAutoscaler) {
                spec.set("maxReplicas", Value::number(wanted));
                description =
                    fmt::format("let the pool {} grow to {}, not {}", key.name, countOf(wanted, "node"), most);
            } else {
                spec.set("replicas", Value::number(wanted));
                raiseCount(spec, "minReplicas", wanted);
                raiseCount(spec, "maxReplicas", wanted);
                description = scales ? fmt::format("keep {} of the pool {} running", countOf(wanted, "node"), key.name)
                                     : fmt::format("add {} to the pool {}", countOf(nodes, "node"), key.name);
            }
            if (const Value& delay = spec["provisionDelay"];
                !byAutoscaler && !delay.isNull() && !draft.input().hasAPast(key))
                description += fmt::format(" (ordered {} ahead)", delay.text());
            if (const int stock = countIn(spec["providerStock"], wanted); stock < wanted)
                description += fmt::format(", which takes {} more than the provider has in stock", wanted - stock);
            raiseCount(spec, "providerStock", wanted);
            if (Value* spot = spec.find("spot"); spot && countIn((*spot)["stock"], wanted) < wanted && !byAutoscaler) {
                spec.erase("spot");
                description += ", on demand";
            }
        });
        return description;
    };
    return {FixKind::Nodes, fmt::format("pool {} {}", pool.key.name, byAutoscaler), std::move(apply), guess,
            situation.missing + kMostExtraNodes};
}

/// Of a pool that another object stands for.
Step raisingItsMaximum(const Situation& situation, const api::NodePool& pool, int guess) {
    auto apply = [origin = *pool.origin, name = pool.key.name, most = pool.maxReplicas](Draft& draft, int nodes) {
        const bool isAnnotation = origin.maximumPath.front() == "metadata";
        draft.edit(origin.key, [&](Value& object) {
            setField(object, origin.maximumPath,
                     isAnnotation ? textValue(std::to_string(most + nodes)) : Value::number(most + nodes));
        });
        return fmt::format("let the group {} grow to {}, not {}", name, countOf(most + nodes, "node"), most);
    };
    return {FixKind::Nodes, fmt::format("group {}", pool.key.name), std::move(apply), guess,
            situation.missing + kMostExtraNodes};
}

void raiseLimits(Value& nodePool, const api::ResourceList& capacity, int nodes) {
    for (const Value& limit : std::vector(nodePool["spec"]["limits"].children())) {
        const Quantity each = limit.key() == "nodes" ? Quantity::fromUnits(1) : capacity.amountOf(Name(limit.key()));
        const Quantity from = quantityIn(limit);
        nodePool.member("spec").member("limits").set(
            limit.key(), textValue(Quantity::fromNanos(from.nanos() + each.nanos() * nodes, from.format()).toString()));
    }
}

void growPools(Situation& situation, placement::SelectorAnswers& answers) {
    std::vector<std::tuple<bool, double, Name, int>> offers;
    for (const auto& [name, prospect] : situation.poolNodes) {
        const int podsEach = podsPerNode(situation, answers, situation.cluster[prospect.node]);
        if (podsEach == 0 || isRuledOut(situation, prospect)) continue;
        const int guess = guessNodes(situation, podsEach);
        offers.emplace_back(!prospect.blockers.empty(),
                            guess * situation.run.world().nodeGroups.at(name).factory->pool().pricePerHour, name,
                            guess);
    }
    std::ranges::sort(offers);
    offers.resize(std::min(offers.size(), kMostPools));
    const bool isAtLimit = reachedLimitOf(situation.waiter()).has_value();
    for (const auto& [isBlocked, price, name, guess] : offers) {
        const controllers::NodeGroup& group = situation.run.world().nodeGroups.at(name);
        const api::NodePool& pool = group.factory->pool();
        const bool isAtItsMost = pool.minReplicas != pool.maxReplicas &&
                                 group.targetSize() + guess > pool.maxReplicas &&
                                 situation.run.world().settings.autoscaling.model != api::Autoscaling::Model::None;
        const int lacking = std::max(1, group.targetSize() + guess - pool.maxReplicas);
        if (pool.origin) {
            if (isAtItsMost && !pool.origin->maximumPath.empty())
                situation.propose(raisingItsMaximum(situation, pool, lacking));
            continue;
        }
        if (isAtItsMost) situation.propose(growing(situation, group, lacking, true));
        // Nodes that are kept running by hand would only get round a NodePool's limit.
        if (!isAtLimit) situation.propose(growing(situation, group, guess, false));
    }
}

/// A node of the input, with what goes with it.
struct Model {
    Name name;
    std::vector<api::ObjectKey> parts; ///< The Node, then its slices and its CSINode.
    std::vector<api::ObjectKey> racks; ///< The HyperNodes that list it by name.
    api::Labels place;                 ///< In place of its own.
    api::ObjectKey limited;            ///< Its NodePool of Karpenter's, if that is at a limit.
    api::ResourceList capacity;
};

Value copyOfPart(Value part, const Model& model, const std::string& name) {
    part = asNew(std::move(part));
    const std::string own = part["metadata"]["name"].text(), pool = part["spec"]["pool"]["name"].text();
    if (part["kind"].text() == "ResourceSlice") {
        const std::string suffix = name.substr(model.name.view().size());
        setField(part, "metadata.name", textValue(own + suffix));
        setField(part, "spec.pool.name", textValue(pool + suffix));
        setField(part, "spec.nodeName", textValue(name));
        forEachMap(part, [](Value& map) { map.erase("taints"); });
        return part;
    }
    setField(part, "metadata.name", textValue(name));
    if (part["kind"].text() != "Node") return part;
    Value& labels = part.member("metadata").member("labels");
    labels.set(api::names::kHostname.view(), textValue(name));
    for (const auto& [key, value] : model.place) labels.set(key.view(), textValue(value));
    for (const Value& label : std::vector(labels.children()))
        if (const Name key(label.key()); manifest::health::isHealthLabel(key))
            labels.set(key.view(), textValue(manifest::health::healthyValueOf(key)));
    // A new node's devices are all healthy.
    for (const Value& amount : std::vector(part["status"]["capacity"].children()))
        if (api::isExtendedResource(Name(amount.key())) && !part["status"]["allocatable"].isNull())
            part.member("status").member("allocatable").set(amount.key(), amount);
    if (Value* spec = part.find("spec"))
        eraseItems(*spec, "taints", [](const Value& taint) { return isConditionTaint(Name(taint["key"].text())); });
    api::Node registered;
    const Name cardsKey = topology::hamiSharing().cardsAnnotation;
    registered.annotations.set(cardsKey, Name(part["metadata"]["annotations"][cardsKey.view()].text()));
    for (const char* path :
         {"metadata.annotations", "spec.unschedulable", "spec.providerID", "spec.podCIDR", "spec.podCIDRs",
          "status.conditions", "status.addresses", "status.images", "status.volumesAttached", "status.volumesInUse"})
        setField(part, path, {});
    if (const Name cards = topology::hamiCardsLike(registered, Name(name)); !cards.empty())
        part.member("metadata").member("annotations").set(cardsKey.view(), textValue(cards));
    return part;
}

Step copying(const Situation& situation, const Model& model, std::string kind, int guess) {
    auto apply = [model](Draft& draft, int nodes) {
        for (int number = 1, made = 0; made < nodes; ++number) {
            const std::string name = fmt::format("{}-extra-{}", model.name, number);
            if (draft.has(keyOf("", "Node", {}, Name(name)))) continue;
            ++made;
            for (const api::ObjectKey& key : model.parts) draft.add(copyOfPart(draft.read(key), model, name));
            Value member = Value::map({{"type", textValue("Node")}});
            setField(member, "selector.exactMatch.name", textValue(name));
            for (const api::ObjectKey& key : model.racks)
                draft.edit(key, [&member](Value& rack) { rack.member("spec").member("members").append(member); });
        }
        const Name zone = model.place.valueOf(api::names::kZone);
        draft.edit(model.limited, [&](Value& pool) { raiseLimits(pool, model.capacity, nodes); });
        const std::string raise =
            model.limited.name.empty()
                ? ""
                : fmt::format("raise the limits of the NodePool {}, to let Karpenter ", model.limited.name);
        return fmt::format("{}add {} like {}{}", raise, countOf(nodes, "node"), model.name,
                           zone.empty() ? "" : ", in the zone " + zone.str());
    };
    return {FixKind::Nodes, "like " + std::move(kind), std::move(apply), guess, situation.missing + kMostExtraNodes};
}

Model modelOf(const Situation& situation, const Prospect& prospect) {
    const cluster::Cluster& cluster = situation.cluster;
    const cluster::Node& node = cluster[prospect.node];
    Model model{node.name, {node.object->key}};
    for (const cluster::PoolId pool : node.pools)
        for (const auto& slice : cluster[pool].offering->slices) model.parts.push_back(slice->key);
    model.parts.push_back(keyOf("storage.k8s.io", "CSINode", {}, node.name));
    std::erase_if(model.parts, [&](const api::ObjectKey& key) { return !situation.input.has(key); });
    for (const api::HyperNode* rack : cluster.objects().all<api::HyperNode>())
        if (std::ranges::count(rack->nodeNames, node.name) > 0) model.racks.push_back(rack->key);

    if (const std::optional<ReachedLimit> reached = reachedLimitOf(situation.waiter());
        reached && reached->pool->key.name == node.labels().valueOf(api::kKarpenterPoolLabel))
        std::tie(model.limited, model.capacity) = std::pair(reached->pool->key, node.object->capacity);

    // Where the hardware is right and the zone is wrong, the new node goes where some other stands.
    const auto isMisplaced = [](const Prospect& each) {
        return std::ranges::any_of(each.blockers, [](const cluster::Rejection& blocker) {
            return ((blocker.stage() == cluster::Stage::Neighbours ||
                     (blocker.stage() == cluster::Stage::Volumes &&
                      rowOf(blocker.cause).clearedBy == cluster::ClearedBy::Edit)) &&
                    blocker.subject != api::names::kHostname) ||
                   (blocker.cause == Cause::NodeAffinity && blocker.subject == api::names::kZone);
        });
    };
    const auto other = std::ranges::find_if_not(situation.servers, isMisplaced);
    if (isMisplaced(prospect) && other != situation.servers.end())
        for (const auto& [key, value] : cluster[other->node].labels())
            if (key.view().starts_with("topology.") || key.view().starts_with("failure-domain."))
                model.place.set(key, value);
    return model;
}

void copyNodes(Situation& situation, placement::SelectorAnswers& answers) {
    const cluster::Cluster& cluster = situation.cluster;
    // A gang that must share a domain needs the nodes where most of it fits already.
    const Name level = requiredDomainOf(situation);
    std::map<Name, int> roomIn;
    for (const Prospect& prospect : situation.servers)
        roomIn[cluster[prospect.node].labels().valueOf(level)] += prospect.blockers.empty();
    std::vector<const Prospect*> prospects;
    for (const Prospect& prospect : situation.servers)
        if (situation.input.has(cluster[prospect.node].object->key)) prospects.push_back(&prospect);
    std::ranges::stable_sort(prospects, {}, [&](const Prospect* each) {
        const Name domain = cluster[each->node].labels().valueOf(level);
        return std::tuple(!level.empty() && domain.empty(), -roomIn[domain], each->find(Cause::NodeAffinity) != nullptr,
                          each->node);
    });

    std::set<std::string> kinds;
    for (const Prospect* prospect : prospects) {
        const cluster::Node& node = cluster[prospect->node];
        const cluster::Rejection* mismatch = prospect->find(Cause::NodeAffinity);
        Prospect anywhere = *prospect;
        if (mismatch && mismatch->subject == api::names::kZone) std::erase(anywhere.blockers, *mismatch);
        if (kinds.size() == kMostModels || isRuledOut(situation, anywhere)) continue;
        std::string kind = fmt::format("{} {}", node.object->taints.size(), cluster[node.host].units.size());
        for (const auto& [resource, amount] : node.object->allocatable)
            kind += fmt::format(" {}={}", resource, amount.toString());
        // Until a queue has chosen its flavor, any label may turn out to matter.
        for (const auto& [key, value] : node.labels())
            if (situation.root.withheld && key != api::names::kHostname && level.empty())
                kind += fmt::format(" {}={}", key, value);
        if (kinds.contains(kind)) continue;
        const int podsEach = podsPerNode(situation, answers, node);
        if (podsEach == 0) continue;
        kinds.insert(kind);
        situation.propose(copying(situation, modelOf(situation, *prospect), kind, guessNodes(situation, podsEach)));
    }
}

void supplyCluster(Situation& situation) {
    const std::string_view name = manifest::matchingCluster(situation.input.document());
    const Result<manifest::Document> stock = manifest::stockCluster(name);
    if (!stock) return;
    situation.propose(plainStep(FixKind::Nodes,
                                fmt::format("add the stock cluster {}, as the input has no nodes", name),
                                [objects = *stock](Draft& draft) {
                                    for (const manifest::ManifestPtr& each : objects.manifests())
                                        if (!draft.has(each->key)) draft.add(each->tree());
                                }));
}

} // namespace

int podsPerNode(const Situation& situation, placement::SelectorAnswers& answers, const cluster::Node& node) {
    const cluster::Cluster& cluster = situation.cluster;
    const cluster::Amounts whole(node.object->allocatable);
    std::int64_t pods = whole[api::names::kPods];
    if (situation.shape().cards.pick) pods = std::min(pods, podsByCards(situation, node));
    const api::SchedulerProfile& profile = rulesFor(situation.run.world(), cluster[situation.pod]).profile;
    for (const auto& [resource, wanted] : situation.shape().requests) {
        if (placement::isIgnored(profile, resource)) continue;
        const api::DeviceClass* served = whole[resource] == 0 ? placement::classServing(cluster, resource) : nullptr;
        pods = std::min(pods, (served ? suitableDevices(cluster, answers, node, {.deviceClass = served->key.name})
                                      : whole[resource]) /
                                  wanted);
    }
    for (const cluster::ClaimId claim : cluster[situation.pod].claims) {
        if (!claim || cluster[claim].allocation) continue;
        for (const api::DeviceRequest& request : cluster[claim].spec->requests) {
            std::int64_t most = 0;
            for (const api::DeviceOption& option : request.options)
                most = std::max(most, suitableDevices(cluster, answers, node, option) /
                                          std::max<std::int64_t>(option.count, 1));
            pods = std::min(pods, most);
        }
    }
    return static_cast<int>(pods);
}

void byNodes(Situation& situation) {
    if (situation.run.cluster().nodeOrder().empty() && situation.run.world().nodeGroups.empty())
        return supplyCluster(situation);
    if (!situation.mayLackRoom() || api::as<api::DaemonSet>(situation.root.object)) return;
    placement::SelectorAnswers answers(false);
    growPools(situation, answers);
    copyNodes(situation, answers);
}

} // namespace stowage::analysis::remedies
