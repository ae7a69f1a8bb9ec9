#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/names.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/placement/devices/extended_resources.hpp"
#include "engine/placement/filters/node_fit.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

using cluster::Cause;

constexpr std::size_t kMostNames = 3;

/// Visits each term of the pod's required node affinity. One that is left empty would match nothing, so it then goes.
void editTerms(Value& spec, const Rewrite& visit) {
    constexpr std::string_view kPath = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution";
    Value required = fieldAt(spec, kPath);
    if (required.isNull()) return;
    bool allowsAll = false;
    for (Value& term : itemsOf(required, "nodeSelectorTerms")) {
        visit(term);
        allowsAll |= term["matchExpressions"].children().empty() && term["matchFields"].children().empty();
    }
    setField(spec, kPath, allowsAll ? Value() : required);
}

void setSelector(Value& spec, Name key, Value value) {
    setField(spec, std::vector<std::string>{"nodeSelector", key.str()}, std::move(value));
}

bool anyNode(const Situation& situation, const std::function<bool(const cluster::Node&)>& test) {
    return std::ranges::any_of(situation.cluster.nodeOrder(),
                               [&](cluster::NodeId node) { return test(situation.cluster[node]); });
}

/// The label of the node that a key which no node has was probably meant to be.
Name meantKey(const Situation& situation, const cluster::Node& node, const api::Requirement& requirement) {
    if (anyNode(situation, [&](const cluster::Node& each) { return each.labels().find(requirement.key) != nullptr; }))
        return {};
    std::vector<Name> keys, agreeing;
    for (const auto& [key, value] : node.labels()) {
        keys.push_back(key);
        if (std::ranges::count(requirement.values, value) > 0 && value != "true") agreeing.push_back(key);
    }
    return agreeing.size() == 1 ? agreeing[0] : nearestName(requirement.key, keys);
}

/// Corrects a requirement that no node meets, and drops one that only the wrong nodes meet.
Step admitting(const Situation& situation, const cluster::Node& node, const api::Requirement& requirement) {
    const Name key = requirement.key;
    const auto isMet = [&](const cluster::Node& each) { return requirement.accepts(each.labels().find(key)); };
    const Name meant = node.labels().find(key) ? key : meantKey(situation, node, requirement);
    const auto isThis = [key](const Value& expression) { return key == expression["key"].text(); };
    if (meant.empty() || requirement.op != api::Operator::In || anyNode(situation, isMet))
        return situation.onPodSpecs(FixKind::Widen, fmt::format("drop the selector on {}", key), [=](Value& spec) {
            setSelector(spec, key, {});
            editTerms(spec, [&](Value& term) { eraseItems(term, "matchExpressions", isThis); });
        });

    const Name value = node.labels().valueOf(meant),
               former = requirement.values.empty() ? Name() : requirement.values[0];
    const bool isSlip = value == former || !nearestName(former, {value}).empty();
    return situation.onPodSpecs(
        isSlip ? FixKind::Correct : FixKind::Widen,
        fmt::format("{} the selector {}={} to {}={}", isSlip ? "correct" : "change", key, former, meant, value),
        [=](Value& spec) {
            if (former == spec["nodeSelector"][key.view()].text() && spec["nodeSelector"].find(key.view())) {
                setSelector(spec, key, {});
                setSelector(spec, meant, textValue(value));
            }
            editTerms(spec, [&](Value& term) {
                for (Value& expression : itemsOf(term, "matchExpressions")) {
                    if (!isThis(expression) || expression["operator"].text() != "In") continue;
                    expression.set("key", textValue(meant));
                    expression.set("values", Value::list({textValue(value)}));
                }
            });
        });
}

