#include "engine/controllers/kai/domains.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

using Limit = cluster::NoDomainFits::Limit;

/// Only pods that ask for the same kinds of thing are counted; others are added up.
bool areCountable(std::span<Task* const> tasks) {
    const auto kindsOf = [](const Task* task) {
        std::vector<Name> kinds;
        for (const auto& [resource, amount] : task->ask->size.others) kinds.push_back(resource);
        return std::pair(task->ask->size[kGpu] - task->ask->claimedGpus - task->ask->namedGpus > 0, kinds);
    };
    return std::ranges::all_of(
        tasks, [&](const Task* task) { return task->ask == tasks[0]->ask || kindsOf(task) == kindsOf(tasks[0]); });
}

double podsOn(const Site& site, const Load& largest, double all) {
    if (largest.isWithin(Load{{0, 0, 0, 1}})) return all;
    Load room = site.later;
    if (largest[kGpu] > 0 && largest[kGpu] < kOneGpu)
        for (const Site::Card& card : site.cards)
            if (card.heldLater() > 0 && card.heldLater() < site.cardMemory)
                room[kGpu] += kOneGpu * static_cast<double>(site.cardMemory - card.heldLater()) /
                              static_cast<double>(site.cardMemory);
    if (!largest.isWithin(room)) return 0;
    double pods = kNoBound;
    for (std::size_t i = 0; i < largest.size(); ++i)
        if (largest[i] > 0) pods = std::min(pods, room[i] / largest[i]);
    for (const auto& [resource, amount] : largest.others)
        pods = std::min(pods, static_cast<double>(room.others[resource]) / static_cast<double>(amount));
    return std::floor(pods);
}

class DomainChoice {
public:
    DomainChoice(const Cycle& cycle, const DomainTree& tree, const Job& job, int part, std::span<Task* const> tasks,
                 Failure* failure)
        : m_room(cycle.shard.room), m_tree(tree), m_job(job), m_part(part), m_tasks(tasks), m_failure(failure),
          m_placement(job.tree()[part].placement), m_required(tree.levelNamed(m_placement.required)),
          m_preferred(tree.levelNamed(m_placement.preferred)), m_measures(tree.domains.size()) {
        for (const Task* task : tasks) {
            m_total.add(task->ask->size);
            m_largest.raiseTo(task->ask->size);
        }
    }

    Domains run(const Sites& sites) {
        const int top = commonDomainOf(sites);
        measure(top);
        if (!holds(top)) {
            refuse(fmt::format(": not enough resources in {} to allocate the job",
                               top == 0 ? "the cluster" : m_tree.domains[top].id),
                   {Limit::Cluster});
            return {};
        }
        if (m_required < 0 || m_preferred < 0 || m_required + m_preferred == 0 ||
            (m_preferred > 0 && m_preferred < m_required)) {
            if (m_failure) blameLevels();
            return {};
        }
        std::vector<std::vector<int>> byLevel(m_tree.object->levels.size() + 1);
        addInOrder(0, byLevel);
        Domains found{.scores = scoresOf(byLevel[m_preferred], top), .required = m_tree.labelOf(m_placement.required)};
        const std::vector<bool> isOpen = openDomains();
        for (int level = std::max(m_preferred, m_required); level >= m_required; --level)
            for (const int domain : byLevel[level])
                if (isOpen[domain] && holds(domain)) addCandidate(found, domain, sites);
        if (found.candidates.empty() && m_failure) blameDomains(byLevel[m_required], isOpen);
        return found;
    }

private:
    struct Measure {
        Load free{};
        std::optional<double> pods;
    };

    int commonDomainOf(const Sites& sites) const {
        int first = std::numeric_limits<int>::max(), last = -1;
        for (const int site : sites)
            if (const int leaf = m_tree.leafOfSite[site]; leaf >= 0)
                std::tie(first, last) = std::pair(std::min(first, leaf), std::max(last, leaf));
        int common = last < 0 ? 0 : first;
        while (m_tree.domains[common].end <= last || (m_preferred > 0 && m_tree.domains[common].level > m_preferred))
            common = m_tree.domains[common].parent;
        return common;
    }

    /// KAI looks no further than the domain that has all the nodes in question, so those around it seem to be full.
    void measure(int top) {
        const bool counts = areCountable(m_tasks);
        for (int at = m_tree.domains[top].end - 1; at >= top; --at) {
            const DomainTree::Domain& domain = m_tree.domains[at];
            Measure& own = m_measures[at];
            double pods = own.pods.value_or(0);
            if (domain.end == at + 1) {
                for (const int site : domain.sites) {
                    own.free.add(m_room[site].later);
                    pods += counts ? podsOn(m_room[site], m_largest, static_cast<double>(m_tasks.size())) : 0;
                }
            }
            if (counts) own.pods = pods;
            if (at == top) break;
            Measure& above = m_measures[domain.parent];
            above.free.add(own.free);
            if (counts) above.pods = above.pods.value_or(0) + pods;
        }
    }

