#include "engine/placement/devices/screening.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

using api::Gate;
using Obstacle = Screening::Obstacle;

void screenSelectors(SelectorAnswers& answers, const std::vector<api::SelectorPtr>& selectors,
                     const api::Device& device, Obstacle obstacle, Screening& screening) {
    for (std::size_t i = 0; i < selectors.size() && screening.obstacle == Obstacle::None; ++i) {
        const Result<bool> matches = answers.matches(*selectors[i], device);
        if (!matches.value_or(false))
            screening = {obstacle, static_cast<int>(i), matches ? std::string() : matches.error()};
    }
}

Screening screenCapacity(const cluster::Cluster& cluster, const api::DeviceOption& option,
                         const cluster::Offer& offer) {
    const std::vector<api::DeviceCapacity>& capacities = offer.spec->capacities;
    for (const auto& [name, asked] : option.capacity) {
        const auto capacity = std::ranges::find(capacities, name, &api::DeviceCapacity::name);
        if (capacity == capacities.end()) return {Obstacle::TooSmall, -1};
        if (asked > capacity->value) return {Obstacle::TooSmall, static_cast<int>(capacity - capacities.begin())};
    }
    Screening screening;
    if (!isShareable(cluster, *offer.spec)) return screening;
    std::optional<int> taken;
    for (int i = 0; i < std::ssize(capacities); ++i) {
        const api::DeviceCapacity& capacity = capacities[i];
        const auto amount = roundedRequest(capacity, option.capacity.find(capacity.name),
                                           cluster.release().has(Gate::DRAFractionalCapacityRange));
        if (!amount || *amount > capacity.value) return {Obstacle::TooSmall, i};
        if (*amount + cluster[offer.device].consumed.amountOf(capacity.name) > capacity.value)
            taken = taken.value_or(i);
        screening.consumes[capacity.name] = *amount;
    }
    return taken ? Screening{Obstacle::CapacityTaken, *taken} : screening;
}

} // namespace

std::optional<Quantity> roundedRequest(const api::DeviceCapacity& capacity, const Quantity* asked, bool inThousandths) {
    if (!asked) return capacity.defaultRequest.value_or(capacity.value);
    if (!capacity.validValues.empty()) {
        const auto next = std::ranges::lower_bound(capacity.validValues, *asked);
        return next == capacity.validValues.end() ? std::nullopt : std::optional(*next);
    }
    if (!capacity.validRange) return *asked;

    const auto& [min, max, step] = *capacity.validRange;
    Quantity amount = std::max(*asked, min);
    if (step && amount > min) {
        const auto whole = [inThousandths](const Quantity& q) {
            return inThousandths ? q : Quantity::fromUnits(q.units());
        };
        const __int128_t stride = whole(*step).nanos(), above = (whole(amount) - whole(min)).nanos();
        amount = Quantity::fromNanos(whole(min).nanos() + (above + stride - 1) / stride * stride, step->format());
    }
    return max && amount > *max ? std::nullopt : std::optional(amount);
}

void SelectorAnswers::forgetIfStale(const cluster::Cluster& cluster) {
    if (std::exchange(m_epoch, cluster.epoch()) != cluster.epoch()) m_answers.clear();
}

Result<bool> SelectorAnswers::matches(const cel::Selector& selector, const api::Device& device) {
    const Key key{&selector, &device};
    if (const auto known = m_answers.find(key); known != m_answers.end()) return known->second;
    Result<bool> answer = selector.matches(device.facts);
    if (answer && !m_plain) m_answers.emplace(key, *answer);
    return answer;
}

bool SelectorAnswers::allMatch(const std::vector<api::SelectorPtr>& selectors, const api::Device& device) {
    return std::ranges::all_of(selectors,
                               [&](const api::SelectorPtr& s) { return matches(*s, device).value_or(false); });
}

bool isShareable(const cluster::Cluster& cluster, const api::Device& device) {
    return device.shareable() && cluster.release().has(Gate::DRAConsumableCapacity);
}

