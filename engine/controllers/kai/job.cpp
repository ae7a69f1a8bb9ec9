#include "engine/controllers/kai/job.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::controllers::kai {
namespace {

/// Pods for a leaf, and otherwise children that have their minimum.
int membersOf(const Tree& tree, const Active& active, int part) {
    if (tree[part].isLeaf()) return active[part];
    return static_cast<int>(std::ranges::count_if(
        tree[part].children, [&](int child) { return membersOf(tree, active, child) >= tree[child].least(); }));
}

bool isPartReady(const Job& job, int at) {
    const api::kai::SubGroup& group = job.tree()[at];
    if (group.isLeaf()) return job.active[at] + job.parts[at][Status::Pending] >= group.minMember;
    return std::ranges::count_if(group.children, [&job](int child) { return isPartReady(job, child); }) >=
           group.least();
}

void addStep(Job& job, int at, Step& step) {
    const Tree& tree = job.tree();
    const int lacking = tree[at].least() - membersOf(tree, job.active, at);
    const std::size_t before = step.size();
    if (tree[at].isLeaf()) {
        Part& part = job.parts[at];
        const auto wanted =
            static_cast<std::size_t>(std::min(std::max(1, lacking), part[Status::Pending] + part[Status::Evicted]));
        for (std::size_t i = part.noneWaitsBefore; step.size() - before < wanted; ++i) {
            if (step.size() == before) part.noneWaitsBefore = i;
            if (part.tasks[i].waits()) step.push_back(&part.tasks[i]);
        }
        return;
    }
    std::vector<int> children = childrenInOrder(tree, job.active, at);
    if (lacking > 0) children.resize(std::min<std::size_t>(children.size(), tree[at].least()));
    for (const int child : children) {
        if (lacking > 0 && membersOf(tree, job.active, child) >= tree[child].least()) continue;
        addStep(job, child, step);
        if (lacking <= 0 && step.size() > before) return;
    }
}

} // namespace

Task::Order orderOf(const cluster::Pod& pod) {
    static const Name kRole("training.kubeflow.org/job-role"), kNodeType("ray.io/node-type"),
        kPriority("kai.scheduler/task-priority");
    const Name role = pod.labels.valueOf(kRole);
    constexpr std::int64_t kLast = std::numeric_limits<std::int64_t>::max();
    const bool isRecorded = pod.source && pod.source->createdAt != 0;
    const std::optional<std::int64_t> priority = parseInteger(pod.labels.valueOf(kPriority).view());
    return {role == "master" || role == "launcher"    ? 0
            : pod.labels.valueOf(kNodeType) == "head" ? 1
                                                      : 2,
            priority ? ~*priority : kLast, isRecorded ? pod.source->createdAt : kLast,
            isRecorded ? pod.source->uidOrder : 0, pod.id};
}

int Job::count(Status status) const {
    int total = 0;
    for (const Part& part : parts) total += part[status];
    return total;
}

int Job::activePods() const {
    return std::accumulate(active.begin(), active.end(), 0);
}

void Job::tally(const Task& task, int sign) {
    Part& part = parts[task.part];
    const Status status = task.seat.status;
    part.counts.at(static_cast<std::size_t>(status)) += sign;
    if (task.waits() && sign > 0)
        part.noneWaitsBefore = std::min(part.noneWaitsBefore, static_cast<std::size_t>(&task - part.tasks.data()));
    if (isActive(status)) {
        active[task.part] += sign;
        allocated.add(task.seat.charge, sign);
    }
    if (status == Status::Running) running.add(task.seat.charge, sign);
    if (status != Status::Pending) return;
    auto entry = std::ranges::lower_bound(pending, task.ask->id, {}, [](const auto& each) { return each.first->id; });
    if (entry == pending.end() || entry->first != task.ask) entry = pending.emplace(entry, task.ask, 0);
    if ((entry->second += sign) == 0) pending.erase(entry);
}

bool Job::isReady() const {
    return spec && isPartReady(*this, 0);
}

