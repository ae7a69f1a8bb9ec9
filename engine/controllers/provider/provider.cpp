#include "engine/controllers/provider/provider.hpp"

#include "engine/controllers/api_server/objects.hpp"
#include "engine/topology/node_factory.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

Name nodeName(Name pool, int ordinal) {
    return Name(fmt::format("{}-{}", pool, ordinal));
}

class Provider final : public Copyable<Provider> {
public:
    void observe(const World& world, const Change& change) override {
        if (change.type == Change::Type::NodeChanged && world.cluster[change.node].removedAt) m_billIsStale = true;
        if (const auto pool = api::as<api::NodePool>(change.object)) m_changed.insert(pool->key.name);
    }

    bool act(World& world) override {
        if (const auto changed = takeFirst(m_changed))
            follow(world, *changed);
        else if (const auto due = m_deliveries.takeDue(world.now))
            deliver(world, *due, m_pools.at(*due).nodes, deliverable(m_pools.at(*due).factory.pool()));
        else if (m_billIsStale)
            bill(world);
        else
            return false;
        return true;
    }

    Time nextWake() const override { return m_deliveries.next(); }

private:
    struct Pool {
        topology::NodeFactory factory;
        int nodes = 0; ///< Ordinals below this have been delivered.
    };

    static int deliverable(const api::NodePool& pool) {
        return std::min(pool.replicas, pool.providerStock.value_or(pool.replicas));
    }

    /// A new pool has its nodes at once. One that grows waits for them, and one that shrinks loses its last.
    void follow(World& world, Name name) {
        const auto spec =
            api::as<api::NodePool>(world.cluster.objects().find({Name("stowage"), Name("NodePool"), {}, name}, false));
        const auto known = m_pools.find(name);
        const bool isNew = known == m_pools.end();
        const int had = isNew ? 0 : known->second.nodes, wanted = spec ? deliverable(*spec) : 0;
        for (int ordinal = had; ordinal-- > wanted;)
            deleteObject(world, {{}, Name("Node"), {}, nodeName(name, ordinal)}, true, true);
        m_pools.erase(name);
        m_billIsStale = true;
        m_deliveries.set(name, !isNew && wanted > had ? world.now + spec->provisionDelay : kNever);
        if (!spec) return;

        // The run checked every pool's machine before it began.
        const Pool& pool =
            m_pools.emplace(name, Pool{*topology::NodeFactory::create(spec, world.cluster.catalogue())}).first->second;
        for (const api::ObjectPtr& deviceClass : pool.factory.deviceClasses())
            if (!world.cluster.objects().find<api::DeviceClass>(deviceClass->key.name))
                world.cluster.putObject(deviceClass);
        deliver(world, name, 0, isNew ? wanted : std::min(had, wanted));
    }

    void deliver(World& world, Name name, int first, int end) {
        Pool& pool = m_pools.at(name);
        std::vector<api::ObjectPtr> objects;
        for (int ordinal = first; ordinal < end; ++ordinal)
            std::ranges::move(pool.factory.makeNode(ordinal), std::back_inserter(objects));
        applyObjects(world, objects);
        pool.nodes = end;
        m_billIsStale = true;
    }

    void bill(World& world) {
        m_billIsStale = false;
        world.costPerHour = 0;
        for (const auto& [name, pool] : m_pools) {
            const api::NodePool& spec = pool.factory.pool();
            int nodes = 0;
            for (int ordinal = 0; ordinal < pool.nodes; ++ordinal)
                nodes += world.cluster.findNode(nodeName(name, ordinal)) ? 1 : 0;
            world.costPerHour += spec.reservation.nodes * spec.reservation.pricePerHour +
                                 std::max(0, nodes - spec.reservation.nodes) * spec.pricePerHour;
        }
    }

    std::map<Name, Pool> m_pools;
    std::set<Name> m_changed;
    Timers<Name> m_deliveries;
    bool m_billIsStale = false;
};

} // namespace

std::unique_ptr<Controller> makeProvider() {
    return std::make_unique<Provider>();
}

} // namespace stowage::controllers
