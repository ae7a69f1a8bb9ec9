#include "engine/placement/scores/node_scores.hpp"

#include "engine/api/names.hpp"
#include "engine/placement/devices/extended_resources.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::placement {
namespace {

using Strategy = api::FitScoring::Strategy;

struct Use {
    std::int64_t allocatable = 0; ///< 0 leaves the resource out of the score.
    std::int64_t before = 0;
    std::int64_t after = 0;
};

/// From 1.35 an extended resource that DRA serves is scored by the devices of its class.
Use useOfDevices(const Question& question, const cluster::Node& node, Name resource, SelectorAnswers& answers) {
    Use use;
    const api::DeviceClass* deviceClass = classServing(question.cluster, resource);
    if (!deviceClass || !question.scorersDo(api::Trait::ScoresDevices)) return use;
    for (const cluster::Offer* offer : reachableDevices(question.cluster, node).offers) {
        if (!answers.allMatch(deviceClass->selectors, *offer->spec)) continue;
        ++use.allocatable;
        use.before += question.cluster[offer->device].claims.empty() ? 0 : 1;
    }
    return use;
}

Use useOf(const Question& question, const cluster::Node& node, Name resource, bool withDefaults,
          SelectorAnswers& answers) {
    const std::int64_t wanted =
        (withDefaults ? question.shape().scoredAsIncoming : question.shape().requests)[resource];
    const bool isBasic =
        resource == api::names::kCpu || resource == api::names::kMemory || resource == api::names::kEphemeralStorage;
    if (!isBasic && wanted == 0) return {};
    Use use{node.allocatable[resource], (withDefaults ? node.scoringRequested : node.requested)[resource]};
    if (!isBasic && use.allocatable == 0) use = useOfDevices(question, node, resource, answers);
    use.after = use.before + wanted;
    return use;
}

int scoreResourcesFit(const Question& question, const cluster::Node& node, SelectorAnswers& answers) {
    const api::FitScoring& scoring = question.profile.fitScoring;
    const bool isRatio = scoring.strategy == Strategy::RequestedToCapacityRatio;
    int sum = 0, weights = 0;
    for (const auto& [resource, weight] : scoring.resources) {
        const Use use = useOf(question, node, resource, true, answers);
        if (use.allocatable <= 0) continue;
        const int score = scoreUtilization(scoring, use.after, use.allocatable);
        if (isRatio && score == 0) continue;
        sum += score * weight;
        weights += weight;
    }
    if (weights == 0) return 0;
    return isRatio ? static_cast<int>(std::lround(static_cast<double>(sum) / weights)) : sum / weights;
}

int evenness(const std::vector<Use>& uses, std::int64_t Use::*amount) {
    const auto fraction = [amount](const Use& use) {
        return std::min(1.0, static_cast<double>(use.*amount) / static_cast<double>(use.allocatable));
    };
    double deviation = 0;
    if (uses.size() == 2) {
        deviation = std::abs((fraction(uses[0]) - fraction(uses[1])) / 2);
    } else if (uses.size() > 2) {
        const auto count = static_cast<double>(uses.size());
        double total = 0, squares = 0;
        for (const Use& use : uses) total += fraction(use);
        for (const Use& use : uses) squares += (fraction(use) - total / count) * (fraction(use) - total / count);
        deviation = std::sqrt(squares / count);
    }
    return static_cast<int>((1 - deviation) * kMostScore);
}

int scoreBalance(const Question& question, const cluster::Node& node, SelectorAnswers& answers) {
    std::vector<Use> uses;
    uses.reserve(question.profile.balancedResources.size());
    for (const api::WeightedResource& resource : question.profile.balancedResources)
        if (const Use use = useOf(question, node, resource.name, false, answers); use.allocatable > 0)
            uses.push_back(use);
    const int after = evenness(uses, &Use::after);
    // From 1.36 it is the change in balance that counts: none scores 75.
    if (!question.scorersDo(api::Trait::ScoresChangeInBalance)) return after;
    return kMostScore / 2 + (kMostScore / 2 + after - evenness(uses, &Use::before)) / 2;
}

int scoreImages(const Question& question, const cluster::Node& node) {
    constexpr std::int64_t kLeast = std::int64_t{23} << 20, kMostPerContainer = std::int64_t{1000} << 20;
    std::int64_t bytes = 0;
    for (const Name image : question.shape().images) {
        if (std::ranges::count(node.object->images, image, &api::NodeImage::name) == 0) continue;
        // An image that few nodes have counts for less, so that those few do not draw every pod.
        const cluster::ImageSpread spread = question.cluster.imageSpread(image);
        const double share = spread.nodes / static_cast<double>(question.cluster.nodeOrder().size());
        bytes += static_cast<std::int64_t>(std::min(static_cast<double>(spread.bytes) * share, 1e15));
    }
    const std::int64_t most = kMostPerContainer * std::max<std::int64_t>(1, std::ssize(question.shape().images));
    return static_cast<int>(kMostScore * (std::clamp(bytes, kLeast, most) - kLeast) / (most - kLeast));
}

} // namespace

int scoreUtilization(const api::FitScoring& scoring, std::int64_t requested, std::int64_t allocatable) {
    requested = std::clamp<std::int64_t>(requested, 0, allocatable);
    if (scoring.strategy == Strategy::LeastAllocated)
        return static_cast<int>((allocatable - requested) * kMostScore / allocatable);
    const auto used = static_cast<int>(requested * kMostScore / allocatable);
    if (scoring.strategy == Strategy::MostAllocated) return used;

    constexpr int kScale = kMostScore / 10;
    const auto next = std::ranges::lower_bound(scoring.shape, used, {}, &api::FitScoring::Point::utilization);
    if (next == scoring.shape.end()) return scoring.shape.back().score * kScale;
    if (next == scoring.shape.begin()) return next->score * kScale;
    const api::FitScoring::Point& previous = next[-1];
    return previous.score * kScale + (next->score - previous.score) * kScale * (used - previous.utilization) /
                                         (next->utilization - previous.utilization);
}

bool earnsBalanceScore(const Question& question) {
    return std::ranges::any_of(question.profile.balancedResources, [&](const api::WeightedResource& resource) {
        return question.shape().requests[resource.name] > 0;
    });
}

NodeScores scoreNode(const Question& question, const cluster::Node& node, SelectorAnswers& answers) {
    const api::PerPlugin<int>& weights = question.profile.weights;
    NodeScores scores{weights[api::Plugin::NodeResourcesFit] > 0 ? scoreResourcesFit(question, node, answers) : 0,
                      weights[api::Plugin::NodeResourcesBalancedAllocation] > 0 ? scoreBalance(question, node, answers)
                                                                                : 0,
                      scoreImages(question, node)};
    for (const cluster::TimedTaint& timed : node.taints)
        if (timed.taint.effect == api::TaintEffect::PreferNoSchedule &&
            !tolerates(question.shape().tolerations, timed.taint))
            ++scores.untoleratedTaints;
    for (const api::NodeAffinity* affinity : {&question.shape().nodeAffinity, &question.profile.addedAffinity})
        for (const auto& [weight, term] : affinity->preferred)
            if (term.matches(node.name, node.labels())) scores.affinity += weight;
    return scores;
}

} // namespace stowage::placement
