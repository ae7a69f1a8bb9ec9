#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/analysis/reports/assumptions.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/catalogue.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis::remedies {
namespace {

using namespace std::chrono_literals;

/// One entry for the timeline.
struct Mend {
    std::string what;
    Time at{0};
    Value argument;
};

/// The first so many of the mends.
Step mending(FixKind kind, const char* verb, const char* action, const char* noun, std::vector<Mend> mends, int guess) {
    const int most = static_cast<int>(mends.size());
    auto apply = [verb, action, noun, mends = std::move(mends)](Draft& draft, int amount) {
        constexpr int kMostNamed = 3;
        std::vector<std::string> names;
        for (const Mend& mend : std::span(mends).first(static_cast<std::size_t>(amount))) {
            draft.act(mend.at, action, mend.argument);
            if (std::ssize(names) < kMostNamed) names.push_back(mend.what);
        }
        if (amount <= kMostNamed) return fmt::format("{} {}", verb, fmt::join(names, " and "));
        return fmt::format("{} {} ({}, ...)", verb, countOf(amount, noun), fmt::join(names, ", "));
    };
    return {.kind = kind,
            .topic = fmt::format("{} {}", verb, action),
            .apply = std::move(apply),
            .amount = std::clamp(guess, 1, most),
            .most = most,
            .mendsFault = kind == FixKind::Repair};
}

class Repairs {
public:
    explicit Repairs(Situation& situation) : m_situation(situation), m_cluster(situation.cluster) {}

    void addNode(const cluster::Node& node, bool withCordon) {
        if (!m_seenNodes.insert(node.id).second) return;
        if (!node.failedAt && !illnessOf(m_cluster, node).empty()) {
            m_sick.push_back(&node);
            return;
        }
        if (node.failedAt || !node.ready)
            m_nodes.push_back({node.name.str(), after(node.failedAt), textValue(node.name)});
        if (node.cordoned && withCordon)
            m_cordons.push_back({node.name.str(), m_situation.actAt, textValue(node.name)});
    }

    void addDevice(const cluster::Node& node, cluster::DeviceId id) {
        const cluster::Device& device = m_cluster[id];
        // One that a sick server is blamed for goes with that server's repair.
        if (!device.failedAt || (!device.recordedFault.empty() && !node.symptoms.empty())) return;
        // A GPU is repaired with all its partitions.
        const bool isOwn = device.host == node.host;
        const topology::ServerLayout* layout = isOwn ? m_cluster[node.host].layout.get() : nullptr;
        const Name name = layout ? layout->parts[layout->units[device.unit].part].name : device.name;
        if (m_seenDevices.emplace(device.host, name).second)
            m_devices.push_back({device.isWrittenOff ? fmt::format("an unhealthy GPU of {}", node.name)
                                                     : fmt::format("{} of {}", name, node.name),
                                 after(device.failedAt),
                                 Value::map({{"node", textValue(node.name)}, {"device", textValue(name)}})});
    }

    /// Each kind of mend by itself, then all together.
    void propose(int guess) {
        Proposal all;
        if (!m_cordons.empty())
            all.push_back(mending(FixKind::Release, "uncordon", "uncordon", "server", m_cordons, guess));
        if (!m_devices.empty())
            all.push_back(mending(FixKind::Repair, "repair", "repairDevice", "device", m_devices, guess));
        if (!m_nodes.empty())
            all.push_back(mending(FixKind::Repair, "bring back", "repairNode", "server", m_nodes, guess));
        if (!m_sick.empty()) all.push_back(curing(guess));
        for (const Step& step : all) m_situation.propose(step);
        if (all.size() > 1) m_situation.propose(std::move(all));
    }

private:
    /// A server that reports a fault is never merely uncordoned.
    Step curing(int guess) const {
        struct Patient {
            api::ObjectKey key;
            std::vector<manifest::health::Symptom> symptoms;
            bool isCordoned = false;
        };
        std::vector<Patient> patients;
        for (const cluster::Node* node : m_sick)
            patients.push_back({node->object->key, node->symptoms, node->cordoned});
        auto apply = [patients, at = after({})](Draft& draft, int amount) {
            std::vector<std::string> names;
            bool uncordons = false;
            for (const Patient& patient : std::span(patients).first(static_cast<std::size_t>(amount))) {
                draft.act(at, "repairNode", textValue(patient.key.name));
                if (patient.isCordoned) draft.act(at, "uncordon", textValue(patient.key.name));
                uncordons |= patient.isCordoned;
                for (const manifest::health::Symptom& symptom : patient.symptoms)
                    if (symptom.source == manifest::health::Symptom::Source::Label)
                        draft.edit(patient.key, [key = symptom.key](Value& node) {
                            node.member("metadata")
                                .member("labels")
                                .set(key.view(), textValue(manifest::health::healthyValueOf(key)));
                        });
                names.push_back(patient.symptoms.empty()
                                    ? patient.key.name.str()
                                    : fmt::format("{} ({})", patient.key.name, patient.symptoms.front().key));
            }
            const std::vector<manifest::health::Symptom>& first = patients.front().symptoms;
            const bool isMaintained = !first.empty() && first.front().fault == manifest::health::Fault::Maintenance;
            return fmt::format("{} {}{}",
                               isMaintained ? "see out the maintenance of, or replace," : "repair or replace",
                               firstFew(names, 3), uncordons ? ", and only then uncordon" : "");
        };
        const int most = static_cast<int>(patients.size());
        return {.kind = FixKind::Repair,
                .topic = kCure,
                .apply = std::move(apply),
                .amount = std::clamp(guess, 1, most),
                .most = most,
                .mendsFault = true};
    }

