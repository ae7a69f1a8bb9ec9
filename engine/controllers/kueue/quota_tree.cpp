#include "engine/controllers/kueue/quota_tree.hpp"

#include "engine/api/names.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

namespace stowage::controllers::kueue {
namespace {

std::int64_t amountOf(Name resource, const Quantity& quantity) {
    return std::min(kMostQuota, resource == api::names::kCpu ? quantity.millis() : quantity.units());
}

std::int64_t aboveZero(std::int64_t amount) {
    return std::max<std::int64_t>(0, amount);
}

} // namespace

void QuotaTree::rebuild(const std::vector<const api::kueue::ClusterQueue*>& queues,
                        const std::vector<const api::kueue::Cohort*>& cohorts) {
    std::vector<const api::kueue::QuotaHolder*> holders(queues.begin(), queues.end());
    holders.insert(holders.end(), cohorts.begin(), cohorts.end());
    for (const auto* holder : holders) registerSlots(*holder);

    m_nodes.assign(holders.size(), {});
    std::map<Name, Branch> cohortsByName;
    for (Branch branch = queues.size(); branch < holders.size(); ++branch)
        cohortsByName[holders[branch]->key.name] = branch;
    for (Branch branch = 0; branch < holders.size(); ++branch) {
        describe(branch, *holders[branch]);
        const Name parent = holders[branch]->parent;
        if (parent.empty()) continue;
        const auto [found, isNew] = cohortsByName.emplace(parent, m_nodes.size());
        if (isNew) m_nodes.push_back({.name = parent, .cells = std::vector<Cell>(m_resources.size())});
        m_nodes[branch].parent = found->second;
    }
    cutCycles();
    for (Branch branch = 0; branch < m_nodes.size(); ++branch)
        if (const auto parent = m_nodes[branch].parent) m_nodes[*parent].children.push_back(branch);
    for (Branch branch = 0; branch < m_nodes.size(); ++branch)
        if (!m_nodes[branch].parent) sumUp(branch);
}

void QuotaTree::registerSlots(const api::kueue::QuotaHolder& holder) {
    for (const auto& group : holder.groups)
        for (const auto& flavor : group.flavors)
            for (const auto& quota : flavor.resources) {
                if (!m_slots.emplace(std::pair(flavor.flavor, quota.resource), m_resources.size()).second) continue;
                m_slotsOfResource[quota.resource].push_back(m_resources.size());
                m_resources.push_back(quota.resource);
            }
}

void QuotaTree::describe(Branch branch, const api::kueue::QuotaHolder& holder) {
    Node& node = m_nodes[branch];
    node = {.name = holder.key.name, .weight = holder.weight, .cells = std::vector<Cell>(m_resources.size())};
    for (const auto& group : holder.groups)
        for (const auto& flavor : group.flavors)
            for (const auto& quota : flavor.resources) {
                Cell& own = node.cells[slotOf(flavor.flavor, quota.resource)];
                own.nominal = amountOf(quota.resource, quota.nominal);
                if (quota.borrowingLimit) own.borrowingLimit = amountOf(quota.resource, *quota.borrowingLimit);
                if (quota.lendingLimit) own.lendingLimit = amountOf(quota.resource, *quota.lendingLimit);
            }
}

void QuotaTree::cutCycles() {
    for (Node& node : m_nodes) {
        std::optional<Branch> above = node.parent;
        for (std::size_t steps = 0; above && steps < m_nodes.size(); ++steps) above = m_nodes[*above].parent;
        node.inCycle = above.has_value();
    }
    for (Node& node : m_nodes)
        if (node.inCycle) node.parent.reset();
}

void QuotaTree::sumUp(Branch branch) {
    Node& node = m_nodes[branch];
    for (const Branch child : node.children) {
        sumUp(child);
        node.height = std::max(node.height, m_nodes[child].height + 1);
    }
    for (Slot slot = 0; slot < node.cells.size(); ++slot) {
        Cell& own = node.cells[slot];
        own.subtree = own.nominal;
        for (const Branch child : node.children)
            own.subtree = std::min(kMostQuota, own.subtree + cell(child, slot).subtree - cell(child, slot).kept);
        own.kept = own.lendingLimit ? aboveZero(own.subtree - *own.lendingLimit) : 0;
    }
}

Branch QuotaTree::rootOf(Branch branch) const {
    while (m_nodes[branch].parent) branch = *m_nodes[branch].parent;
    return branch;
}

bool QuotaTree::contains(Branch ancestor, Branch branch) const {
    while (branch != ancestor && m_nodes[branch].parent) branch = *m_nodes[branch].parent;
    return branch == ancestor;
}

Branch QuotaTree::sideOf(Branch own, Branch other) const {
    while (!contains(*m_nodes[own].parent, other)) own = *m_nodes[own].parent;
    return own;
}

std::string QuotaTree::pathOf(Branch branch) const {
    const Node& node = m_nodes[branch];
    return fmt::format("{}/{}", node.parent ? pathOf(*node.parent) : "", node.name);
}

void QuotaTree::add(Branch queue, const Usage& usage, int sign) {
    for (const auto& [slot, amount] : usage) {
        std::int64_t change = sign * amount;
        for (std::optional at = queue; at && change != 0; at = m_nodes[*at].parent) {
            Cell& own = m_nodes[*at].cells[slot];
            const std::int64_t passedUp = aboveZero(own.usage - own.kept);
            own.usage += change;
            change = aboveZero(own.usage - own.kept) - passedUp;
        }
    }
}

std::int64_t QuotaTree::balance(Branch branch, Slot slot) const {
    const Cell& own = cell(branch, slot);
    const auto parent = m_nodes[branch].parent;
    if (!parent) return own.subtree - own.usage;
    std::int64_t above = balance(*parent, slot);
    if (own.borrowingLimit)
        above = std::min(above, own.subtree - own.kept - aboveZero(own.usage - own.kept) + *own.borrowingLimit);
    return aboveZero(own.kept - own.usage) + above;
}

std::int64_t QuotaTree::available(Branch branch, Slot slot) const {
    return aboveZero(balance(branch, slot));
}

std::int64_t QuotaTree::maximum(Branch branch, Slot slot) const {
    const Cell& own = cell(branch, slot);
    const auto parent = m_nodes[branch].parent;
    if (!parent) return own.subtree;
    const std::int64_t reach = own.kept + maximum(*parent, slot);
    return own.borrowingLimit ? std::min(reach, own.subtree + *own.borrowingLimit) : reach;
}

bool QuotaTree::fits(Branch queue, const Usage& usage) const {
    return std::ranges::all_of(usage, [&](const Charge& c) { return c.amount <= available(queue, c.slot); });
}

Branch QuotaTree::lowestHolder(Branch queue, Charge charge) const {
    Branch at = queue;
    for (; m_nodes[at].parent && borrows(at, charge.slot, charge.amount); at = *m_nodes[at].parent)
        charge.amount -= aboveZero(cell(at, charge.slot).kept - cell(at, charge.slot).usage);
    return at;
}

int QuotaTree::borrowingFor(Branch queue, const Usage& usage) const {
    int height = 0;
    for (const Charge& charge : usage) height = std::max(height, m_nodes[lowestHolder(queue, charge)].height);
    return height;
}

double QuotaTree::share(Branch branch) const {
    const Node& node = m_nodes[branch];
    if (!node.parent) return 0;
    double dominant = 0;
    for (const auto& [resource, slots] : m_slotsOfResource) {
        double borrowed = 0, lendable = 0;
        for (const Slot slot : slots)
            borrowed += static_cast<double>(aboveZero(node.cells[slot].usage - node.cells[slot].subtree));
        if (borrowed == 0) continue;
        for (const Slot slot : slots) lendable += static_cast<double>(maximum(*node.parent, slot));
        if (lendable > 0) dominant = std::max(dominant, 1000 * borrowed / lendable);
    }
    if (dominant == 0) return 0;
    return node.weight > 0 ? dominant / node.weight : std::numeric_limits<double>::infinity();
}

} // namespace stowage::controllers::kueue