bool Job::isElastic() const {
    for (std::size_t at = 0; at < parts.size(); ++at)
        if (tree()[at].isLeaf() && std::ssize(parts[at].tasks) > tree()[at].minMember) return true;
    return false;
}

bool Job::isShort() const {
    for (std::size_t at = 0; at < parts.size(); ++at)
        if (tree()[at].isLeaf() && parts[at].used() < tree()[at].minMember) return true;
    return false;
}

Rank::Level levelOf(const Tree& tree, const Active& active) {
    Rank::Level level = Rank::Level::AtMinimum;
    for (std::size_t at = 0; at < tree.size(); ++at) {
        if (!tree[at].isLeaf()) continue;
        if (active[at] < tree[at].minMember) return Rank::Level::BelowMinimum;
        if (active[at] > tree[at].minMember) level = Rank::Level::AboveMinimum;
    }
    return level;
}

std::vector<int> childrenInOrder(const Tree& tree, const Active& active, int part) {
    // Those that are short, then those that have least for their minimum, then those that have no minimum.
    std::vector<std::tuple<int, double, Name, int>> keyed;
    for (const int child : tree[part].children) {
        const int members = membersOf(tree, active, child), least = tree[child].least();
        keyed.emplace_back(members < least ? 0
                           : least > 0     ? 1
                                           : 2,
                           members < least ? 0 : static_cast<double>(members) / std::max(1, least), tree[child].name,
                           child);
    }
    std::ranges::sort(keyed);
    std::vector<int> children(keyed.size());
    std::ranges::transform(keyed, children.begin(), [](const auto& each) { return std::get<3>(each); });
    return children;
}

Step stepOf(Job& job) {
    Step step;
    addStep(job, 0, step);
    return step;
}

Quantities estimateOf(std::span<Task* const> step, std::int64_t card) {
    Quantities total{};
    for (const Task* task : step) total.add(task->ask->estimateOn(card));
    return total;
}

Remains::Remains(Job& job) : m_job(&job), m_tasks(job.parts.size()), m_active(job.active), m_running(job.running) {
    for (Part& part : job.parts)
        for (Task& task : part.tasks)
            if (isActive(task.seat.status)) m_tasks[task.part].push_back(&task);
}

Rank Remains::rank() const {
    Rank rank = m_job->rank;
    rank.level = levelOf(m_job->tree(), m_active);
    return rank;
}

bool Remains::empty() const {
    return std::ranges::all_of(m_tasks, &Step::empty);
}

Step Remains::next() const {
    Step step;
    if (!findSurplus(0, step)) addAll(0, step);
    return step;
}

bool Remains::findSurplus(int at, Step& step) const {
    const Tree& tree = m_job->tree();
    const int members = membersOf(tree, m_active, at);
    if (tree[at].isLeaf()) {
        if (members > tree[at].minMember) step.push_back(m_tasks[at].back());
        return !step.empty();
    }
    if (members == 0) return false;
    std::vector<int> children = childrenInOrder(tree, m_active, at);
    std::ranges::reverse(children);
    if (std::ranges::any_of(children, [&](int child) { return findSurplus(child, step); })) return true;
    for (const int child : children)
        if (members > tree[at].least() && step.empty()) addAll(child, step);
    return !step.empty();
}

void Remains::addAll(int at, Step& step) const {
    for (int part = at; part < m_job->tree()[at].end; ++part)
        step.insert(step.end(), m_tasks[part].rbegin(), m_tasks[part].rend());
}

void Remains::drop(const std::function<bool(const Task*)>& isGone) {
    for (Step& tasks : m_tasks) {
        const auto gone = std::stable_partition(tasks.begin(), tasks.end(), std::not_fn(isGone));
        dropNext(Step(tasks.rbegin(), std::make_reverse_iterator(gone)));
    }
}

void Remains::dropNext(const Step& step) {
    for (const Task* task : step) {
        m_tasks[task->part].pop_back();
        --m_active[task->part];
        if (task->seat.status == Status::Running) m_running.add(task->seat.charge, -1);
    }
}

} // namespace stowage::controllers::kai
