#include "engine/controllers/provider/provider.hpp"

#include "engine/controllers/api_server/node_groups.hpp"
#include "engine/controllers/api_server/objects.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

/// Also gives the nodes that exist their pool's latest labels, taints and devices.
void registerNodes(World& world, NodeGroup& group, const std::vector<int>& ordinals) {
    std::vector<api::ObjectPtr> objects;
    for (const int ordinal : ordinals) std::ranges::move(group.factory->makeNode(ordinal), std::back_inserter(objects));
    applyObjects(world, objects);
    for (const int ordinal : ordinals)
        group.nodes[ordinal] = world.cluster.findNode(nodeNameOf(group.factory->pool().key.name, ordinal));
}

void shrinkTo(World& world, NodeGroup& group, int size) {
    while (group.targetSize() > size && !group.orders.empty()) group.orders.pop_back();
    while (group.targetSize() > size)
        deleteObject(world, world.cluster[group.nodes.extract(std::prev(group.nodes.end())).mapped()].object->key, true,
                     true);
}

/// In the order of their names, which fills each rack before the next.
std::vector<int> nextOrdinals(const World& world, const NodeGroup& group, int count) {
    Ordinals free(world, group);
    std::vector<int> ordinals;
    for (; count > 0; --count)
        ordinals.push_back(
            free.take(std::ranges::min(free.zones(), {}, [&free](std::size_t zone) { return free.peek(zone); })));
    return ordinals;
}

class Provider final : public Copyable<Provider> {
public:
    void observe(const World& world, const Change& change) override {
        m_booksAreStale |= change.type == Change::Type::NodesOrdered ||
                           (change.type == Change::Type::NodeChanged && world.cluster[change.node].removedAt);
        if (const auto pool = api::as<api::NodePool>(change.object)) m_changed.insert(pool->key.name);
    }

    bool act(World& world) override {
        if (!m_booksAreStale && m_changed.empty() && m_nextDelivery > world.now) return false;
        for (auto& [name, group] : world.nodeGroups)
            std::erase_if(group.nodes,
                          [&world](const auto& entry) { return world.cluster[entry.second].removedAt.has_value(); });
        while (const auto pool = takeFirst(m_changed)) follow(world, *pool);
        for (auto& [name, group] : world.nodeGroups) deliverDue(world, group);
        updateBooks(world);
        return true;
    }

    Time nextWake() const override { return m_nextDelivery; }

private:
    /// A new pool has its nodes at once. When its `replicas` change it waits for more, or loses its last.
    static void follow(World& world, Name name) {
        const auto spec =
            api::as<api::NodePool>(world.cluster.objects().find({Name("stowage"), Name("NodePool"), {}, name}, false));
        NodeGroup& group = world.nodeGroups[name];
        if (!spec) {
            shrinkTo(world, group, 0);
            world.nodeGroups.erase(name);
            return;
        }
        // The run checked every pool's machine before it began.
        const auto former = std::exchange(
            group.factory,
            std::make_shared<topology::NodeFactory>(*topology::NodeFactory::create(spec, world.cluster.catalogue())));
        for (const api::ObjectPtr& deviceClass : group.factory->deviceClasses())
            if (!world.cluster.objects().find<api::DeviceClass>(deviceClass->key.name))
                world.cluster.putObject(deviceClass);
        if (!former)
            return registerNodes(world, group, nextOrdinals(world, group, std::min(spec->replicas, stockOf(group))));

        const int size = former->pool().replicas == spec->replicas ? group.targetSize() : spec->replicas;
        shrinkTo(world, group, size);
        std::vector<int> kept;
        for (const auto& [ordinal, node] : group.nodes) kept.push_back(ordinal);
        registerNodes(world, group, kept);
        orderNodes(world, name, nextOrdinals(world, group, size - group.targetSize()), false);
    }

    static void deliverDue(World& world, NodeGroup& group) {
        std::vector<int> due;
        for (const NodeGroup::Order& order : group.orders)
            if (order.readyAt <= world.now) due.push_back(order.ordinal);
        std::erase_if(group.orders, [&world](const NodeGroup::Order& order) { return order.readyAt <= world.now; });
        if (!due.empty()) registerNodes(world, group, due);
    }

    void updateBooks(World& world) {
        m_booksAreStale = false;
        m_nextDelivery = kNever;
        world.costPerHour = 0;
        for (const auto& [name, group] : world.nodeGroups) {
            const api::NodePool& spec = group.factory->pool();
            const int onDemand = std::max(0, static_cast<int>(group.nodes.size()) - spec.reservation.nodes);
            world.costPerHour += spec.reservation.nodes * spec.reservation.pricePerHour + onDemand * spec.pricePerHour;
            for (const NodeGroup::Order& order : group.orders) m_nextDelivery = std::min(m_nextDelivery, order.readyAt);
        }
    }

    std::set<Name> m_changed;
    Time m_nextDelivery = kNever;
    bool m_booksAreStale = false;
};

} // namespace

std::unique_ptr<Controller> makeProvider() {
    return std::make_unique<Provider>();
}

} // namespace stowage::controllers
