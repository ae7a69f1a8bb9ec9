#include "engine/controllers/kueue/device_charges.hpp"

#include "engine/controllers/kueue/workload.hpp"
#include "engine/placement/devices/screening.hpp"

namespace stowage::controllers::kueue {
namespace {

using Source = api::kueue::DeviceMapping::Source;
using Offers = std::vector<const cluster::Offer*>;

Result<Quantity> mostConsumed(const Offers& offers, Name counter) {
    std::optional<Quantity> most;
    for (const cluster::Offer* offer : offers)
        for (const api::CounterSet& set : offer->spec->consumes)
            if (const Quantity* amount = set.counters.find(counter)) most = std::max(most.value_or(*amount), *amount);
    if (most) return *most;
    return failure(fmt::format("matched devices have no consumesCounters entry for counter \"{}\"", counter));
}

Result<Quantity> mostCapacity(const Offers& offers, Name name, const api::DeviceOption& option) {
    std::optional<Quantity> most;
    bool isOffered = false;
    for (const cluster::Offer* offer : offers)
        for (const api::DeviceCapacity& capacity : offer->spec->capacities) {
            if (capacity.name != name) continue;
            isOffered = true;
            most = std::max(most, placement::roundedRequest(capacity, option.capacity.find(name), false));
        }
    if (most) return *most;
    if (!isOffered) return failure(fmt::format("matched devices have no capacity dimension \"{}\"", name));
    return failure(fmt::format(
        "capacity request cannot be satisfied by any matched device's RequestPolicy for dimension \"{}\"", name));
}

class DeviceSurvey {
public:
    explicit DeviceSurvey(const cluster::Cluster& cluster) : m_cluster(cluster) {}

    /// Kueue demands that a request with selectors has devices of its own somewhere.
    std::string findShortage(const api::DeviceOption& option) {
        if (option.selectors.empty()) return {};
        std::int64_t found = 0;
        for (const cluster::Offer* offer : matching(option, nullptr))
            if (m_spokenFor.insert(offer->device).second && ++found == option.count) return {};
        return fmt::format(
            "insufficient matching devices for CEL selector in DeviceClass {}: {} device(s) match in the "
            "cluster but {} requested",
            option.deviceClass, found, option.count);
    }

    /// For each device of the request.
    Result<Quantity> charge(const api::DeviceOption& option, const Source& source) {
        const Offers offers = matching(option, &source);
        if (std::ssize(offers) < option.count)
            return failure(
                fmt::format("insufficient matching devices for {} driver: {} device(s) match but {} requested",
                            source.isCounter ? "counter" : "capacity", offers.size(), option.count));
        return source.isCounter ? mostConsumed(offers, source.name) : mostCapacity(offers, source.name, option);
    }

private:
    Offers matching(const api::DeviceOption& option, const Source* source) {
        Offers offers;
        const auto* deviceClass = m_cluster.objects().find<api::DeviceClass>(option.deviceClass);
        for (const cluster::Pool& pool : m_cluster.inventory().pools()) {
            if (!deviceClass || !pool.offering) continue;
            if (source && (pool.driver != source->driver || !pool.offering->complete)) continue;
            for (const cluster::Offer& offer : pool.offering->offers)
                if ((!source || m_answers.allMatch(source->selectors, *offer.spec)) &&
                    m_answers.allMatch(deviceClass->selectors, *offer.spec) &&
                    m_answers.allMatch(option.selectors, *offer.spec))
                    offers.push_back(&offer);
        }
        return offers;
    }

    const cluster::Cluster& m_cluster;
    placement::SelectorAnswers m_answers{false};
    std::set<cluster::DeviceId> m_spokenFor;
};

} // namespace

Result<cluster::Amounts> chargeDevices(const api::kueue::Configuration& configuration, const cluster::Cluster& cluster,
                                       const api::ClaimSpec& claim) {
    DeviceSurvey survey(cluster);
    cluster::Amounts charge;
    for (const api::DeviceRequest& request : claim.requests) {
        const api::DeviceOption& option = request.options.front();
        if (const std::string shortage = survey.findShortage(option); !shortage.empty()) return failure(shortage);
        if (option.adminAccess) continue;
        const api::kueue::DeviceMapping& mapping = configuration.deviceMappings.at(option.deviceClass);
        if (mapping.sources.empty()) charge.add(mapping.resource, std::min(option.count, kMostQuota));
        for (const Source& source : mapping.sources) {
            const Result<Quantity> each = survey.charge(option, source);
            if (!each) return failure(each.error());
            charge.add(mapping.resource,
                       scaled(std::clamp<std::int64_t>(each->units(), 0, kMostQuota), static_cast<int>(option.count)));
        }
    }
    return charge;
}

} // namespace stowage::controllers::kueue
