#include "engine/controllers/kueue/flavors.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/kueue/admission_checks.hpp"
#include "engine/controllers/kueue/topology_placement.hpp"

#include <boost/container/small_vector.hpp>
#include <fmt/compile.h>

namespace stowage::controllers::kueue {
namespace {

template <typename T>
using Few = boost::container::small_vector<T, 6>;
using Mode = Proposal::Mode;
using Obstacle = Proposal::Obstacle;
using Mismatch = cluster::FlavorMismatch;
using api::kueue::ResourceFlavor;
using api::kueue::ResourceGroup;

bool isChargedBySource(const State& state, Name resource) {
    return std::ranges::any_of(state.configuration.deviceMappings, [resource](const auto& mapped) {
        return mapped.second.resource == resource && !mapped.second.sources.empty();
    });
}

Quantity asQuantity(const State& state, Name resource, std::int64_t amount) {
    if (resource == api::names::kCpu) return Quantity::fromMillis(amount);
    const bool isBytes = resource == api::names::kMemory || resource == api::names::kEphemeralStorage ||
                         api::isHugePages(resource) || isChargedBySource(state, resource);
    const bool isBinary = isBytes && amount % 1024 == 0;
    return Quantity::fromUnits(amount, isBinary ? Quantity::Format::Binary : Quantity::Format::Decimal);
}

std::int64_t chargeOf(const PodSet& set, Name resource) {
    return resource == api::names::kPods ? 1 : set.charge[resource];
}

void addFailure(Proposal& proposal, const PodSet& set, std::string_view causes) {
    constexpr std::string_view kLead = "couldn't assign flavors to pod set ";
    proposal.message.reserve(proposal.message.size() + kLead.size() + set.role.name.view().size() + causes.size() + 4);
    proposal.message.append(proposal.message.empty() ? "" : "; ")
        .append(kLead)
        .append(set.role.name.view())
        .append(": ");
    if (proposal.causesFrom == 0) proposal.causesFrom = proposal.message.size();
    proposal.message += causes;
}

/// One pass over a Workload's pod sets, by quota alone.
class FlavorSearch {
public:
    FlavorSearch(State& state, const cluster::Cluster& cluster, const Workload& wl)
        : m_state(state), m_cluster(cluster), m_wl(wl), m_home(*wl.queue),
          m_queue(state.queues[m_home]), m_proposal{wl.id} {}

    Proposal run(const std::vector<int>& counts) {
        for (const int count : counts) m_proposal.assignment.sets.push_back({count});
        for (std::size_t i = 0; i < counts.size() && m_proposal.mode != Mode::NoFit; ++i)
            if (const PodSetGroup party = partyOf(i); party.front() == i) assign(party);
        return std::move(m_proposal);
    }

private:
    /// The pod sets that share their flavors: one, or those with one `podset-group-name`.
    using PodSetGroup = std::vector<std::size_t>;

    struct Verdict {
        Mode mode = Mode::NoFit;
        int borrowing = 0;
    };

    struct Option {
        Verdict verdict;
        const ResourceFlavor* flavor = nullptr;
        std::vector<Slot> contested;
        int borrowing = 0;    ///< The most of any resource.
        std::size_t next = 0; ///< The first flavor that was not looked at; 0 if there is none.
    };

    struct Objection {
        std::string message;
        std::variant<Mismatch, cluster::QuotaShort::Lack> fact;
    };

    const PodSet& setAt(std::size_t index) const { return (*m_wl.sets)[index]; }

    PodSetGroup partyOf(std::size_t set) const {
        const Name name = setAt(set).topology.group;
        if (name.empty()) return {set};
        PodSetGroup party;
        for (std::size_t i = 0; i < m_wl.sets->size(); ++i)
            if (setAt(i).topology.group == name) party.push_back(i);
        return party;
    }

    /// Upstream keeps requests in the order of their names' hashes.
    Few<Name> resourcesOf(const PodSetGroup& party) const {
        Few<Name> resources;
        if (groupCovering(api::names::kPods)) resources.push_back(api::names::kPods);
        for (const std::size_t i : party)
            for (const auto& [resource, amount] : setAt(i).charge) resources.push_back(resource);
        std::ranges::sort(resources, {}, &Name::hash);
        return resources;
    }

    const ResourceGroup* groupCovering(Name resource) const {
        const auto found = std::ranges::find_if(m_queue.spec->groups, [resource](const ResourceGroup& group) {
            return std::ranges::count(group.covered, resource) > 0;
        });
        return found == m_queue.spec->groups.end() ? nullptr : &*found;
    }