void matchNode(const Situation& situation, const cluster::Node& node, Proposal& steps) {
    const cluster::PodShape& shape = situation.shape();
    const auto admit = [&](const api::Requirement& requirement) {
        steps.push_back(admitting(situation, node, requirement));
        steps.back().rule = requirement.key.str();
    };
    for (const auto& [key, value] : shape.nodeSelector)
        if (!node.labels().includes({{key, value}})) admit({key, api::Operator::In, {value}});
    const auto& required = shape.nodeAffinity.required;
    if (!required || required->terms.empty() || required->matches(node.name, node.labels())) return;
    const auto fails = [&node](const api::Requirement& each) { return !each.accepts(node.labels().find(each.key)); };
    const api::NodeSelectorTerm& nearest =
        *std::ranges::min_element(required->terms, {}, [&](const api::NodeSelectorTerm& term) {
            return std::ranges::count_if(term.expressions, fails);
        });
    for (const api::Requirement& requirement : nearest.expressions)
        if (fails(requirement)) admit(requirement);
    if (!nearest.fields.empty() && !api::as<api::DaemonSet>(situation.root.object))
        steps.push_back(situation.onPodSpecs(FixKind::Widen, "stop tying it to a server by name", [](Value& spec) {
            editTerms(spec, [](Value& term) { term.erase("matchFields"); });
        }));
}

void meetRules(Situation& situation, const Prospect& prospect) {
    const cluster::Node& node = situation.cluster[prospect.node];
    // It is no use getting onto a node that could never hold it.
    placement::SelectorAnswers answers(false);
    if (&prospect != situation.nearestKinds().front() && podsPerNode(situation, answers, node) == 0) return;
    // Its repair comes first.
    if (!node.symptoms.empty() && prospect.find(Cause::UntoleratedTaint)) return;
    Proposal steps;
    for (const cluster::TimedTaint& timed : node.taints)
        if (prospect.find(Cause::UntoleratedTaint) && timed.taint.barsPlacement() &&
            !isConditionTaint(timed.taint.key) && !tolerates(situation.shape().tolerations, timed.taint))
            steps.push_back(tolerating(situation, timed.taint));
    // A selector on a server's health is doing its job.
    if (const cluster::Rejection* mismatch = prospect.find(Cause::NodeAffinity);
        mismatch && !manifest::health::isHealthLabel(mismatch->subject))
        matchNode(situation, node, steps);
    situation.propose(std::move(steps));
}

/// For each value that it selects and no node has, the nearest server of the value that is spelt most like it.
std::vector<const Prospect*> serversMeant(const Situation& situation) {
    std::vector<api::Labels::Entry> selected(situation.shape().nodeSelector.begin(),
                                             situation.shape().nodeSelector.end());
    if (const auto& required = situation.shape().nodeAffinity.required)
        for (const api::NodeSelectorTerm& term : required->terms)
            for (const api::Requirement& requirement : term.expressions)
                for (const Name value : requirement.op == api::Operator::In ? requirement.values : std::vector<Name>())
                    selected.emplace_back(requirement.key, value);
    std::vector<const Prospect*> all, meant;
    for (const Prospect& each : situation.servers) all.push_back(&each);
    for (const auto& [name, each] : situation.poolNodes) all.push_back(&each);
    for (const auto& [key, value] : selected) {
        std::map<Name, const Prospect*> byValue;
        for (const Prospect* each : all)
            if (const Name* own = situation.cluster[each->node].labels().find(key)) byValue.emplace(*own, each);
        std::vector<Name> values;
        for (const auto& [own, each] : byValue) values.push_back(own);
        if (const Name nearest = byValue.contains(value) ? Name() : nearestName(value, values); !nearest.empty())
            meant.push_back(byValue[nearest]);
    }
    return meant;
}

std::vector<Name> namesForResource(const Situation& situation, Name resource) {
    std::set<Name> offered;
    for (const cluster::NodeId node : situation.cluster.nodeOrder())
        for (const auto& [name, amount] : situation.cluster[node].allocatable) offered.insert(name);
    if (offered.contains(resource)) return {};
    if (situation.cluster.release().offers(api::Gate::DRAExtendedResource))
        for (const api::DeviceClass* each : situation.cluster.objects().all<api::DeviceClass>())
            offered.insert(each->extendedResource.empty()
                               ? Name("deviceclass.resource.kubernetes.io/" + each->key.name.str())
                               : each->extendedResource);
    // Neither what it asks for already, nor a count of cards in place of an amount of their memory or cores.
    const auto isAmount = [](Name name) {
        return name.view().find("mem") != std::string_view::npos || name.view().find("core") != std::string_view::npos;
    };
    std::erase_if(offered, [&](Name name) {
        return situation.shape().requests[name] > 0 || isAmount(name) != isAmount(resource);
    });
    std::vector<Name> names;
    const Name meant = nearestName(resource, {offered.begin(), offered.end()});
    if (!meant.empty()) names.push_back(meant);
    const auto isGpu = [](Name name) {
        return topology::isGpuResource(name) || name.view().find("gpu") != std::string_view::npos;
    };
    for (const Name name : offered)
        if (name != meant && name != resource && isGpu(resource) && isGpu(name) && names.size() < kMostNames)
            names.push_back(name);
    return names;
}

