#include "engine/controllers/api_server/limit_ranges.hpp"

#include "engine/api/pod_requests.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

/// Each fault once, in the order found.
struct Faults {
    std::vector<std::string> list;
    bool breaksMaximum = false;

    void add(std::string fault) {
        if (std::ranges::count(list, fault) == 0) list.push_back(std::move(fault));
    }
};

void checkBounds(const api::LimitRange::Limit& limit, const api::ResourceRequirements& resources, Faults& faults) {
    const std::string_view type = limit.perPod ? "Pod" : "Container";
    const auto breach = [&](std::string_view bound, Name resource, const Quantity& amount, std::string_view what,
                            const Quantity* found) {
        faults.breaksMaximum |= bound == "maximum";
        const std::string rule = fmt::format("{} {} usage per {} is {}", bound, resource, type, amount.toString());
        faults.add(found ? fmt::format("{}, but {} is {}", rule, what, found->toString())
                         : fmt::format("{}.  No {} is specified", rule, what));
    };
    for (const auto& [resource, least] : limit.min) {
        const Quantity *request = resources.requests.find(resource), *most = resources.limits.find(resource);
        if (!request || *request < least)
            breach("minimum", resource, least, "request", request);
        else if (most && *most < least)
            breach("minimum", resource, least, "limit", most);
    }
    for (const auto& [resource, most] : limit.max) {
        const Quantity *request = resources.requests.find(resource), *own = resources.limits.find(resource);
        if (!own || *own > most)
            breach("maximum", resource, most, "limit", own);
        else if (request && *request > most)
            breach("maximum", resource, most, "request", request);
    }
    for (const auto& [resource, ratio] : limit.maxRatio) {
        const double request = resources.requests.amountOf(resource).approximate(),
                     most = resources.limits.amountOf(resource).approximate();
        const std::string rule =
            fmt::format("{} max limit to request ratio per {} is {}, but", resource, type, ratio.toString());
        if (request == 0 || most == 0)
            faults.add(fmt::format("{0} no {1} is specified or {1} is 0", rule, request == 0 ? "request" : "limit"));
        else if (most / request > ratio.approximate())
            faults.add(fmt::format("{} provided ratio is {:f}", rule, most / request));
    }
}

} // namespace

void applyDefaults(const std::vector<const api::LimitRange*>& ranges, api::PodSpec& spec) {
    for (const api::LimitRange* range : ranges) {
        for (const api::LimitRange::Limit& limit : range->limits) {
            if (limit.perPod) continue;
            for (api::Container& container : spec.containers) {
                container.resources.limits.fillFrom(limit.defaultLimit);
                container.resources.requests.fillFrom(limit.defaultRequest);
            }
        }
    }
}

std::optional<Denial> checkLimits(const std::vector<const api::LimitRange*>& ranges, const api::PodSpec& spec) {
    using enum cluster::InvalidSpec::Fault;
    if (ranges.empty()) return std::nullopt;
    // A default limit can fall below a request that the container made itself.
    for (const api::Container& container : spec.containers)
        for (const auto& [resource, request] : container.resources.requests)
            if (const Quantity* limit = container.resources.limits.find(resource); limit && request > *limit)
                return Denial{.message = fmt::format(
                                  "container {}: resources.requests: Invalid value: \"{}\": must be less than or "
                                  "equal to {} limit of {}",
                                  container.name, request.toString(), resource, limit->toString()),
                              .cause = cluster::InvalidSpec{LimitRange}};
    Faults faults;
    for (const api::LimitRange* range : ranges) {
        for (const api::LimitRange::Limit& limit : range->limits) {
            if (limit.perPod) checkBounds(limit, {podRequests(spec), podLimits(spec)}, faults);
            for (const api::Container& container : spec.containers)
                if (!limit.perPod) checkBounds(limit, container.resources, faults);
        }
    }
    if (faults.list.empty()) return std::nullopt;
    return Denial{.message =
                      faults.list.size() == 1 ? faults.list[0] : fmt::format("[{}]", fmt::join(faults.list, ", ")),
                  .cause = cluster::InvalidSpec{faults.breaksMaximum ? AboveLimitRange : LimitRange}};
}

} // namespace stowage::controllers