    void assign(const PodSetGroup& party) {
        m_causes.clear();
        Mode mode = Mode::Fit;
        NextFlavors next;
        Few<const ResourceGroup*> settled;
        for (const Name resource : resourcesOf(party)) {
            const ResourceGroup* group = groupCovering(resource);
            if (group ? std::ranges::count(settled, group) > 0 : m_state.configuration.ignoresUncovered) continue;
            settled.push_back(group);
            const auto earlierCauses = std::ssize(m_causes);
            const std::pair place(party.front(),
                                  static_cast<std::size_t>(group ? group - m_queue.spec->groups.data() : 0));
            const Option best =
                group ? choose(party, *group, m_wl.nextFlavors.contains(place) ? m_wl.nextFlavors.at(place) : 0)
                      : Option();
            if (!group)
                object(Obstacle::NoMatchingFlavor, {fmt::format("resource {} unavailable in ClusterQueue", resource),
                                                    Mismatch{Mismatch::Kind::Uncovered, resource}});
            mode = std::min(mode, best.verdict.mode);
            if (best.verdict.mode == Mode::Fit) m_causes.erase(m_causes.begin() + earlierCauses, m_causes.end());
            if (!group || mode == Mode::NoFit) {
                m_causes.erase(m_causes.begin(), m_causes.begin() + earlierCauses);
                next.clear();
                break;
            }
            if (best.next > 0) next[place] = best.next;
            m_proposal.borrowing = std::max(m_proposal.borrowing, best.borrowing);
            std::ranges::copy(best.contested, std::back_inserter(m_proposal.contested));
            for (const std::size_t i : party)
                if (usesGroup(setAt(i), *group) || !best.flavor->topology.empty()) give(i, *group, *best.flavor);
        }
        m_proposal.nextFlavors.merge(next);
        m_proposal.mode = std::min(m_proposal.mode, mode);
        m_proposal.assignment.total();
        if (mode == Mode::Fit) return;
        std::ranges::sort(m_causes, {}, &Objection::message);
        std::string causes;
        for (const Objection& cause : m_causes) {
            (causes += causes.empty() ? "" : ", ") += cause.message;
            if (const auto* mismatch = std::get_if<Mismatch>(&cause.fact))
                m_proposal.mismatches.push_back(*mismatch);
            else
                m_proposal.lacks.push_back(std::get<cluster::QuotaShort::Lack>(cause.fact));
        }
        for (const std::size_t i : party) addFailure(m_proposal, setAt(i), causes);
    }

    void give(std::size_t set, const ResourceGroup& group, const ResourceFlavor& flavor) {
        SetAssignment& assigned = m_proposal.assignment.sets[set];
        const Usage charges = chargesIn(m_state, group, flavor.key.name, setAt(set));
        assigned.perPod.insert(assigned.perPod.end(), charges.begin(), charges.end());
        assigned.flavors.push_back(flavor.key.name);
        if (!flavor.topology.empty()) assigned.topologyFlavor = flavor.key.name;
    }

    void object(Obstacle obstacle, Objection cause) {
        m_causes.push_back(std::move(cause));
        m_proposal.obstacle = std::max(m_proposal.obstacle, obstacle);
    }

    Option choose(const PodSetGroup& party, const ResourceGroup& group, std::size_t first) {
        Option best;
        for (std::size_t at = first; at < group.flavors.size(); ++at) {
            const auto& quota = group.flavors[at];
            const ResourceFlavor& flavor = *m_state.flavors.at(quota.flavor);
            std::optional<Objection> mismatch;
            for (const std::size_t i : party)
                if (!mismatch) mismatch = mismatchOf(setAt(i), flavor);
            if (mismatch) {
                object(Obstacle::NoMatchingFlavor, std::move(*mismatch));
                continue;
            }
            Option option{{Mode::Fit}, &flavor};
            for (const Name resource : group.covered) {
                std::int64_t amount = 0;
                for (const std::size_t i : party)
                    amount += scaled(chargeOf(setAt(i), resource), m_proposal.assignment.sets[i].count);
                if (amount == 0) continue;
                const Slot slot = m_state.quotas.slotOf(quota.flavor, resource);
                const Verdict verdict = judge(quota.flavor, {slot, amount}, group.flavors.size() > 1);
                if (verdict.mode != Mode::Fit) option.contested.push_back(slot);
                option.borrowing = std::max(option.borrowing, verdict.borrowing);
                if (isBetter(option.verdict, verdict)) option.verdict = verdict;
            }
            if (endsSearch(option.verdict)) {
                option.next = (at + 1) % group.flavors.size();
                return option;
            }
            if (isBetter(option.verdict, best.verdict)) best = std::move(option);
        }
        return best;
    }

