#include "engine/placement/devices/problem.hpp"

#include <algorithm>
#include <climits>

namespace stowage::placement {
namespace {

using Obstacle = Screening::Obstacle;
using Candidate = AllocationProblem::Candidate;
using Option = AllocationProblem::Option;

class ProblemBuilder {
public:
    ProblemBuilder(const cluster::Cluster& cluster, const cluster::Node& node, SelectorAnswers& answers)
        : m_cluster(cluster), m_node(node), m_answers(answers), m_reachable(reachableDevices(cluster, node, true)),
          m_firstEntry(m_reachable.offers.size(), -1) {}

    Result<AllocationProblem> build(const std::vector<ClaimDemand>& demands) {
        for (const ClaimDemand& demand : demands) {
            const cluster::Claim& claim = m_cluster[demand.claim];
            static const Name kUnmade("<extended-resources>");
            m_problem.claimNames.push_back({claim.ns, claim.exists || !isCounted(*demand.spec) ? claim.name : kUnmade});
            std::int64_t leastDevices = 0;
            for (const api::DeviceRequest& spec : demand.spec->requests) {
                AllocationProblem::Request request{static_cast<int>(m_problem.claimNames.size()) - 1, &spec};
                for (const api::DeviceOption& optionSpec : spec.options) {
                    Result<Option> option = buildOption(optionSpec);
                    if (!option) return failure(option.error());
                    option->constraints = constraintsOn(*demand.spec, spec.name, optionSpec.name);
                    m_problem.hasErrors |= optionSpec.all && !option->constraints.empty();
                    request.options.push_back(std::move(*option));
                }
                const int least = std::ranges::min_element(request.options, {}, &Option::count)->count;
                if (leastDevices + least > api::kMostDevicesPerClaim && does(api::Trait::ErrorsNameTheirSubject))
                    return failure(fmt::format("claim {}, request {}: adding {} devices exceeds the claim limit of {}, "
                                               "with {} already accounted for",
                                               claimName(), spec.name, least, api::kMostDevicesPerClaim, leastDevices));
                leastDevices += least;
                m_problem.requests.push_back(std::move(request));
            }
            if (leastDevices > api::kMostDevicesPerClaim)
                return failure(fmt::format("claim {}: number of requested devices {} exceeds the claim limit of {}",
                                           claimName(), leastDevices, api::kMostDevicesPerClaim));
        }
        m_problem.cluster = &m_cluster;
        m_problem.offers = std::move(m_reachable.offers);
        m_problem.invalidPool = m_reachable.invalidPool;
        return std::move(m_problem);
    }

private:
    std::string claimName() const { return m_problem.claimName(m_problem.claimNames.size() - 1); }
    bool does(api::Trait trait) const { return m_cluster.release().does(trait); }
    static bool isCounted(const api::ClaimSpec& spec) {
        return !spec.requests.empty() && !spec.requests[0].options[0].countedAs.empty();
    }

    static std::vector<const api::DeviceConstraint*> constraintsOn(const api::ClaimSpec& claim, Name request,
                                                                   Name option) {
        std::vector<const api::DeviceConstraint*> found;
        for (const api::DeviceConstraint& constraint : claim.constraints)
            if (constraint.requests.empty() ||
                std::ranges::any_of(constraint.requests, [&](Name n) { return n == request || n == option; }))
                found.push_back(&constraint);
        return found;
    }

    /// What is wrong with the option before any device is looked at; empty if nothing is.
    std::string faultOf(const api::DeviceOption& spec) const {
        if (spec.adminAccess && !m_cluster.release().has(api::Gate::DRAAdminAccess))
            return "admin access is requested, but the feature is disabled";
        if (!spec.capacity.empty() && !m_cluster.release().has(api::Gate::DRAConsumableCapacity))
            return "has capacity requests, but the DRAConsumableCapacity feature is disabled";
        if (const cluster::Pool* pool = spec.all ? m_reachable.firstBadPool : nullptr)
            return fmt::format("asks for all devices, but resource pool {}/{} is currently {}", pool->driver,
                               pool->name, pool->offering->complete ? "invalid" : "being updated");
        return {};
    }

    Result<Option> buildOption(const api::DeviceOption& spec) {
        if (const std::string fault = faultOf(spec); !fault.empty())
            return failure(fmt::format("claim {}, request {}: {}", claimName(), spec.ownName(), fault));
        const api::DeviceClass& deviceClass = *m_cluster.objects().find<api::DeviceClass>(spec.deviceClass);
        // The count of an extended resource can be any quantity.
        Option option{&spec, spec.all ? 0 : static_cast<int>(std::min<std::int64_t>(spec.count, INT_MAX))};
        option.candidates.reserve(m_reachable.offers.size());
        const Obstacle firstOfWanted =
            does(api::Trait::AllWantsEveryShare) ? Obstacle::CapacityTaken : Obstacle::CountersTaken;
        for (int device = 0; device < std::ssize(m_reachable.offers); ++device) {
            const cluster::Offer& offer = *m_reachable.offers[device];
            Screening screening = screenDevice(m_cluster, m_answers, spec, deviceClass, offer);
            if (screening.error.empty() && offer.spec->reach.isSet() &&
                !offer.reach->includes(m_node.name, m_node.labels()))
                continue;
            const bool isWanted = screening.obstacle == Obstacle::None || screening.obstacle == Obstacle::InUse ||
                                  screening.obstacle >= firstOfWanted;
            if (std::string error = errorAt(offer, spec, screening); !error.empty()) {
                if (spec.all) return failure(std::move(error));
                m_problem.hasErrors = true;
                option.candidates.push_back(
                    {.device = device, .debits = {{entryOf(device), 1}}, .error = std::move(error)});
            } else if (screening.obstacle == Obstacle::None) {
                option.candidates.push_back(buildCandidate(device, spec, std::move(screening.consumes)));
            }
            option.count += spec.all && isWanted ? 1 : 0;
            if (spec.all && option.count == std::ssize(option.candidates)) option.beforeFirstGap = option.count;
        }
        option.hopeless = spec.all && (option.count == 0 || option.count > std::ssize(option.candidates));
        return option;
    }