Reachable reachableDevices(const cluster::Cluster& cluster, const cluster::Node& node, bool withNeighbours) {
    std::vector<const cluster::Pool*> pools;
    for (const auto* ids : {&node.pools, &cluster.sharedPools()})
        for (const cluster::PoolId id : *ids) pools.push_back(&cluster[id]);
    std::ranges::sort(pools, {}, [](const cluster::Pool* p) {
        return std::tuple(p->offering->hasBindingConditions, p->driver, p->name);
    });

    Reachable reachable;
    for (const cluster::Pool* pool : pools) {
        const cluster::Offering& offering = *pool->offering;
        const std::size_t before = reachable.offers.size();
        if (before == 0 && !offering.onlyNode.empty()) reachable.offers.reserve(offering.offers.size());
        for (auto first = offering.offers.begin(); first != offering.offers.end();) {
            const auto last = std::find_if(first, offering.offers.end(), [first](const cluster::Offer& offer) {
                return offer.slice != first->slice;
            });
            const std::span ofSlice(first, last);
            const auto reaches = [&node](const cluster::Offer& offer) {
                return offer.reach->includes(node.name, node.labels());
            };
            const bool takesAll =
                (withNeighbours || first->slice->reach.isSet()) && std::ranges::any_of(ofSlice, reaches);
            for (const cluster::Offer& offer : ofSlice)
                if (takesAll || reaches(offer)) reachable.offers.push_back(&offer);
            first = last;
        }
        if (reachable.offers.size() == before && offering.onlyNode.empty()) continue;

        if (offering.complete && offering.invalid.empty()) continue;
        if (!reachable.firstBadPool) reachable.firstBadPool = pool;
        if (offering.complete && !reachable.invalidPool) reachable.invalidPool = pool;
        if (cluster.release().does(api::Trait::SkipsBadPools)) reachable.offers.resize(before);
    }
    return reachable;
}

Screening screenDevice(const cluster::Cluster& cluster, SelectorAnswers& answers, const api::DeviceOption& option,
                       const api::DeviceClass& deviceClass, const cluster::Offer& offer) {
    const api::Release& release = cluster.release();
    const cluster::Device& device = cluster[offer.device];
    const bool shareable = isShareable(cluster, *offer.spec);
    const bool inUse = !option.adminAccess && (shareable ? device.wholeHolds > 0 : !device.claims.empty());
    if (device.barred) return {Obstacle::Failed};
    if ((!offer.spec->consumes.empty() && !release.has(Gate::DRAPartitionableDevices)) ||
        (offer.spec->hasBindingConditions && !release.has(Gate::DRADeviceBindingConditions)))
        return {Obstacle::GateOff};
    if (inUse && !option.all) return {Obstacle::InUse};

    Screening screening;
    screenSelectors(answers, deviceClass.selectors, *offer.spec, Obstacle::ClassSelector, screening);
    screenSelectors(answers, option.selectors, *offer.spec, Obstacle::RequestSelector, screening);
    if (screening.obstacle == Obstacle::None) screening = screenCapacity(cluster, option, offer);
    if (screening.obstacle != Obstacle::None) return screening;
    if (inUse) return {Obstacle::InUse};

    const cluster::Pool& pool = cluster[device.pool];
    if (device.claims.empty() || !shareable)
        for (const cluster::Draw& draw : offer.draws)
            if (pool.drawn[draw.counter] + draw.amount > pool.offering->counters[draw.counter])
                return {Obstacle::CountersTaken, draw.counter};
    // Upstream checks every counter of the pool, not only those that the device draws on.
    if ((device.claims.empty() || !shareable) && !offer.draws.empty() && pool.overdrawn > 0) {
        const auto counter = std::ranges::mismatch(pool.drawn, pool.offering->counters, std::less_equal()).in1;
        return {Obstacle::CountersTaken, static_cast<int>(counter - pool.drawn.begin())};
    }
    for (int i = 0; i < std::ssize(device.taints); ++i)
        if (const api::Taint& taint = device.taints[i].taint;
            taint.barsPlacement() && !tolerates(option.tolerations, taint))
            return {Obstacle::Tainted, i};
    return screening;
}

} // namespace stowage::placement