    std::optional<Objection> mismatchOf(const PodSet& set, const ResourceFlavor& flavor) const {
        const Name name = flavor.key.name;
        const auto objection = [name](Mismatch::Kind kind, std::string_view words) {
            return Objection{fmt::format(fmt::runtime(words), name), Mismatch{kind, name}};
        };
        for (const api::Taint& taint : flavor.nodeTaints)
            if (taint.barsPlacement() && !api::tolerates(set.shape->tolerations, taint) &&
                !api::tolerates(flavor.tolerations, taint))
                return Objection{
                    fmt::format("untolerated taint {{{} {} {} <nil>}} in flavor {}", taint.key, taint.value,
                                taint.effect == api::TaintEffect::NoExecute ? "NoExecute" : "NoSchedule", name),
                    Mismatch{Mismatch::Kind::Taint, name}};
        if (!matchesAffinity(*set.shape, flavor.nodeLabels))
            return objection(Mismatch::Kind::Affinity, "flavor {} doesn't match node affinity");
        const bool asks = set.topology.kind != TopologyRequest::Kind::None;
        if (flavor.topology.empty() && !asks) return std::nullopt;
        if (flavor.topology.empty())
            return objection(Mismatch::Kind::NoTopology, "Flavor \"{}\" does not support TopologyAwareScheduling");
        if (!asks && !m_queue.onlyTopology)
            return objection(Mismatch::Kind::OnlyTopology, "Flavor \"{}\" supports only TopologyAwareScheduling");
        const auto lacks = [&](Name level) { return !level.empty() && !m_state.topologies.at(name).depthOf(level); };
        if (lacks(set.topology.level) ||
            std::ranges::any_of(set.topology.slices, lacks, &TopologyRequest::Slice::level))
            return objection(Mismatch::Kind::NoLevel, "Flavor \"{}\" does not contain the requested level");
        return std::nullopt;
    }

    Verdict judge(Name flavor, Charge charge, bool hasRivals) {
        const QuotaTree& quotas = m_state.quotas;
        const Name resource = quotas.resourceOf(charge.slot);
        const auto sum = std::ranges::find(m_proposal.assignment.usage, charge.slot, &Charge::slot);
        const std::int64_t own = charge.amount, earlier = sum == m_proposal.assignment.usage.end() ? 0 : sum->amount;
        charge.amount += earlier;
        const std::int64_t most = quotas.maximum(m_home, charge.slot);
        const auto quantity = [&](std::int64_t amount) { return asQuantity(m_state, resource, amount); };
        const auto lackWith = [&](std::int64_t available) {
            return cluster::QuotaShort::Lack{resource, flavor, quantity(own), quantity(available - earlier),
                                             quantity(most)};
        };
        if (charge.amount > most) {
            object(Obstacle::ExceedsMaxQuota,
                   {fmt::format("insufficient quota for {} in flavor {}, previously considered podsets requests ({}) + "
                                "current podset request ({}) > maximum capacity ({})",
                                resource, flavor, quantity(earlier).toString(), quantity(own).toString(),
                                quantity(most).toString()),
                    lackWith(most)});
            return {};
        }
        const Branch holder = quotas.lowestHolder(m_home, charge);
        const std::int64_t available = quotas.available(m_home, charge.slot);
        if (charge.amount <= available) return {Mode::Fit, quotas[holder].height};
        object(Obstacle::WaitingForQuota,
               {fmt::format(FMT_COMPILE("insufficient unused quota for {} in flavor {}, {} more needed"),
                            resource.view(), flavor.view(), quantity(charge.amount - available).toString()),
                lackWith(available)});
        const bool preemptsWhileBorrowing =
            m_queue.spec->preemptsWhileBorrowing ||
            (m_state.sharesFairly() && m_queue.spec->withinCohort != api::kueue::Victims::Never);
        if (charge.amount > quotas.cell(m_home, charge.slot).nominal && !quotas[holder].parent &&
            !preemptsWhileBorrowing)
            return {};
        // With one flavor and no cohort there is nothing to rank, and the search for the whole Workload will tell.
        return hasRivals || quotas[m_home].parent ? tryPreempting(charge)
                                                  : Verdict{Mode::Preempt, quotas[holder].height};
    }

    Verdict tryPreempting(Charge charge) {
        Assignment alone{{}, {charge}};
        const Victims victims = findVictims(m_state, m_cluster, m_wl, alone, {charge.slot});
        const bool costsItsOwn = std::ranges::any_of(
            victims, [this](const Victim& victim) { return m_state.workloads[victim.wl].queue == m_home; });
        return {victims.empty() ? Mode::NoVictims
                : costsItsOwn   ? Mode::Preempt
                                : Mode::Reclaim,
                borrowingWithout(m_state, m_wl, alone.usage, victims)};
    }

