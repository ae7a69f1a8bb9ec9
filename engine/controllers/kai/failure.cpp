#include "engine/controllers/kai/failure.hpp"

#include "engine/api/names.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

constexpr Quantities kUnitOfMessage{{1000, 1e9, kOneGpu}};

Quantity quantityOf(Dimension dimension, double amount) {
    constexpr double kMost = 9e18;
    amount = std::clamp(amount, -kMost, kMost);
    if (dimension == kMemory) return Quantity::fromUnits(std::llround(amount));
    return Quantity::fromMillis(std::llround(dimension == kGpu ? amount / kOneGpu * 1000 : amount));
}

} // namespace

void Failure::OfPod::count(Name reason) {
    const auto known = std::ranges::find(nodes, reason, &std::pair<Name, int>::first);
    ++(known == nodes.end() ? nodes.emplace_back(reason, 0) : *known).second;
}

std::string Failure::OfPod::message() const {
    std::vector<std::string> reasons;
    reasons.reserve(nodes.size());
    for (const auto& [reason, count] : nodes) reasons.push_back(fmt::format("{} {}", count, reason));
    std::ranges::sort(reasons);
    std::string lead = text.empty() ? "no nodes with enough resources were found" : text;
    return reasons.empty() ? lead : fmt::format("{}: {}.", lead, fmt::join(reasons, ". \n"));
}

std::string Failure::messageOfPod(std::size_t position) const {
    const auto reasons = pods.find(position);
    return reasons == pods.end() ? kNoReason : reasons->second.message();
}

void Failure::complain(std::string text, std::size_t pod, std::string_view reason) {
    complaints.push_back({reason, std::move(text), pod});
    ++objections;
}

void Failure::blame(cluster::WaitingOn on, cluster::Reason reason, int podsPlaced) {
    if (podsPlaced > placed) std::tie(waitingOn, cause, placed) = std::tuple(on, std::move(reason), podsPlaced);
}

std::string resourcesNotFound(std::string_view why, std::string_view pod) {
    return fmt::format("Resources were not found for pod {} due to: {}", pod, why);
}

std::string spell(double amount) {
    if (amount == kNoBound) return "Unlimited";
    std::string text = fmt::format("{:.6f}", amount);
    text.resize(text.size() - 3);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text;
}

std::string spell(const Quantities& amounts) {
    return fmt::format("GPU: {}, CPU: {} (cores), memory: {} (GB)", spell(amounts[kGpu] / kUnitOfMessage[kGpu]),
                       spell(amounts[kCpu] / kUnitOfMessage[kCpu]), spell(amounts[kMemory] / kUnitOfMessage[kMemory]));
}

std::string messageOf(const Queues& queues, const Excess& excess, const Quantities& step, double gpus) {
    constexpr std::array<std::string_view, 3> kUnits{"cores", "GB", "GPUs"}, kNames{"CPU cores", "memory", "GPUs"},
        kAsked{"CPU cores", "GB memory", "GPUs"};
    const Queue& queue = queues[excess.queue];
    const Dimension of = excess.dimension;
    const auto amount = [&](const Quantities& all) {
        return fmt::format("{} {}", spell(all[of] / kUnitOfMessage[of]), kUnits.at(of));
    };
    if (!excess.isOfQuota)
        return fmt::format("{} quota has reached the allowable limit of {}. Limit is {}, currently {} allocated and "
                           "workload requested {}",
                           queue.name, kNames.at(of), amount(queue.limit), amount(queue.allocated), amount(step));
    return fmt::format("Non-preemptible workload is over quota. Workload requested {} {}, but {} quota is {}, while {} "
                       "are already allocated for non-preemptible pods. Use a preemptible workload to go over quota.",
                       of == kGpu ? fmt::to_string(gpus) : spell(step[of] / kUnitOfMessage[of]), kAsked.at(of),
                       queue.name, amount(queue.quota), amount(queue.fixed));
}

std::string_view reasonOf(const Excess& excess) {
    return excess.isOfQuota ? "NonPreemptibleOverQuota" : "OverLimit";
}

cluster::QuotaShort shortageOf(const Queues& queues, const Excess& excess, const Quantities& step) {
    using enum cluster::QuotaShort::Limit;
    const Queue& queue = queues[excess.queue];
    const Quantities &bound = excess.isOfQuota ? queue.quota : queue.limit,
                     &held = excess.isOfQuota ? queue.fixed : queue.allocated;
    cluster::QuotaShort shortage{.limit = excess.isOfQuota ? NonPreemptible : Ceiling,
                                 .queue = queue.object->key,
                                 .queueName = queue.name,
                                 .isOfAdmission = false};
    // The last is the one that KAI names.
    for (const Dimension i : {kGpu, kMemory, kCpu})
        if (step[i] > 0 && held[i] + step[i] > bound[i])
            shortage.lacks.push_back({resourceOf(i),
                                      {},
                                      quantityOf(i, step[i]),
                                      quantityOf(i, bound[i] - held[i]),
                                      quantityOf(i, bound[i])});
    return shortage;
}

Name resourceOf(Dimension dimension) {
    static const std::array kNames{api::names::kCpu, api::names::kMemory, Name("nvidia.com/gpu"), api::names::kPods};
    return kNames.at(dimension);
}

} // namespace stowage::controllers::kai
