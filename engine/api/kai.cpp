#include "engine/api/kai.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace stowage::api::kai {
namespace {

using ByParent = std::map<Name, std::vector<const SubGroup*>>;

void addDescendants(std::vector<SubGroup>& tree, ByParent& byParent, Name name) {
    const int own = static_cast<int>(tree.size()) - 1;
    for (const SubGroup* child : std::exchange(byParent[name], {})) {
        tree[own].children.push_back(static_cast<int>(tree.size()));
        tree.emplace_back(*child).parent = own;
        addDescendants(tree, byParent, child->name);
    }
    tree[own].end = static_cast<int>(tree.size());
}

} // namespace

std::optional<int> priorityInChart(Name priorityClass) {
    constexpr std::pair<std::string_view, int> kClasses[] = {
        {"train", 50}, {"build-preemptible", 75}, {"build", 100}, {"inference", 125}};
    for (const auto& [name, value] : kClasses)
        if (priorityClass == name) return value;
    return std::nullopt;
}

Name nodePoolOf(const Labels& labels) {
    static const Name kOwn("kai.scheduler/node-pool"), kOfRunAi("runai/node-pool");
    const Name* own = labels.find(kOwn);
    const Name pool = own ? *own : labels.valueOf(kOfRunAi);
    return !own && pool == "default" ? Name() : pool;
}

bool isReservation(const Labels& labels) {
    static const Name kApp("app"), kOwn("kai-resource-reservation"), kOfRunAi("runai-reservation");
    const Name app = labels.valueOf(kApp);
    return app == kOwn || app == kOfRunAi;
}

std::int64_t Fraction::memoryOn(std::int64_t card) const {
    return memory > 0 ? memory : static_cast<std::int64_t>(share * static_cast<double>(card));
}

double Fraction::shareOn(std::int64_t card) const {
    return memory > 0 ? std::ceil(static_cast<double>(memory) / static_cast<double>(card) * 100) / 100
                      : std::round(share * 100) / 100;
}

std::optional<Fraction> fractionAskedBy(const PodSpec& spec, const Labels& annotations) {
    static const Name kShare("gpu-fraction"), kMemory("gpu-memory"), kDevices("gpu-fraction-num-devices");
    constexpr std::int64_t kMostDevices = 1024;
    if (annotations.empty() || !isItsName(spec.schedulerName)) return std::nullopt;
    Fraction fraction;
    if (const Name* text = annotations.find(kShare))
        if (const Result<Quantity> share = Quantity::parse(text->view()); share && share->approximate() <= 1)
            fraction.share = std::max(0.0, share->approximate());
    if (fraction.share == 0) fraction.memory = parseInteger(annotations.valueOf(kMemory).view()).value_or(0);
    if (fraction.share == 0 && fraction.memory <= 0) return std::nullopt;
    fraction.devices = static_cast<int>(
        std::clamp<std::int64_t>(parseInteger(annotations.valueOf(kDevices).view()).value_or(1), 1, kMostDevices));
    return fraction;
}

std::vector<SubGroup> arrangeTree(SubGroup root, const std::vector<SubGroup>& subGroups) {
    ByParent byParent;
    for (const SubGroup& subGroup : subGroups) byParent[subGroup.parentName].push_back(&subGroup);
    root.name = subGroups.empty() ? kDefaultSubGroup : Name();
    std::vector<SubGroup> tree{std::move(root)};
    addDescendants(tree, byParent, {});
    return tree;
}

std::optional<Duration> parseStalenessGrace(std::string_view text) {
    const Result<Duration> grace = parseDuration(text.substr(text.starts_with('-') ? 1 : 0));
    if (!grace) return std::nullopt;
    return text.starts_with('-') ? kNever : *grace;
}

} // namespace stowage::api::kai