/// The `3g.40gb` of `nvidia.com/mig-3g.40gb`; empty for what is no partition.
std::string_view profileIn(Name resource) {
    constexpr std::string_view kPrefix = "nvidia.com/mig-";
    return resource.view().starts_with(kPrefix) ? resource.view().substr(kPrefix.size()) : "";
}

/// A smaller partition is no slip of the pen.
FixKind kindOfExchange(Name from, Name to) {
    const auto slicesOf = [](Name resource) { return profileIn(resource).empty() ? '8' : profileIn(resource).front(); };
    return slicesOf(to) < slicesOf(from)   ? FixKind::Shrink
           : slicesOf(to) > slicesOf(from) ? FixKind::Widen
                                           : FixKind::Correct;
}

void repartition(Situation& situation, Name profile) {
    for (const auto& [name, group] : situation.run.world().nodeGroups)
        if (const api::NodePool& pool = group.factory->pool(); !pool.migLayout.empty())
            situation.propose(editing(FixKind::Setting,
                                      fmt::format("partition the GPUs of the pool {} anew, with a {}", name, profile),
                                      {pool.key}, setting("spec.migLayout", Value::list({textValue(profile)}))));
}

void correctResources(Situation& situation) {
    const api::SchedulerProfile& profile = rulesFor(situation.run.world(), situation.cluster[situation.pod]).profile;
    for (const cluster::Amounts::Entry& request : situation.shape().requests) {
        const Name resource = request.first;
        if (!api::isExtendedResource(resource) || placement::classServing(situation.cluster, resource) ||
            placement::isIgnored(profile, resource))
            continue;
        const std::vector<Name> names = namesForResource(situation, resource);
        if (!names.empty() && !profileIn(resource).empty()) repartition(situation, Name(profileIn(resource)));
        for (const Name name : names)
            situation.propose(
                situation.onPodSpecs(kindOfExchange(resource, name),
                                     fmt::format("ask for {} in place of {}, which no server offers", name, resource),
                                     onAmounts([resource, name](Value& amounts) {
                                         if (!amounts.find(resource.view())) return;
                                         amounts.set(name.view(), Value(amounts[resource.view()]));
                                         amounts.erase(resource.view());
                                     })));
    }
}

/// For a pod that is larger than any node: it then asks for all that the nearest can give.
void shrinkToFit(Situation& situation) {
    const std::vector<const Prospect*> kinds = situation.nearestKinds();
    const auto couldTakeIt = [&](const Prospect& prospect) {
        return std::ranges::none_of(prospect.blockers, [&](const cluster::Rejection& each) {
            return each.cause == Cause::Insufficient &&
                   (!each.preemptionMayHelp || holdsOnlyDaemons(situation.cluster, situation.cluster[prospect.node]));
        });
    };
    if (kinds.empty() || std::ranges::any_of(situation.servers, couldTakeIt) ||
        std::ranges::any_of(situation.poolNodes, [&](const auto& entry) { return couldTakeIt(entry.second); }))
        return;
    const bool daemonsOnly = holdsOnlyDaemons(situation.cluster, situation.cluster[kinds[0]->node]);
    Proposal steps;
    for (const cluster::Rejection& each : kinds[0]->blockers) {
        if (each.cause != Cause::Insufficient || each.found <= 0 || (each.preemptionMayHelp && !daemonsOnly)) continue;
        const Name resource = each.subject;
        const auto spelt = [resource](std::int64_t amount) { return quantityOf(resource, amount); };
        const Quantity lack = spelt(each.wanted - each.found);
        steps.push_back(situation.onPodSpecs(
            FixKind::Shrink,
            fmt::format("ask for {} {} in place of {}, which is more than a server can give",
                        spelt(each.found).toString(), resource, spelt(each.wanted).toString()),
            [resource, lack](Value& spec) {
                for (Value& container : itemsOf(spec, "containers")) {
                    const Value& resources = container["resources"];
                    const Value& request = resources["requests"][resource.view()];
                    const Quantity own = quantityIn(request.isNull() ? resources["limits"][resource.view()] : request);
                    if (own <= lack) continue;
                    return onAmounts([&](Value& amounts) {
                        if (amounts.find(resource.view()) && quantityIn(amounts[resource.view()]) == own)
                            amounts.set(resource.view(), textValue((own - lack).toString()));
                    })(container);
                }
            }));
    }
    situation.propose(std::move(steps));
}

} // namespace