    Time after(std::optional<Time> failure) const {
        return std::min(m_situation.deadline, std::max<Time>(m_situation.actAt, failure.value_or(Time{0}) + 1s));
    }

    Situation& m_situation;
    const cluster::Cluster& m_cluster;
    std::vector<Mend> m_nodes, m_cordons, m_devices;
    std::vector<const cluster::Node*> m_sick;
    std::set<cluster::NodeId> m_seenNodes;
    std::set<std::pair<cluster::HostId, Name>> m_seenDevices;
};

void unstick(Situation& situation) {
    const cluster::Cluster& cluster = situation.cluster;
    Repairs repairs(situation);
    std::vector<Mend> deletions;
    for (const cluster::PodId id : cluster.podsUnder(situation.root.id)) {
        const cluster::Pod& pod = cluster[id];
        if (!pod.ailment.empty() && situation.notes.empty())
            situation.notes.push_back(fmt::format("No placement mends {}. The Events and the log of {} say what does.",
                                                  pod.ailment, pod.name));
        // A new pod would only seem well, since containers do not run here.
        if (!pod.stuck || !pod.node || !pod.ailment.empty()) continue;
        const cluster::Node& node = cluster[pod.node];
        repairs.addNode(node, false);
        for (const cluster::DeviceId device : pod.pluginUnits) repairs.addDevice(node, device);
        for (const cluster::DeviceId device : pod.borrowedUnits) repairs.addDevice(node, device);
        for (const cluster::Holding& holding : pod.holdings)
            for (const cluster::AllocatedDevice& held : holding.allocation->devices)
                repairs.addDevice(node, held.device);
        Value reference = referenceTo(pod);
        if (node.failedAt) reference.set("force", Value::boolean(true));
        if (pod.owner) deletions.push_back({pod.name.str(), situation.actAt, std::move(reference)});
    }
    const int all = static_cast<int>(cluster.inventory().devices().size() + cluster.nodes().size());
    repairs.propose(all);
    if (!deletions.empty() && !situation.isAboutOnePod)
        situation.propose(
            mending(FixKind::Move, "have its controller replace", "delete", "stuck pod", std::move(deletions), all));
}

/// For a server that has GPUs and offers none.
void restoreGpus(Situation& situation, const cluster::Node& node) {
    const api::Machine* machine =
        situation.cluster.catalogue().findByInstanceType(node.labels().valueOf(api::names::kInstanceType));
    const std::int64_t gpus = machine
                                  ? machine->gpus.count
                                  : parseInteger(node.labels().valueOf(topology::vendor::kGpuCount).view()).value_or(0);
    const cluster::Amounts& requests = situation.shape().requests;
    const auto wanted = std::find_if(requests.begin(), requests.end(),
                                     [](const auto& request) { return topology::isGpuResource(request.first); });
    const std::string what =
        fmt::format("mend the device plugin, the driver or the container runtime of {}", node.name);
    if (gpus <= 0 || wanted == requests.end())
        return situation.notes.push_back(capitalized(what) +
                                         ". No rerun can show that, as the input does not say what it would offer.");
    Step step = plainStep(FixKind::Repair, fmt::format("{}, so that it offers its {}", what, countOf(gpus, "GPU")),
                          [key = node.object->key, resource = wanted->first, gpus](Draft& draft) {
                              draft.leaveToHand("On the servers");
                              draft.edit(key, [&](Value& object) {
                                  for (const char* list : {"capacity", "allocatable"})
                                      if (Value* amounts = object.member("status").find(list))
                                          amounts->set(resource.view(), textValue(std::to_string(gpus)));
                              });
                          });
    step.mendsFault = true;
    situation.propose(std::move(step));
}

/// A driver that has not published all of a pool's slices, or has left stale ones, keeps all its devices from use.
void completePool(Situation& situation, const cluster::Pool& pool) {
    std::vector<api::ObjectKey> keys;
    for (const auto& slice : pool.offering->slices) keys.push_back(slice->key);
    const auto count = std::ssize(keys);
    situation.propose(editing(FixKind::Repair,
                              fmt::format("have the driver {} publish its pool {} as complete, with the {} that it has",
                                          pool.driver, pool.name, countOf(count, "slice")),
                              std::move(keys), setting("spec.pool.resourceSliceCount", Value::number(count))));
}

void dropRepeatedDevices(Situation& situation, const cluster::Pool& pool) {
    std::vector<api::ObjectKey> keys;
    for (const auto& slice : pool.offering->slices) keys.push_back(slice->key);
    situation.propose(plainStep(
        FixKind::Repair, fmt::format("have the driver {} list each device of its pool {} once", pool.driver, pool.name),
        [keys](Draft& draft) {
            std::set<std::string> seen;
            const auto isRepeated = [&seen](const Value& device) { return !seen.insert(device["name"].text()).second; };
            for (const api::ObjectKey& key : keys)
                draft.edit(key, [&](Value& slice) { eraseItems(slice.member("spec"), "devices", isRepeated); });
        }));
}

} // namespace