    bool isBetter(Verdict a, Verdict b) const {
        if (a.mode == Mode::NoFit) return false;
        if (m_queue.spec->prefersPreemption && std::min(a.mode, b.mode) >= Mode::Preempt && a.borrowing != b.borrowing)
            return a.borrowing < b.borrowing;
        return a.mode != b.mode ? a.mode > b.mode : a.borrowing < b.borrowing;
    }

    bool endsSearch(Verdict verdict) const {
        return (verdict.mode == Mode::Fit ||
                (verdict.mode >= Mode::Preempt && !m_queue.spec->searchesPastPreemption)) &&
               (verdict.borrowing == 0 || !m_queue.spec->searchesPastBorrowing);
    }

    State& m_state;
    const cluster::Cluster& m_cluster;
    const Workload& m_wl;
    Branch m_home;
    const Queue& m_queue;
    Proposal m_proposal;
    std::vector<Objection> m_causes;
};

/// Assigns flavors, and then domains and victims.
Proposal proposeCounts(State& state, const cluster::Cluster& cluster, const Workload& wl,
                       const std::vector<int>& counts) {
    Proposal proposal = FlavorSearch(state, cluster, wl).run(counts);
    if (proposal.mode == Mode::NoFit) return proposal;
    Assignment& assignment = proposal.assignment;
    proposal.placesLater = !provisioningChecksFor(state, cluster, wl, assignment).empty();
    const bool isPlacedNow =
        !proposal.placesLater &&
        std::ranges::any_of(assignment.sets, [](const SetAssignment& set) { return !set.topologyFlavor.empty(); });
    if (proposal.mode == Mode::Fit) {
        const auto noRoom = isPlacedNow ? assignDomains(state, cluster, wl, assignment, true) : std::nullopt;
        if (!noRoom) return proposal;
        proposal.obstacle = Obstacle::TopologyPlacementFailed;
        addFailure(proposal, (*wl.sets)[noRoom->set], noRoom->cause);
    }
    proposal.lacksRoom = proposal.wantsDomains = isPlacedNow;
    // Room can be won from the holder of any resource of the flavor.
    for (const SetAssignment& set : assignment.sets)
        for (const Charge& charge : set.perPod)
            if (isPlacedNow && !set.topologyFlavor.empty() && std::ranges::count(proposal.contested, charge.slot) == 0)
                proposal.contested.push_back(charge.slot);

    Assignment quotaOnly{{}, assignment.usage};
    proposal.victims =
        findVictims(state, cluster, wl, proposal.placesLater ? quotaOnly : assignment, proposal.contested);
    proposal.mode = proposal.victims.empty() ? Mode::NoVictims : Mode::Preempt;
    return proposal;
}

} // namespace

Proposal propose(State& state, const cluster::Cluster& cluster, const Workload& wl) {
    Proposal best = proposeCounts(state, cluster, wl, wl.counts);
    if (best.succeeds() || wl.counts.size() != 1 || !wl.sets->front().minCount) return best;
    for (int least = *wl.sets->front().minCount, most = wl.counts[0] - 1; least <= most;) {
        const int count = least + (most - least) / 2;
        Proposal partial = proposeCounts(state, cluster, wl, {count});
        best.lacksRoom = best.lacksRoom || partial.lacksRoom;
        if (partial.succeeds()) {
            best = std::move(partial);
            least = count + 1;
        } else {
            most = count - 1;
        }
    }
    return best;
}

Usage chargesIn(const State& state, const ResourceGroup& group, Name flavor, const PodSet& set) {
    Usage perPod;
    perPod.reserve(group.covered.size());
    for (const Name resource : group.covered)
        if (const std::int64_t amount = chargeOf(set, resource); amount > 0)
            perPod.push_back({state.quotas.slotOf(flavor, resource), amount});
    return perPod;
}

bool usesGroup(const PodSet& set, const ResourceGroup& group) {
    return std::ranges::any_of(group.covered, [&](Name resource) { return chargeOf(set, resource) > 0; });
}

bool matchesAffinity(const cluster::PodShape& shape, const api::Labels& labels) {
    for (const auto& [key, value] : shape.nodeSelector)
        if (const Name* own = labels.find(key); own && *own != value) return false;
    const auto& required = shape.nodeAffinity.required;
    return !required || std::ranges::any_of(required->terms, [&](const api::NodeSelectorTerm& term) {
        return std::ranges::all_of(term.expressions, [&](const api::Requirement& requirement) {
            const Name* own = labels.find(requirement.key);
            return !own || requirement.accepts(own);
        });
    });
}

} // namespace stowage::controllers::kueue
