#include "engine/analysis/explain/situation.hpp"

#include "engine/analysis/questions/what_if.hpp"
#include "engine/api/kueue.hpp"
#include "engine/cluster/gpu_use.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/frame_builder.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

using cluster::PodId;

const Name kPodGroupLabel("kueue.x-k8s.io/pod-group-name");
constexpr int kMostWaiting = 64;
constexpr std::size_t kMostSurveyedShapes = 4;
constexpr std::size_t kMostKinds = 4;

template <typename T, typename... Any>
concept OneOf = (std::same_as<T, Any> || ...);

template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// A reason that is in neither list does not compile.
bool mayBeForRoom(const cluster::Reason& reason) {
    using namespace cluster;
    return std::visit(
        Overloaded{
            [](const QuotaShort& shortage) {
                return shortage.hasPreempted || !shortage.isOfAdmission || shortage.limit == QuotaShort::Limit::Share ||
                       shortage.limit == QuotaShort::Limit::Cluster;
            },
            [](const OneOf<Unstated, NoNodeFits, ResourceNotOffered, RuledOut, LargerThanAnyServer, NoDeviceMatches,
                           AwaitsVictims, KubeletRejects, Stuck, GangShort, TooFewDevices, Overtaken, PlacedByFirstPods,
                           GangLacksResources, HeldAtPermit, NoDomainFits, AwaitsReadyPods, AwaitsCapacity, Evicted,
                           HeldByController, Untried> auto&) { return true; },
            [](const OneOf<HeldByMember, TooFewMembers, NoFlavorSuits, QueueInactive, QueueRefuses, AdmissionGated,
                           MissingObject, BeingDeleted, UnboundVolume, ClaimFull, GateOff, UnstatedAmounts, InvalidSpec,
                           UnusableTopology, ClaimOfNoQueue, UnknownScheduler, SchedulingGated, Suspended> auto&) {
                return false;
            }},
        reason);
}

} // namespace

Step plainStep(FixKind kind, std::string description, std::function<void(Draft&)> change) {
    return {kind, description, [description, change = std::move(change)](Draft& draft, int) {
                change(draft);
                return description;
            }};
}

Step editing(FixKind kind, std::string description, std::vector<api::ObjectKey> keys, Rewrite rewrite) {
    return plainStep(kind, std::move(description),
                     [keys = std::move(keys), rewrite = std::move(rewrite)](Draft& draft) {
                         for (const api::ObjectKey& key : keys) draft.edit(key, rewrite);
                     });
}

Step creating(Value object, std::string_view detail) {
    std::string description =
        fmt::format("create the {} {}{}", object["kind"].text(), object["metadata"]["name"].text(), detail);
    return plainStep(FixKind::Create, std::move(description),
                     [object = std::move(object)](Draft& draft) { draft.add(object); });
}

Situation::Situation(const simulation::Simulation& simulation, const Written& written, const api::ObjectKey& key,
                     Time actionTime, Time lastTime)
    : run(simulation), input(written), actAt(actionTime), deadline(lastTime),
      assessment(*assessIfFixable(simulation.cluster(), key)), why(*assessment.why),
      root(simulation.cluster()[findRoot(simulation.cluster(), key)]), ns(root.object->key.ns),
      isAboutOnePod(key.kind == "Pod"), sandbox(simulation.world(), controllers::Sandbox::Sight::Truth),
      cluster(sandbox.cluster()) {
    addWriters(root.id);
    if (isStuck(why.waitingOn)) return;
    findPods();
    if (waiting.empty()) addFuturePods();
    if (!waiting.empty()) surveyNodes();
}

void Situation::addWriters(cluster::WorkloadId id) {
    const auto add = [this](const api::ObjectKey& key) {
        if (input.has(key) && std::ranges::count(writers, key) == 0) writers.push_back(key);
    };
    // A Deployment's ReplicaSets are left as they are, so that the rerun shows the rollout that an edit would start.
    const bool rolls = !isAboutOnePod && api::as<api::Deployment>(cluster[id].object);
    cluster.visitTree(id, [&](const cluster::Workload& part) {
        if (!rolls || part.id == id) add(part.object->key);
        for (const PodId member : part.pods)
            if (cluster[member].source && waitsForNode(cluster[member])) add(cluster[member].source->key);
        if (const api::Workload* workload = api::asWorkload(part.object); workload && workload->templateSource())
            add(*workload->templateSource());
    });
}

void Situation::findPods() {
    if (const auto* held = why.as<cluster::HeldByMember>()) {
        // What it lacks is what the gang lacks.
        waiting = {cluster.findPod(held->pod)};
        return addWriters(cluster[waiting[0]].root);
    }
    std::set<PodId> pods;
    if (assessment.waitingPod) pods.insert(assessment.waitingPod);
    if (!isAboutOnePod)
        for (const PodId id : cluster.podsUnder(root.id)) pods.insert(id);
    if (const cluster::GroupId group =
            assessment.waitingPod ? cluster[assessment.waitingPod].group : cluster::GroupId();
        group && (cluster[group].parent || quorumOf(cluster, cluster[group]) > 1))
        for (const PodId id : membersUnder(cluster, rootOf(cluster, group))) pods.insert(id);
    if (const Name* name = root.object->labels.find(kPodGroupLabel))
        for (const cluster::Pod& other : cluster.pods())
            if (other.ns == ns && other.labels.valueOf(kPodGroupLabel) == *name) pods.insert(other.id);
    std::erase_if(pods, [this](PodId id) { return !waitsForNode(cluster[id]); });

    std::set<cluster::WorkloadId> roots{root.id};
    for (const PodId id : pods) {
        if (roots.insert(cluster[id].root).second) addWriters(cluster[id].root);
        if (std::ssize(waiting) < kMostWaiting) waiting.push_back(id);
    }
    missing = std::max(1, static_cast<int>(pods.size()));
    podIsFuture = root.withheld != nullptr;
}

