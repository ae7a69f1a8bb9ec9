#include "engine/controllers/volcano/queue_admission.hpp"

namespace stowage::controllers::volcano {
namespace {

using Object = api::VolcanoQueue;

constexpr int kMostDepth = 5;
constexpr auto kStep = &std::pair<Name, double>::first;

/// With no lead it is told by its cause alone, as are the pods of a refused PodGroup.
cluster::ConditionPtr refuse(std::string message, cluster::Reason cause, std::string_view lead = "Volcano refuses it") {
    return cluster::share(
        {cluster::WaitingOn::Invalid, Name("Refused"), std::move(message), std::move(cause), kTitle, lead});
}

/// Nearest first, without the root. A circle ends once it is too deep.
std::vector<const Object*> ancestorsOf(const Queues& queues, const Object& object) {
    std::vector<const Object*> ancestors;
    for (const Queue* up = queues.find(object.parent);
         up && up->name != api::kRootQueue && std::ssize(ancestors) <= 2 * kMostDepth;
         up = queues.find(up->object->parent))
        ancestors.push_back(up->object.get());
    return ancestors;
}

std::vector<const Object*> childrenOf(const Queues& queues, Name parent, bool namespaced) {
    std::vector<const Object*> children;
    for (const Queue& queue : queues)
        if (queue.object && queue.object->parent == parent && queue.object->isNamespaced() == namespaced)
            children.push_back(queue.object.get());
    return children;
}

bool allows(const Object& queue, Name ns) {
    return std::ranges::any_of(queue.allowedNamespaces, [ns](Name allowed) { return allowed == ns || allowed == "*"; });
}

std::string capabilityFault(const Object& queue, const Object& ancestor) {
    for (const auto& [resource, amount] : queue.capability)
        if (const Quantity* most = ancestor.capability.find(resource); most && amount > *most)
            return fmt::format("queue {} capability[{}]={} exceeds its ancestor's capability={}", queue.key.name,
                               resource, amount.toString(), most->toString());
    return {};
}

/// A Queue that leaves a resource out has none of it to give, but under NamespaceQueues it has no limit.
std::string sumFault(const Object& parent, const std::vector<const Object*>& children, bool unsetIsUnlimited) {
    for (const auto& [word, field] : {std::pair("guarantee", &Object::guarantee), {"deserved", &Object::deserved}}) {
        api::ResourceList sum;
        for (const Object* child : children) sum.add(child->*field);
        for (const auto& [resource, amount] : sum)
            if (amount > (parent.*field).amountOf(resource) && (!unsetIsUnlimited || (parent.*field).find(resource)))
                return fmt::format(
                    "parent queue {0} validation failed: sum of children's {1} ({2} {3}) exceeds parent's "
                    "{1} limit ({2} {4})",
                    parent.key.name, word, resource, amount.toString(), (parent.*field).amountOf(resource).toString());
    }
    return {};
}

std::string refusalOfQueue(const Queues& queues, const Object& queue) {
    const Name name = queue.key.name;
    for (const Object* tenant : childrenOf(queues, name, true))
        if (!allows(queue, tenant->key.ns))
            return fmt::format("namespace \"{}\" cannot be taken out of allowedNamespaces while its NamespaceQueue "
                               "\"{}\" uses this Queue",
                               tenant->key.ns, tenant->key.name);
    for (const Queue& other : queues)
        if (other.object && other.name != name && !queue.hierarchy.empty() &&
            other.object->hierarchy.size() > queue.hierarchy.size() &&
            std::ranges::equal(queue.hierarchy, std::span(other.object->hierarchy).first(queue.hierarchy.size()), {},
                               kStep, kStep))
            return fmt::format("its volcano.sh/hierarchy is not allowed to be in the sub path of that of queue {}",
                               other.name);
    if (name == api::kRootQueue) return {};
    const std::vector<const Object*> children = childrenOf(queues, name, false);
    for (const Object* child : children)
        if (std::string fault = capabilityFault(*child, queue); !fault.empty()) return fault;
    if (std::string fault = sumFault(queue, children, false); !fault.empty() || queue.parent == api::kRootQueue)
        return fault;

    if (queue.parent == name) return fmt::format("queue {} cannot use itself as parent", name);
    const Queue* parent = queues.find(queue.parent);
    if (!parent)
        return fmt::format("failed to get parent queue of queue {}: queue.scheduling.volcano.sh \"{}\" not found", name,
                           queue.parent);
    std::vector<const Object*> siblings = childrenOf(queues, queue.parent, false);
    if (siblings.empty() && parent->allocated[kPods] > 0)
        return fmt::format("queue {} cannot be the parent queue of queue {} because it has allocated Pods: {}",
                           queue.parent, name, parent->allocated[kPods]);
    const std::vector<const Object*> ancestors = ancestorsOf(queues, queue);
    if (std::ssize(ancestors) >= kMostDepth || std::ranges::count(ancestors, name, &Object::identity) > 0)
        return fmt::format("queue {} exceeds the maximum allowed depth of {}", name, kMostDepth);
    for (const Object* ancestor : ancestors)
        if (std::string fault = capabilityFault(queue, *ancestor); !fault.empty()) return fault;
    std::erase_if(siblings, [name](const Object* sibling) { return sibling->key.name == name; });
    siblings.push_back(&queue);
    return sumFault(*parent->object, siblings, false);
}

std::string refusalOfNamespaceQueue(const cluster::Cluster& cluster, const Queues& queues, const Object& queue) {
    if (!cluster.release().has(api::Gate::NamespaceQueue)) return "NamespaceQueue feature is disabled";
    if (queue.parent == api::kRootQueue) return "cluster Queue \"root\" cannot be used as a NamespaceQueue parent";
    const Queue* parent = queues.find(queue.parent);
    if (!parent) return fmt::format("unable to find parent Queue \"{}\"", queue.parent);
    if (!parent->object->isNamespaced() && !allows(*parent->object, queue.key.ns))
        return fmt::format(R"(namespace "{}" is not allowed to use parent Queue "{}")", queue.key.ns, queue.parent);
    const std::vector<const Object*> ancestors = ancestorsOf(queues, queue);
    if (std::ranges::count(ancestors, queue.identity(), &Object::identity) > 0)
        return "its parent would make the hierarchy a cycle";
    if (std::ranges::count_if(ancestors, &Object::isNamespaced) >= kMostDepth)
        return fmt::format("queue {} exceeds the maximum allowed depth of {}", queue.identity(), kMostDepth);
    return {};
}

std::string whyNotReady(const Queues& queues, const Object& queue, int depth = 0) {
    const Queue* parent = queues.find(queue.parent);
    if (depth > kMostDepth) return "HierarchyCycle: its ancestors go round in a circle";
    if (!parent) return fmt::format("ParentNotFound: there is no queue {}", queue.parent);
    const Object& above = *parent->object;
    if (!above.isNamespaced() && !allows(above, queue.key.ns))
        return fmt::format("NamespaceNotAllowed: the Queue {} does not allow {}", queue.parent, queue.key.ns);
    if (!parent->isOpen() || (above.isNamespaced() && !whyNotReady(queues, above, depth + 1).empty()))
        return fmt::format("ParentNotReady: {} is not ready and open", queue.parent);
    std::string fault = sumFault(above, childrenOf(queues, queue.parent, true), true);
    for (const Object* ancestor : ancestorsOf(queues, queue))
        if (fault.empty()) fault = capabilityFault(queue, *ancestor);
    return fault.empty() ? fault : "ParentConstraintViolation: " + fault;
}

} // namespace

void admitQueues(World& world, Queues& queues, std::vector<std::shared_ptr<const Object>> applied) {
    std::unordered_map<Name, Name> parents;
    for (const auto& object : applied) parents[object->identity()] = object->parent;
    std::ranges::stable_sort(applied, {}, [&parents](const auto& object) {
        int depth = 0;
        for (auto up = parents.find(object->parent); up != parents.end() && depth <= 2 * kMostDepth; ++depth)
            up = parents.find(up->second);
        return depth;
    });
    for (const auto& object : applied) {
        const bool isStored = object->createdAt != 0 && world.now == Time{0};
        const std::string refusal = isStored                 ? ""
                                    : object->isNamespaced() ? refusalOfNamespaceQueue(world.cluster, queues, *object)
                                                             : refusalOfQueue(queues, *object);
        if (!refusal.empty()) {
            world.notice(object->notice(Severity::Warning, "Volcano's admission refuses it: " + refusal));
            queues[queues.named(object->identity())].refusal =
                fmt::format("{} was refused: {}", toString(object->key), refusal);
            continue;
        }
        Queue& queue = queues[queues.named(object->identity())];
        if (!queue.object) queue.createdAt = ageOf(*object, world.now);
        queue.object = object;
        queue.isDeclared = true;
    }
}

void deleteQueue(World& world, Queues& queues, const Object& deleted) {
    const Name name = deleted.identity();
    if (!queues.find(name)) return;
    Queue& queue = queues[queues.named(name)];
    const std::size_t children = childrenOf(queues, name, false).size() + childrenOf(queues, name, true).size();
    std::string refusal;
    if (name == api::kRootQueue || name == api::kDefaultQueue)
        refusal = fmt::format("`{}` queue can not be deleted", name);
    else if (children > 0)
        refusal = fmt::format("queue {} can not be deleted because it has {} child queues", name, children);
    else
        queue.object = nullptr;
    if (!refusal.empty()) world.notice(deleted.notice(Severity::Warning, "Volcano's admission refuses: " + refusal));
}

void reviewNamespaceQueues(World& world, Queues& queues) {
    for (Queue& queue : queues) {
        if (!queue.object || !queue.object->isNamespaced()) continue;
        queue.notReady = whyNotReady(queues, *queue.object);
        if (!queue.notReady.empty())
            world.notice(
                queue.object->notice(Severity::Warning, "it is not Ready, so its jobs wait: " + queue.notReady));
    }
}

cluster::ConditionPtr refusalOfJob(const Queues& queues, const api::VolcanoJob& job) {
    using cluster::QueueRefuses;
    const Name name = api::queueMeantBy(job.queue, job.key.ns);
    const std::size_t slash = name.view().find('/');
    if (slash == 0)
        return refuse(fmt::format("invalid job queue reference: \"{}\" is not NAME or namespace/NAME;", job.queue),
                      cluster::InvalidSpec{});
    const Queue* queue = queues.find(name);
    if (const Name own(name.view().substr(slash + 1)); !queue && slash != std::string_view::npos)
        return refuse(
            fmt::format("unable to find job NamespaceQueue: namespacequeue.scheduling.volcano.sh \"{}\" not found;",
                        own),
            cluster::MissingObject{
                api::keyOf(kApiGroup, "NamespaceQueue", job.key.ns, own), {}, queues.refusalOf(name)});
    if (!queue)
        return refuse(fmt::format("unable to find job queue: queue.scheduling.volcano.sh \"{}\" not found;", name),
                      cluster::MissingObject{api::keyOf(kApiGroup, "Queue", {}, name), {}, queues.refusalOf(name)});
    if (!queue->isOpen())
        return refuse(fmt::format("can only submit job to {0} with state `Open`, {0} `{1}` status is `{2}`;",
                                  queue->object->isNamespaced() ? "NamespaceQueue" : "queue", name,
                                  queue->object->closedAs),
                      QueueRefuses{QueueRefuses::Fault::Closed});
    if (name == api::kRootQueue)
        return refuse("can not submit job to root queue;", QueueRefuses{QueueRefuses::Fault::NotALeaf});
    if (const std::size_t children = childrenOf(queues, name, false).size(); children > 0)
        return refuse(fmt::format("can only submit job to leaf queue, queue `{}` has {} child queues;", name, children),
                      QueueRefuses{QueueRefuses::Fault::NotALeaf});
    return nullptr;
}

cluster::ConditionPtr refusalOfGroup(const Queues& queues, const api::VolcanoPodGroup& group) {
    const Name name = api::queueMeantBy(group.queue, group.key.ns);
    const Queue* queue = queues.find(name);
    if (!queue)
        return refuse(fmt::format("unable to find queue: queue.scheduling.volcano.sh \"{}\" not found", group.queue),
                      cluster::MissingObject{api::keyOf(kApiGroup, "Queue", {}, name), {}, queues.refusalOf(name)}, {});
    if (queue->isOpen()) return nullptr;
    return refuse(fmt::format("can only submit PodGroup to queue with state `Open`, queue `{}` status is `{}`.", name,
                              queue->object->closedAs),
                  cluster::QueueRefuses{cluster::QueueRefuses::Fault::Closed}, {});
}

} // namespace stowage::controllers::volcano