Rewrite onAmounts(Rewrite visit) {
    return [visit = std::move(visit)](Value& spec) {
        forEachMap(spec, [&](Value& map) {
            if (map.key() == "requests" || map.key() == "limits") visit(map);
        });
    };
}

Quantity quantityOf(Name resource, std::int64_t amount) {
    if (resource == api::names::kCpu) return Quantity::fromMillis(amount);
    return Quantity::fromUnits(amount, amount % 1024 == 0 ? Quantity::Format::Binary : Quantity::Format::Decimal);
}

std::int64_t largestRequest(const Situation& situation, Name resource) {
    std::int64_t most = 0;
    for (const cluster::PodId pod : situation.waiting)
        most = std::max(most, situation.cluster[pod].shape->requests[resource]);
    return most;
}

bool holdsOnlyDaemons(const cluster::Cluster& cluster, const cluster::Node& node) {
    // Those of a node that is only imagined belong to no workload.
    return std::ranges::all_of(node.pods, [&cluster](cluster::PodId id) {
        return !cluster[id].root || api::as<api::DaemonSet>(cluster[cluster[id].root].object);
    });
}

Step tolerating(const Situation& situation, const api::Taint& taint) {
    Value toleration =
        Value::map({{"key", textValue(taint.key)}, {"operator", textValue(taint.value.empty() ? "Exists" : "Equal")}});
    if (!taint.value.empty()) toleration.set("value", textValue(taint.value));
    toleration.set("effect", textValue(taint.effect == api::TaintEffect::NoExecute ? "NoExecute" : "NoSchedule"));

    // One that is near the mark, and of use on no node, was meant for this taint.
    std::optional<api::Toleration> slip;
    for (const api::Toleration& own : situation.cluster[situation.pod].spec->tolerations) {
        const auto isOfUse = [&own](const cluster::Node& node) {
            return std::ranges::any_of(node.taints, [&own](const auto& timed) { return own.tolerates(timed.taint); });
        };
        if ((own.key == taint.key || !nearestName(own.key, {taint.key}).empty()) && !anyNode(situation, isOfUse))
            slip = own;
    }
    std::string description =
        slip ? fmt::format("correct the toleration of {} to match the taint {}", slip->key, toString(taint))
             : fmt::format("tolerate the taint {}", toString(taint));
    return situation.onPodSpecs(FixKind::Correct, std::move(description), [toleration, slip](Value& spec) {
        eraseItems(spec, "tolerations", [&](const Value& own) {
            return own == toleration || (slip && slip->key == own["key"].text() && slip->value == own["value"].text());
        });
        spec.member("tolerations").append(toleration);
    });
}

void ofPodSpec(Situation& situation) {
    if (const auto* rejects = situation.why.as<cluster::KubeletRejects>(); rejects && rejects->isForShares)
        situation.propose(situation.onPodSpecs(
            FixKind::Shrink, "ask for one share of a GPU in each container", onAmounts([](Value& amounts) {
                for (const char* resource : {"nvidia.com/gpu", "nvidia.com/gpu.shared"})
                    if (countIn(amounts[resource], 0) > 1) amounts.set(resource, textValue("1"));
            })));
    if (!situation.pod || situation.refusal) return;
    if (situation.mayLackRoom() || situation.why.as<cluster::NoFlavorSuits>()) {
        for (const Prospect* prospect : serversMeant(situation)) meetRules(situation, *prospect);
        for (const Prospect* prospect : situation.nearestKinds()) meetRules(situation, *prospect);
        correctResources(situation);
    }
    if (situation.mayLackRoom()) shrinkToFit(situation);
}

} // namespace stowage::analysis::remedies