void Situation::addFuturePods() {
    api::PodSets sets;
    // A Deployment's own template is its newest, and its ReplicaSets would only repeat that or an older one.
    cluster.visitTree(root.id, [&sets](const cluster::Workload& part) {
        if (sets.empty()) sets = api::podSetsOf(part.object);
    });
    const api::Workload* workload = api::asWorkload(root.object);
    int wanted = 0;
    for (const api::PodSet& set : sets) {
        const int count = std::max(1, set.count * (workload ? workload->groups() : 1));
        wanted += count;
        for (int i = 0; i < count && (i == 0 || std::ssize(waiting) < kMostWaiting); ++i)
            waiting.push_back(sandbox.addFuturePod(ns, set.pod));
    }
    missing = std::max(1, isAboutOnePod ? 1 : std::max(wanted, assessment.wantedPods) - assessment.runningPods);
    podIsFuture = true;
}

void Situation::surveyNodes() {
    const std::vector<const cluster::Node*> nodes = simulation::serversOf(run.cluster());
    std::vector<const cluster::PodShape*> shapes;
    std::optional<std::tuple<bool, bool, bool>> hardest;
    for (const PodId id : waiting) {
        if (shapes.size() == kMostSurveyedShapes || std::ranges::count(shapes, cluster[id].shape.get()) > 0) continue;
        shapes.push_back(cluster[id].shape.get());
        BlockerSurvey survey(run.world(), sandbox.cluster(), id);
        const std::optional<placement::Refusal>& refused = survey.attempt().refusal();
        std::vector<Prospect> prospects;
        for (const cluster::Node* node : nodes)
            if (!refused) prospects.push_back(survey.prospectOf(node->id));
        sortByDistance(prospects);
        const std::tuple hardness(refused.has_value(), prospects.empty() || prospects.front().distance > 0,
                                  wantsGpus(cluster, cluster[id]));
        if (hardest && hardness <= *hardest) continue;
        hardest = hardness;
        pod = id;
        refusal = refused;
        servers = std::move(prospects);
    }
    if (refusal) return;

    std::vector<std::pair<Name, cluster::NodeId>> samples;
    for (const auto& [name, group] : run.world().nodeGroups) {
        const controllers::Ordinals ordinals(run.world(), group);
        for (const std::size_t zone : ordinals.zones())
            samples.emplace_back(name,
                                 sandbox.addTemplateNode(group, ordinals.peek(zone), *usualTerms(run.world(), group)));
    }
    BlockerSurvey survey(run.world(), sandbox.cluster(), pod);
    for (const auto& [name, node] : samples)
        if (Prospect prospect = survey.prospectOf(node);
            !poolNodes.contains(name) || prospect.distance < poolNodes[name].distance)
            poolNodes[name] = std::move(prospect);
}

std::vector<const Prospect*> Situation::nearestKinds() const {
    std::vector<const Prospect*> all, kinds;
    for (const Prospect& each : servers) all.push_back(&each);
    for (const auto& [name, each] : poolNodes) all.push_back(&each);
    std::ranges::stable_sort(all, {}, &Prospect::distance);
    const auto isAlike = [](const cluster::Rejection& a, const cluster::Rejection& b) {
        return a.cause == b.cause && a.subject == b.subject;
    };
    for (const Prospect* each : all) {
        const auto isSame = [&](const Prospect* other) {
            return std::ranges::equal(each->blockers, other->blockers, isAlike);
        };
        if (kinds.size() < kMostKinds && !each->blockers.empty() && std::ranges::none_of(kinds, isSame))
            kinds.push_back(each);
    }
    return kinds;
}

bool Situation::mayLackRoom() const {
    return pod && !refusal && (needsHardware || mayBeForRoom(why.cause)) &&
           std::ranges::all_of(cluster[pod].claims, [](cluster::ClaimId claim) { return static_cast<bool>(claim); });
}

Name Situation::missingName(std::string_view kind) const {
    const auto* object = why.as<cluster::MissingObject>();
    return object && object->wanted.kind == kind ? object->wanted.name : Name();
}

const cluster::InvalidSpec* Situation::invalid(cluster::InvalidSpec::Fault fault) const {
    const auto* spec = why.as<cluster::InvalidSpec>();
    return spec && spec->fault == fault ? spec : nullptr;
}

bool Situation::isRefused(cluster::QueueRefuses::Fault fault) const {
    const auto* refused = why.as<cluster::QueueRefuses>();
    return refused && refused->fault == fault;
}

Step Situation::onObjects(FixKind kind, std::string description, Rewrite rewrite) const {
    return editing(kind, std::move(description), writers, std::move(rewrite));
}

Step Situation::onPodSpecs(FixKind kind, std::string description, Rewrite rewrite) const {
    return onObjects(kind, std::move(description), [rewrite = std::move(rewrite)](Value& object) {
        for (Value* spec : podSpecsOf(object)) rewrite(*spec);
    });
}

void Situation::propose(Proposal proposal) {
    if (!proposal.empty()) proposals.push_back(std::move(proposal));
}

bool waitsForNode(const cluster::Pod& pod) {
    return pod.phase == api::Phase::Pending && !pod.terminating && !pod.node;
}

Name nearestName(Name name, const std::vector<Name>& candidates) {
    std::vector<std::string_view> words;
    for (const Name candidate : candidates)
        if (candidate != name) words.push_back(candidate.view());
    return Name(nearestWord(name.view(), words));
}

} // namespace stowage::analysis