    /// The greatest ratio of what is asked for to what is free.
    double tightnessOf(int domain) const {
        constexpr double kOfNoneFree = 1000;
        const Load& free = m_measures[domain].free;
        double most = 0;
        const auto weigh = [&most](double asked, double has) {
            if (asked > 0) most = std::max(most, has > 0 ? asked / has : kOfNoneFree);
        };
        for (const Dimension i : kQuotaDimensions) weigh(m_total[i], free[i]);
        for (const auto& [resource, amount] : m_total.others)
            weigh(static_cast<double>(amount), static_cast<double>(free.others[resource]));
        return most;
    }

    bool holds(int domain) const {
        const std::optional<double>& pods = m_measures[domain].pods;
        return pods ? *pods >= static_cast<double>(m_tasks.size()) : tightnessOf(domain) <= 1;
    }

    void addInOrder(int at, std::vector<std::vector<int>>& byLevel) const {
        const DomainTree::Domain& domain = m_tree.domains[at];
        byLevel[domain.level].push_back(at);
        if (domain.level >= std::max(m_preferred, m_required)) return;
        std::vector<std::tuple<double, std::string_view, int>> children;
        for (int child = at + 1; child < domain.end; child = m_tree.domains[child].end)
            children.emplace_back(-tightnessOf(child), m_tree.domains[child].id, child);
        std::ranges::sort(children);
        for (const auto& child : children) addInOrder(std::get<2>(child), byLevel);
    }

    std::vector<double> scoresOf(std::vector<int> preferred, int top) const {
        constexpr double kWeight = 1e5;
        if (m_preferred == 0) return {};
        std::erase_if(preferred, [&](int domain) { return domain < top || domain >= m_tree.domains[top].end; });
        std::vector<double> scores(m_tree.leafOfSite.size(), -1);
        for (std::size_t i = 0; i < preferred.size(); ++i)
            for (const int site : m_tree.domains[preferred[i]].sites)
                scores[site] =
                    std::floor(static_cast<double>(i + 1) / static_cast<double>(preferred.size()) * 10) * kWeight;
        return scores;
    }

    /// A part that has pods running stays in the required domain where they are.
    std::vector<bool> openDomains() {
        std::vector<bool> isOpen(m_tree.domains.size());
        for (int part = -1; const Task* waiting : m_tasks) {
            if (m_required == 0 || std::exchange(part, waiting->part) == waiting->part) continue;
            for (const Task& task : m_job.parts[part].tasks) {
                if (!isActive(task.seat.status)) continue;
                m_isTied = true;
                const int site = m_room.siteOf(task.seat.node);
                int domain = site < 0 ? -1 : m_tree.leafOfSite[site];
                while (domain > 0 && m_tree.domains[domain].level > m_required) domain = m_tree.domains[domain].parent;
                if (domain > 0 && !isOpen[domain])
                    std::fill(isOpen.begin() + domain, isOpen.begin() + m_tree.domains[domain].end, true);
            }
        }
        if (!m_isTied) isOpen.flip();
        return isOpen;
    }

    void addCandidate(Domains& found, int domain, const Sites& sites) const {
        Sites own = m_tree.domains[domain].sites;
        if (sites.size() < m_tree.leafOfSite.size())
            std::erase_if(own, [&sites](int site) { return !std::ranges::binary_search(sites, site); });
        found.candidates.emplace_back(m_tree.domains[domain].id, std::move(own));
    }

    void refuse(const std::string& ending, const cluster::NoDomainFits& cause) const {
        if (!m_failure) return;
        const Name name = m_job.tree()[m_part].name;
        m_failure->complain(fmt::format(
            "topology {}, requirement {} couldn't be satisfied for job <{}>{}{}", m_placement.topology,
            m_tree.labelOf(m_placement.required), Failure::kGroup,
            name.empty() || name == api::kai::kDefaultSubGroup ? "" : fmt::format(", subgroup {}", name), ending));
        m_failure->blame(cluster::WaitingOn::Gang, cause);
    }

    /// KAI only logs this, and leaves the pods its most general words.
    void blameLevels() const {
        const Name level = m_required < 0 ? m_placement.required : m_placement.preferred;
        m_failure->blame(cluster::WaitingOn::Invalid,
                         cluster::UnusableTopology{m_placement.topology, level, m_required >= 0 && m_preferred > 0});
    }

