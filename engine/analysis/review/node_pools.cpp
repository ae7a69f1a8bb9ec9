#include "engine/analysis/review/node_pools.hpp"

#include "engine/analysis/review/parts.hpp"
#include "engine/api/names.hpp"
#include "engine/cluster/site_reading.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/simulation/frame_builder.hpp"
#include "engine/topology/typical_node.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include <fmt/ranges.h>

namespace stowage::analysis::review {
namespace {

using manifest::Value;
using Nodes = std::vector<const cluster::Node*>;

Value text(Name name) {
    return Value::string(name.view());
}

/// The first that is not odd; or else the first with the most GPUs.
const cluster::Node& soundestOf(const cluster::Cluster& cluster, const Nodes& nodes) {
    std::unordered_set<Name> odd;
    for (const OddNode& node : findOddNodes(cluster)) odd.insert(node.name);
    return **std::ranges::max_element(nodes, {}, [&](const cluster::Node* node) {
        return std::pair(!odd.contains(node->name), cluster[node->host].layout->gpuCount);
    });
}

/// How the nodes stand in racks and blocks, and the labels that say so.
struct Arrangement {
    int nodesPerRack = 0;
    int racksPerBlock = 0;
    std::set<Name> rackKeys, blockKeys;
};

Arrangement arrangementOf(const cluster::Cluster& cluster, const Nodes& nodes) {
    const topology::Site site = simulation::siteOf(cluster, nodes);
    Arrangement found;
    for (const topology::Domain& domain : site.domains) {
        const bool isRack = domain.tier == topology::Tier::Rack;
        if (!isRack && domain.tier != topology::Tier::Block) continue;
        int& size = isRack ? found.nodesPerRack : found.racksPerBlock;
        size = std::max(size, static_cast<int>((isRack ? domain.servers : domain.children).size()));
        if (domain.isLabelled) (isRack ? found.rackKeys : found.blockKeys).insert(domain.labelKey);
        if (domain.isNvLinkDomain && !domain.servers.empty())
            found.rackKeys.insert(
                topology::nvLinkLabelOf(*nodes[domain.servers.front()]->object, pickedLabels(cluster)).first);
    }
    return found;
}

Value nodeTemplate(const cluster::Node& model, const Nodes& nodes, const Arrangement& arrangement) {
    std::vector<const api::Node*> objects;
    for (const cluster::Node* each : nodes) objects.push_back(each->object.get());
    std::set<Name> placeKeys = arrangement.rackKeys;
    placeKeys.insert(arrangement.blockKeys.begin(), arrangement.blockKeys.end());
    const api::Node typical = topology::typicalNode(*model.object, objects, placeKeys);
    Value node = Value::map();
    for (const auto& [key, value] : typical.labels)
        node.member("metadata").member("labels").set(key.view(), text(value));
    for (const auto& [key, value] : typical.annotations)
        node.member("metadata").member("annotations").set(key.view(), text(value));
    for (const api::Taint& taint : typical.taints) {
        const std::string written = toString(taint);
        Value& entry = node.member("spec").member("taints").append(Value::map({{"key", text(taint.key)}}));
        if (!taint.value.empty()) entry.set("value", text(taint.value));
        entry.set("effect", Value::string(written.substr(written.rfind(':') + 1)));
    }
    for (const auto& [resource, amount] : typical.allocatable)
        node.member("status").member("allocatable").set(resource.view(), Value::string(amount.toString()));
    return node;
}

Value sliceTemplates(const cluster::Cluster& cluster, const cluster::Node& model, const manifest::Document& document) {
    std::set<api::ObjectKey> keys;
    for (const cluster::PoolId pool : model.pools)
        if (cluster[pool].offering)
            for (const auto& slice : cluster[pool].offering->slices) keys.insert(slice->key);
    Value slices = Value::list();
    for (const api::ObjectKey& key : keys) {
        const manifest::ManifestPtr written = document.find(key);
        if (!written) continue;
        Value& spec = slices.append(written->tree()["spec"]);
        for (const char* field : {"pool", "nodeName"}) spec.erase(field);
        if (Value* devices = spec.find("devices"))
            for (Value& device : devices->children())
                (device.find("basic") ? device.member("basic") : device).erase("taints");
    }
    return slices;
}

/// One that no NodePool has, and that the API server would take in a node's name.
std::string nameFor(const PoolFacts& pool, std::string_view suffix, const manifest::Document& document) {
    std::string name = topology::spelledForNode((pool.pool.empty() ? pool.machineType : pool.pool).view());
    name += suffix;
    std::string unused = name;
    for (int number = 2; document.find({Name("stowage"), Name("NodePool"), {}, Name(unused)}); ++number)
        unused = fmt::format("{}-{}", name, number);
    return unused;
}

} // namespace

Result<Value> nodePoolFor(const simulation::Simulation& simulation, const manifest::Document& document,
                          const PoolFacts& pool, PoolUse use) {
    if (pool.isNodePool) return failure(fmt::format("{} is a NodePool already", pool.pool));
    const cluster::Cluster& cluster = simulation.cluster();
    const api::SiteLabels& picked = pickedLabels(cluster);
    Nodes nodes = simulation::serversOf(cluster);
    std::erase_if(nodes, [&](const cluster::Node* node) {
        return topology::poolLabelOf(*node->object, picked).second != pool.pool ||
               topology::machineTypeOf(*node->object, picked) != pool.machineType;
    });
    if (nodes.empty()) return failure("that pool has no nodes now");
    const cluster::Node& model = soundestOf(cluster, nodes);
    const Arrangement arrangement = arrangementOf(cluster, nodes);

    Value made = Value::map({{"apiVersion", Value::string("stowage/v1")}, {"kind", Value::string("NodePool")}});
    const auto set = [&made](std::string_view path, Value value) { manifest::setField(made, path, std::move(value)); };
    const auto annotate = [&made](Name key, const std::string& value) {
        if (!value.empty()) made.member("metadata").member("annotations").set(key.view(), Value::string(value));
    };
    const bool replaces = use == PoolUse::Replace;
    set("metadata.name", Value::string(nameFor(pool, replaces ? "" : "-new", document)));
    if (replaces) annotate(api::kReplacesAnnotation, fmt::format("{}/{}", pool.pool, pool.machineType));
    annotate(api::kRackLabelsAnnotation, fmt::format("{}", fmt::join(arrangement.rackKeys, ",")));
    annotate(api::kBlockLabelsAnnotation, fmt::format("{}", fmt::join(arrangement.blockKeys, ",")));

    set("spec.replicas", Value::number(replaces ? std::ssize(nodes) : 0));
    for (const Name zone : pool.zones) made.member("spec").member("zones").append(text(zone));
    if (arrangement.nodesPerRack > 0) set("spec.nodesPerRack", Value::number(arrangement.nodesPerRack));
    if (arrangement.racksPerBlock > 0) set("spec.racksPerBlock", Value::number(arrangement.racksPerBlock));
    if (const api::Machine* machine = cluster.catalogue().find(pool.machine);
        machine && machine->examplePrice.perHour > 0)
        set("spec.pricePerHour", {Value::Type::Number, fmt::format("{}", machine->examplePrice.perHour)});
    set("spec.template.node", nodeTemplate(model, nodes, arrangement));
    if (Value slices = sliceTemplates(cluster, model, document); !slices.children().empty())
        set("spec.template.resourceSlices", std::move(slices));
    return made;
}

Result<Value> adoptingPoolFor(const simulation::Simulation& simulation, const manifest::Document& document,
                              const cluster::Node& node) {
    const api::SiteLabels& picked = pickedLabels(simulation.cluster());
    const Name name = topology::poolLabelOf(*node.object, picked).second,
               type = topology::machineTypeOf(*node.object, picked);
    Review review;
    addPools(review, simulation.cluster());
    const auto pool = std::ranges::find_if(
        review.pools, [&](const PoolFacts& each) { return each.pool == name && each.machineType == type; });
    if (pool == review.pools.end()) return failure("it is in no pool");
    return nodePoolFor(simulation, document, *pool, PoolUse::Extend).map([&](Value made) {
        made.member("metadata")
            .member("annotations")
            .set(api::kAdoptsAnnotation.view(), Value::string(fmt::format("{}/{}", name, type)));
        made.member("spec").set("minReplicas", Value::number(0));
        made.member("spec").set("maxReplicas", Value::number(pool->nodes));
        return made;
    });
}

manifest::Read<manifest::Document> withPickedLabel(manifest::Document document, LabelUse::Role role, Name key) {
    Value picked = Value::map({{"apiVersion", Value::string("stowage/v1")},
                               {"kind", Value::string("SiteLabels")},
                               {"metadata", Value::map({{"name", Value::string("labels")}})}});
    manifest::ManifestPtr former;
    for (const manifest::ManifestPtr& manifest : document.manifests())
        if (api::as<api::SiteLabels>(manifest->object) && (!former || manifest->key < former->key)) former = manifest;
    if (former) picked = former->tree();
    manifest::setField(picked, fmt::format("spec.{}", kRoleFields[static_cast<std::size_t>(role)]),
                       key.empty() ? Value() : text(key));
    if (picked.find("spec")) return manifest::withObject(std::move(document), std::move(picked));
    if (former) document.remove(former->key);
    return document;
}

} // namespace stowage::analysis::review
