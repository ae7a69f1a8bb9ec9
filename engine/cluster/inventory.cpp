#include "engine/cluster/inventory.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::cluster {
namespace {

using SlicePtr = std::shared_ptr<const api::ResourceSlice>;

/// Numbers the counters of a pool, and finds them for its devices.
class CounterIndex {
public:
    CounterIndex(Offering& offering, bool isStrict) : m_offering(offering), m_strict(isStrict) {
        for (const SlicePtr& slice : offering.slices) {
            for (const api::CounterSet& set : slice->sharedCounters) {
                if (slice->devices.empty() && find(nullptr, set.name) != m_sets.end())
                    refuse(fmt::format("duplicate counter set name {}", set.name));
                m_sets.push_back(
                    {slice.get(), &set, static_cast<int>(offering.counters.size()), static_cast<int>(m_sets.size())});
                for (const auto& [name, amount] : set.counters) {
                    offering.counters.push_back(amount);
                    offering.counterNames.push_back(name);
                }
            }
        }
    }

    void resolve(const api::ResourceSlice& slice, Offer& offer) {
        for (const api::CounterSet& wanted : offer.spec->consumes) {
            // In 1.34 a set belongs to its slice, so the same name may recur.
            auto set = find(&slice, wanted.name);
            if (set == m_sets.end()) set = find(nullptr, wanted.name);
            if (set == m_sets.end()) {
                refuse(fmt::format("counter set {} not found", wanted.name));
                continue;
            }
            if (offer.family >= 0) m_sets[rootOf(set->family)].family = rootOf(offer.family);
            offer.family = set->family;
            for (const auto& [name, amount] : wanted.counters) {
                const api::ResourceList& counters = set->set->counters;
                const auto counter = std::ranges::find(counters, name, &api::ResourceList::Entry::first);
                if (counter == counters.end())
                    refuse(fmt::format("counter {} not found in counter set {}", name, wanted.name));
                else
                    offer.draws.push_back({set->first + static_cast<int>(counter - counters.begin()), amount});
            }
        }
    }

    int rootOf(int family) const {
        while (family >= 0 && m_sets[family].family != family) family = m_sets[family].family;
        return family;
    }

private:
    struct Set {
        const api::ResourceSlice* slice;
        const api::CounterSet* set;
        int first;
        int family;
    };

    std::vector<Set>::iterator find(const api::ResourceSlice* slice, Name name) {
        return std::ranges::find_if(m_sets,
                                    [&](const Set& s) { return s.set->name == name && (!slice || s.slice == slice); });
    }
    void refuse(std::string why) {
        if (m_strict && m_offering.invalid.empty()) m_offering.invalid = std::move(why);
    }

    Offering& m_offering;
    bool m_strict;
    std::vector<Set> m_sets;
};

Offering newestOf(const std::vector<SlicePtr>& slices) {
    Offering offering;
    if (slices.empty()) return offering;
    const std::int64_t newest = std::ranges::max(slices, {}, &api::ResourceSlice::generation)->generation;
    std::ranges::copy_if(slices, std::back_inserter(offering.slices),
                         [&](const SlicePtr& s) { return s->generation == newest; });
    std::ranges::sort(offering.slices, {}, [](const SlicePtr& slice) { return slice->key.name; });
    offering.complete = std::ssize(offering.slices) == offering.slices.front()->sliceCount;
    offering.onlyNode = offering.slices.front()->reach.nodeName;
    for (const SlicePtr& slice : offering.slices)
        if (slice->reach.nodeName != offering.onlyNode) offering.onlyNode = {};
    return offering;
}

} // namespace

const Offer* Inventory::offerOf(DeviceId id) const {
    const Device& device = m_devices[id];
    return device.offer < 0 ? nullptr : &m_pools[device.pool].offering->offers[device.offer];
}

PoolId Inventory::pool(Name driver, Name name) {
    static const auto kNothing = std::make_shared<const Offering>();
    if (const PoolId* known = m_poolIds.find({driver, name})) return *known;
    return m_poolIds[{driver, name}] = m_pools.add({driver, name, {}, kNothing});
}

DeviceId Inventory::device(PoolId pool, Name name) {
    for (const DeviceId id : m_pools.peek(pool).devices)
        if (m_devices.peek(id).name == name) return id;
    return m_pools[pool].devices.emplace_back(m_devices.add({pool, name}));
}

void Inventory::rebuild(PoolId id, const api::Release& release) {
    Pool& pool = m_pools[id];
    for (const DeviceId known : pool.devices) m_devices[known].offer = -1;

    auto offering = std::make_shared<Offering>(newestOf(pool.slices));
    CounterIndex counters(*offering, release.does(api::Trait::KeepsCountersApart));
    for (const SlicePtr& slice : offering->slices) {
        for (const auto& spec : slice->devices) {
            Offer offer{device(id, spec->name), spec.get(), spec->reach.isSet() ? &spec->reach : &slice->reach,
                        slice.get()};
            if (m_devices[offer.device].offer >= 0) {
                offering->invalid = fmt::format("duplicate device name {}", spec->name);
                continue;
            }
            counters.resolve(*slice, offer);
            offering->hasBindingConditions |= spec->hasBindingConditions;
            m_devices[offer.device].offer = static_cast<int>(offering->offers.size());
            offering->offers.push_back(std::move(offer));
        }
    }
    for (Offer& offer : offering->offers) offer.family = counters.rootOf(offer.family);

    pool.drawn.assign(offering->counters.size(), {});
    pool.overdrawn = 0;
    pool.offering = std::move(offering);
    for (const DeviceId known : pool.devices)
        if (!m_devices[known].claims.empty()) drawCounters(known, 1);
}

void Inventory::drawCounters(DeviceId device, int sign) {
    const Offer* offer = offerOf(device);
    if (!offer || offer->draws.empty()) return;
    Pool& pool = m_pools[m_devices[device].pool];
    for (const Draw& draw : offer->draws) {
        Quantity& drawn = pool.drawn[draw.counter];
        pool.overdrawn -= drawn > pool.offering->counters[draw.counter] ? 1 : 0;
        drawn = sign > 0 ? drawn + draw.amount : drawn - draw.amount;
        pool.overdrawn += drawn > pool.offering->counters[draw.counter] ? 1 : 0;
    }
}

void Inventory::hold(ClaimId claim, const Allocation& allocation) {
    for (const AllocatedDevice& held : allocation.devices) {
        if (held.adminAccess) continue;
        Device& device = m_devices[held.device];
        // A shared partition pays its counters once.
        if (device.claims.empty()) drawCounters(held.device, 1);
        device.claims.insert(std::ranges::upper_bound(device.claims, claim), claim);
        device.wholeHolds += held.shared ? 0 : 1;
        device.consumed.add(held.consumed);
    }
}

void Inventory::release(ClaimId claim, const Allocation& allocation) {
    for (const AllocatedDevice& held : allocation.devices) {
        if (held.adminAccess) continue;
        Device& device = m_devices[held.device];
        device.claims.erase(std::ranges::find(device.claims, claim));
        device.wholeHolds -= held.shared ? 0 : 1;
        device.consumed.subtract(held.consumed);
        if (!device.claims.empty()) continue;
        device.consumed = {};
        drawCounters(held.device, -1);
    }
}

} // namespace stowage::cluster