    void blameDomains(const std::vector<int>& widest, const std::vector<bool>& isOpen) const {
        constexpr std::string_view kReason = "Not enough resources for the workload";
        constexpr std::array<std::string_view, 4> kNames{"CPU cores", "memory", "GPUs", "pods"};
        for (const int domain : widest) {
            if (!isOpen[domain]) continue;
            const Measure& measure = m_measures[domain];
            ++m_failure->objections;
            const auto add = [&](std::string text) { m_failure->complaints.push_back({kReason, std::move(text)}); };
            if (measure.pods) {
                add(fmt::format("node-group {} can allocate only {} of {} required pods", m_tree.domains[domain].id,
                                *measure.pods, m_tasks.size()));
                continue;
            }
            const auto lack = [&](std::string_view what) {
                add(fmt::format("node-group(s) didn't have enough resources: {}", what));
            };
            for (std::size_t i = 0; i < kNames.size(); ++i)
                if (m_total[i] > measure.free[i]) lack(kNames.at(i));
            for (const auto& [resource, amount] : m_total.others)
                if (amount > measure.free.others[resource]) lack(resource.view());
        }
        refuse("", {m_required == 0 ? Limit::Cluster
                    : m_isTied      ? Limit::OwnDomain
                                    : Limit::Tier,
                    m_tree.labelOf(m_placement.required)});
    }

    const Room& m_room;
    const DomainTree& m_tree;
    const Job& m_job;
    int m_part;
    std::span<Task* const> m_tasks;
    Failure* m_failure;
    const api::kai::Placement& m_placement;
    int m_required;
    int m_preferred;
    std::vector<Measure> m_measures;
    Load m_total{};
    Load m_largest{};
    bool m_isTied = false;
};

} // namespace

DomainTree::DomainTree(const cluster::Cluster& cluster, const Room& room,
                       std::shared_ptr<const api::kai::Topology> topology)
    : object(std::move(topology)), epoch(room.epoch()), domains{{"root"}}, leafOfSite(room.all().size(), -1) {
    std::vector<std::pair<std::vector<Name>, int>> paths;
    for (const int site : room.all()) {
        std::vector<Name> path;
        for (const api::kai::Topology::Level& level : object->levels)
            if (const Name* value = cluster.nodes().peek(room[site].node).labels().find(level.label))
                path.push_back(*value);
        if (path.size() == object->levels.size()) paths.emplace_back(std::move(path), site);
    }
    std::ranges::sort(paths);
    std::vector<int> open(object->levels.size() + 1);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const auto& [path, site] = paths[i];
        std::size_t shared = 0;
        while (i > 0 && shared < path.size() && path[shared] == paths[i - 1].first[shared]) ++shared;
        for (; shared < path.size(); ++shared) {
            open[shared + 1] = static_cast<int>(domains.size());
            domains.push_back({fmt::format("{}", fmt::join(std::span(path).first(shared + 1), ".")),
                               static_cast<int>(shared) + 1, open[shared]});
        }
        leafOfSite[site] = open.back();
        for (const int domain : open) {
            domains[domain].sites.push_back(site);
            domains[domain].end = static_cast<int>(domains.size());
        }
    }
    domains.front().end = static_cast<int>(domains.size());
    for (Domain& domain : domains) std::ranges::sort(domain.sites);
}

int DomainTree::levelNamed(Name name) const {
    if (name.empty()) return 0;
    const auto level = std::ranges::find_if(object->levels, [name](const api::kai::Topology::Level& each) {
        return each.label == name || each.alias == name;
    });
    return level == object->levels.end() ? -1 : static_cast<int>(level - object->levels.begin()) + 1;
}

Name DomainTree::labelOf(Name name) const {
    const int level = levelNamed(name);
    return level > 0 ? object->levels[level - 1].label : name;
}

Domains domainsFor(Cycle& cycle, const Job& job, int part, std::span<Task* const> tasks, const Sites& sites,
                   Failure* failure) {
    const api::ObjectKey key = api::keyOf("kai.scheduler", "Topology", {}, job.tree()[part].placement.topology);
    const auto* object = cycle.cluster().objects().find<api::kai::Topology>(key.name);
    if (!object) {
        if (!failure) return {};
        failure->complain(fmt::format("Requested topology {} does not exist", key.name));
        failure->blame(cluster::WaitingOn::Invalid, cluster::MissingObject{key});
        return {};
    }
    std::shared_ptr<const DomainTree>& tree = cycle.shard.topologies[key.name];
    if (!tree || tree->object.get() != object || tree->epoch != cycle.shard.room.epoch())
        tree = std::make_shared<const DomainTree>(
            cycle.cluster(), cycle.shard.room, api::as<api::kai::Topology>(cycle.cluster().objects().find(key, false)));
    return DomainChoice(cycle, *tree, job, part, tasks, failure).run(sites);
}

} // namespace stowage::controllers::kai