void byRepair(Situation& situation) {
    if (isStuck(situation.why.waitingOn)) return unstick(situation);
    if (!situation.mayLackRoom()) return;
    const cluster::Cluster& cluster = situation.cluster;
    Repairs repairs(situation);
    const cluster::Pool* incomplete = nullptr;
    for (const Prospect& prospect : situation.servers) {
        const cluster::Node& node = cluster[prospect.node];
        if (const cluster::Rejection* mismatch = prospect.find(cluster::Cause::NodeAffinity);
            mismatch && !manifest::health::isHealthLabel(mismatch->subject))
            continue;
        repairs.addNode(node, true);
        // A dead device that is held may serve only its holder, so those come last.
        for (const cluster::DeviceId id : cluster[node.host].units)
            if (cluster[id].claims.empty() && !cluster[id].pluginHolder) repairs.addDevice(node, id);
        for (const cluster::PoolId pool : node.pools)
            if (!incomplete && !cluster[pool].offering->complete) incomplete = &cluster[pool];
    }
    for (const Prospect& prospect : situation.servers)
        for (const cluster::DeviceId id : cluster[cluster[prospect.node].host].units)
            if (!prospect.find(cluster::Cause::NodeAffinity)) repairs.addDevice(cluster[prospect.node], id);
    for (const cluster::PoolId pool : cluster.sharedPools()) {
        if (!incomplete && !cluster[pool].offering->complete) incomplete = &cluster[pool];
        for (const cluster::Offer& offer : cluster[pool].offering->offers) {
            if (!cluster[offer.device].failedAt) continue;
            const auto reaches = [&](const Prospect& each) {
                return offer.reach->includes(cluster[each.node].name, cluster[each.node].labels());
            };
            if (const auto near = std::ranges::find_if(situation.servers, reaches); near != situation.servers.end())
                repairs.addDevice(cluster[near->node], offer.device);
        }
    }
    repairs.propose(1);
    if (const cluster::Node* silent = silentServerFor(situation.waiter())) restoreGpus(situation, *silent);
    const auto* misfit = situation.why.as<cluster::NoNodeFits>();
    const cluster::Rejection closest = misfit ? misfit->closest.value_or(cluster::Rejection{cluster::Cause::NotNamed})
                                              : cluster::Rejection{cluster::Cause::NotNamed};
    // In 1.34 an invalid pool is an error.
    for (const cluster::Pool& pool : cluster.inventory().pools())
        if (pool.offering && !pool.offering->invalid.empty() &&
            (closest.cause == cluster::Cause::Error ||
             (closest.cause == cluster::Cause::InvalidPools && closest.subject == pool.offering->invalid))) {
            dropRepeatedDevices(situation, pool);
            break;
        }
    if (incomplete && !cluster[situation.pod].claims.empty()) completePool(situation, *incomplete);
}

} // namespace stowage::analysis::remedies
