#include "engine/controllers/api_server/instance_labels.hpp"

#include "engine/api/names.hpp"

#include <algorithm>

#include <re2/re2.h>

namespace stowage::controllers {
namespace {

using api::names::kInstanceType;

constexpr std::size_t kMostLabellings = 32;

/// One that only a provider or a kubelet gives a value.
bool isProviderKey(Name key) {
    const std::string_view domain = key.view().substr(0, key.view().rfind('/'));
    return domain.size() < key.view().size() &&
           (domain.starts_with("karpenter.") || domain.ends_with("kubernetes.io") || domain.ends_with("k8s.aws") ||
            domain == "eks.amazonaws.com");
}

/// What AWS's provider reads off a name such as `p5en.48xlarge`, and off the node.
void addAwsLabels(const api::Node& node, api::Labels& labels) {
    static const RE2 kName(R"((([a-z]+)(\d+)[a-z0-9-]*)\.([a-z0-9-]+))");
    std::string family, category, generation, size;
    if (!RE2::FullMatch(labels.valueOf(kInstanceType).str(), kName, &family, &category, &generation, &size)) return;
    const auto set = [&labels](std::string_view key, const std::string& value) {
        labels.set(Name(fmt::format("karpenter.k8s.aws/instance-{}", key)), Name(value));
    };
    set("family", family);
    set("category", category);
    set("generation", generation);
    set("size", size);
    set("cpu", std::to_string(node.capacity.amountOf(api::names::kCpu).units()));
    set("memory", std::to_string(node.capacity.amountOf(api::names::kMemory).units() >> 20));
    if (const Name* gpus = node.labels.find(Name("nvidia.com/gpu.count"))) {
        set("gpu-count", gpus->str());
        set("gpu-manufacturer", "nvidia");
    }
}

/// What is known of the node under each name that its machine has: its own, then the providers'.
std::vector<api::Labels> identitiesOf(const api::Node& node, const topology::Catalogue& catalogue) {
    std::vector<Name> names{node.labels.valueOf(kInstanceType)};
    const api::Machine* machine = catalogue.find(names[0]);
    if (machine && machine->instanceTypes.empty() && !machine->extends.empty())
        machine = catalogue.find(machine->extends);
    if (machine) std::ranges::copy(machine->instanceTypes, std::back_inserter(names));

    api::Labels derived;
    for (const Name name : names) {
        derived.set(kInstanceType, name);
        addAwsLabels(node, derived);
    }
    std::vector<api::Labels> identities;
    for (const Name name : names) {
        api::Labels& labels = identities.emplace_back();
        for (const auto& [key, value] : derived)
            if (key != kInstanceType && !node.labels.find(key)) labels.set(key, value);
        if (name != names[0]) labels.set(kInstanceType, name);
    }
    return identities;
}

bool demandsAValue(const api::Requirement& requirement) {
    return requirement.op != api::Operator::NotIn && requirement.op != api::Operator::DoesNotExist;
}

const Name* valueOf(Name key, const api::Labels& added, const api::Node& node) {
    const Name* value = added.find(key);
    return value ? value : node.labels.find(key);
}

/// A machine with no GPUs is known to lack the labels about them.
bool isKnownToLack(Name key, const api::Labels& identity) {
    return key.view().starts_with("karpenter.k8s.aws/instance-gpu-") &&
           identity.find(Name("karpenter.k8s.aws/instance-family")) &&
           !identity.find(Name("karpenter.k8s.aws/instance-gpu-count"));
}

/// Empty if one of them cannot be met.
std::vector<api::Labels> meet(const std::vector<api::Requirement>& requirements, const api::Node& node,
                              const api::Labels& start) {
    std::vector<api::Labels> labellings{start};
    for (const api::Requirement& requirement : requirements) {
        if (requirement.key == api::names::kZone) continue;
        for (const api::Labels& labels : std::exchange(labellings, {})) {
            const Name* value = valueOf(requirement.key, labels, node);
            if (value || isKnownToLack(requirement.key, labels)) {
                if (requirement.accepts(value)) labellings.push_back(labels);
            } else if (requirement.op != api::Operator::In) {
                labellings.push_back(labels);
            } else {
                const std::size_t choices = isProviderKey(requirement.key) ? 1 : requirement.values.size();
                for (std::size_t i = 0; i < choices && labellings.size() < kMostLabellings; ++i)
                    labellings.emplace_back(labels).set(requirement.key, requirement.values[i]);
            }
        }
    }
    return labellings;
}

} // namespace

std::vector<api::Labels> labellingsFor(const api::Node& node, const topology::Catalogue& catalogue,
                                       const api::KarpenterNodePool& nodePool, const api::Labels& given) {
    if (nodePool.requirements.empty()) return {given};
    std::vector<api::Labels> identities = identitiesOf(node, catalogue);
    // One name must not slip past a `NotIn` that rules the same machine out under another.
    for (const api::Requirement& requirement : nodePool.requirements)
        for (const api::Labels& identity : identities)
            if (requirement.key == kInstanceType && !demandsAValue(requirement) &&
                !requirement.accepts(valueOf(kInstanceType, identity, node)))
                return {};
    for (api::Labels& identity : identities) {
        identity.setAll(given);
        if (std::vector<api::Labels> labellings = meet(nodePool.requirements, node, identity); !labellings.empty())
            return labellings;
    }
    return {};
}

std::vector<Name> unknownProviderKeys(const api::Node& node, const topology::Catalogue& catalogue,
                                      const api::KarpenterNodePool& nodePool) {
    const api::Labels identity = identitiesOf(node, catalogue).front();
    std::vector<Name> keys;
    for (const api::Requirement& requirement : nodePool.requirements)
        if (const Name key = requirement.key; isProviderKey(key) && key != api::kCapacityTypeLabel &&
                                              key != api::kKarpenterPoolLabel && !valueOf(key, identity, node) &&
                                              !isKnownToLack(key, identity))
            keys.push_back(key);
    return keys;
}

bool allowsZone(const api::KarpenterNodePool& nodePool, Name zone) {
    return zone.empty() || std::ranges::all_of(nodePool.requirements, [&zone](const api::Requirement& requirement) {
               return requirement.key != api::names::kZone || requirement.accepts(&zone);
           });
}

} // namespace stowage::controllers