    std::string errorAt(const cluster::Offer& offer, const api::DeviceOption& spec, const Screening& screening) const {
        if (screening.error.empty() && !m_reachable.invalidPool && !m_reachable.firstBadPool) return {};
        const cluster::Pool& pool = m_cluster[m_cluster[offer.device].pool];
        if (screening.error.empty()) {
            // Only 1.34 lets the search reach an invalid pool.
            const bool isReached = screening.obstacle == Obstacle::None && !pool.offering->invalid.empty();
            return isReached ? fmt::format("pool {} is invalid: {}", pool.name, pool.offering->invalid) : "";
        }
        const std::string owner = screening.obstacle == Obstacle::ClassSelector
                                      ? fmt::format("class {}", spec.deviceClass)
                                      : fmt::format("claim {}", claimName());
        if (!does(api::Trait::ErrorsNameTheirSubject))
            return fmt::format("{}: selector #{}: CEL runtime error: {}", owner, screening.index, screening.error);
        constexpr std::string_view kHint =
            ". consider using CEL optional chaining (.? followed by orValue()) or guarding "
            "the check with has() for optional fields";
        return fmt::format("{}: selector #{} on device {}/{}/{}: CEL runtime error: {}{}", owner, screening.index,
                           pool.driver, pool.name, offer.spec->name, screening.error,
                           screening.error.starts_with("no such key:") ? kHint : "");
    }

    /// The device itself, followed by what is left of each capacity if it can be shared.
    int entryOf(int index) {
        if (m_firstEntry[index] >= 0) return m_firstEntry[index];
        const cluster::Offer& offer = *m_reachable.offers[index];
        m_firstEntry[index] = m_problem.ledger.open(1);
        if (isShareable(m_cluster, *offer.spec))
            for (const api::DeviceCapacity& capacity : offer.spec->capacities)
                m_problem.ledger.open(
                    (capacity.value - m_cluster[offer.device].consumed.amountOf(capacity.name)).nanos());
        return m_firstEntry[index];
    }

    int firstCounterOf(cluster::PoolId id) {
        const auto [entry, isNew] = m_firstCounter.try_emplace(id, 0);
        const cluster::Pool& pool = m_cluster[id];
        for (std::size_t i = 0; isNew && i < pool.drawn.size(); ++i) {
            const int opened = m_problem.ledger.open((pool.offering->counters[i] - pool.drawn[i]).nanos());
            if (i == 0) entry->second = opened;
        }
        return entry->second;
    }

    Candidate buildCandidate(int index, const api::DeviceOption& spec, api::ResourceList consumes) {
        const cluster::Offer& offer = *m_reachable.offers[index];
        const cluster::Device& device = m_cluster[offer.device];
        const int own = entryOf(index);
        Candidate candidate{.device = index, .family = own, .shared = isShareable(m_cluster, *offer.spec)};
        if (candidate.shared) {
            for (int i = 0; i < std::ssize(offer.spec->capacities); ++i)
                candidate.debits.push_back({own + 1 + i, consumes.amountOf(offer.spec->capacities[i].name).nanos()});
            candidate.consumes = std::move(consumes);
        } else if (!spec.adminAccess) {
            candidate.debits.push_back({own, 1});
        }
        if (offer.draws.empty() || (candidate.shared && !device.claims.empty())) return candidate;

        const int firstCounter = firstCounterOf(device.pool);
        std::vector<Debit>& debits = candidate.shared ? candidate.firstShareDebits : candidate.debits;
        for (const cluster::Draw& draw : offer.draws)
            debits.push_back({firstCounter + draw.counter, draw.amount.nanos()});
        // Apart from every entry's own number, and from the families of other pools.
        candidate.family = -1 - (firstCounter + offer.family);
        return candidate;
    }

    const cluster::Cluster& m_cluster;
    const cluster::Node& m_node;
    SelectorAnswers& m_answers;
    Reachable m_reachable;
    AllocationProblem m_problem;
    std::vector<int> m_firstEntry;
    std::map<cluster::PoolId, int> m_firstCounter;
};

} // namespace

std::string AllocationProblem::claimName(std::size_t claim) const {
    return fmt::format("{}/{}", claimNames[claim].ns, claimNames[claim].name);
}

std::string AllocationProblem::deviceName(int device) const {
    const cluster::Pool& pool = (*cluster)[(*cluster)[offers[device]->device].pool];
    return fmt::format("{}/{}/{}", pool.driver, pool.name, offers[device]->spec->name);
}

Result<AllocationProblem> poseProblem(const cluster::Cluster& cluster, const cluster::Node& node,
                                      const std::vector<ClaimDemand>& demands, SelectorAnswers& answers) {
    return ProblemBuilder(cluster, node, answers).build(demands);
}

} // namespace stowage::placement
