#include "engine/api/demand.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/names.hpp"
#include "engine/api/volcano.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/manifest/decode/load.hpp"
#include "engine/manifest/decode/planning_kinds.hpp"

#include <algorithm>
#include <set>

namespace stowage::manifest {
namespace {

using namespace std::chrono_literals;

constexpr double kMostJobs = 200'000;
constexpr std::size_t kMostEntries = 100;
constexpr Duration kLongestPeriod = std::chrono::days(366);
constexpr std::string_view kPodFields = "name gpus resource cpu memory machines fitsPartition labels podSpec queue";

Value text(std::string_view content) {
    return Value::string(content);
}

Value objectOf(std::string_view apiVersion, std::string_view kind, std::string_view name, Value spec) {
    return Value::map({{"apiVersion", text(apiVersion)},
                       {"kind", text(kind)},
                       {"metadata", Value::map({{"name", text(name)}})},
                       {"spec", std::move(spec)}});
}

std::vector<api::Demand::Tenant> decodeTenants(const Field& field, std::vector<api::Demand::Tenant> fallback) {
    std::vector<api::Demand::Tenant> tenants;
    if (field.value().isList())
        for (const Name name : field.names()) tenants.push_back({name});
    else
        for (const Field& member : field.members()) tenants.push_back({Name(member.key()), member.number()});
    if (tenants.empty()) return fallback;
    if (std::ranges::none_of(tenants, [](const auto& tenant) { return tenant.weight > 0; }))
        field.fail("must give some tenant a weight above 0");
    if (std::ranges::any_of(tenants, [](const auto& tenant) { return tenant.name.empty(); }))
        field.fail("must not have a tenant with no name");
    return tenants;
}

/// What a class of jobs and a service have in common: a name, and what each pod asks for.
class Entry {
public:
    Entry(const Field& field, std::string_view demand, bool usePartitions)
        : m_field(field), m_name(fmt::format("{}-{}", demand, field["name"].required().text())),
          m_gpus(field["gpus"].count(1, 0, 1024)), m_profile(field["fitsPartition"].text()),
          m_asksForPartition(usePartitions && !m_profile.empty()) {
        if (!m_profile.empty() && m_gpus != 1) field["fitsPartition"].fail("is only for pods of one GPU");
        if (m_profile.find_first_of("\"\\\n") != std::string_view::npos)
            field["fitsPartition"].fail("must be a MIG profile, such as 1g.10gb");
        field["podSpec"].members();
        if (field["podSpec"]["containers"]) field["podSpec"]["containers"].fail("is made from gpus, cpu and memory");
        decodeLabels(field["labels"]);
    }

    const std::string& name() const { return m_name; }
    int gpus() const { return m_gpus; }
    bool isForVolcano() const {
        return m_field["podSpec"].value()["schedulerName"].text() == api::names::kVolcanoScheduler.view();
    }
    bool isForKai() const { return api::kai::isItsName(Name(m_field["podSpec"].value()["schedulerName"].text())); }
    /// Empty for none. With no tenant, the one that all of them have.
    std::string_view queueOf(Name tenant = {}) const {
        const Field queue = m_field["queue"];
        return !queue.value().isMap() ? queue.text() : tenant.empty() ? "" : queue[tenant.view()].text();
    }
    void warnOfStrayQueues(const std::vector<api::Demand::Tenant>& tenants) const {
        if (!m_field["queue"].value().isMap()) return;
        for (const Field& member : m_field["queue"].members())
            if (std::ranges::count(tenants, Name(member.key()), &api::Demand::Tenant::name) == 0)
                member.warn("is not one of its tenants");
    }
    bool couldUsePartition() const { return !m_profile.empty() && !m_asksForPartition; }

    Value podSpec() const {
        Value spec = m_field["podSpec"].value().isMap() ? m_field["podSpec"].value() : Value::map();
        Value resources = Value::map();
        for (const std::string_view resource : {"cpu", "memory"})
            if (const Field amount = m_field[resource])
                resources.member("requests").set(resource, text(amount.quantity().toString()));
        if (m_asksForPartition) {
            spec.member("resourceClaims")
                .append(Value::map({{"name", text("partition")}, {"resourceClaimTemplateName", text(m_name)}}));
            resources.member("claims").append(Value::map({{"name", text("partition")}}));
        } else if (m_gpus > 0) {
            resources.member("limits").set(m_field["resource"].text("nvidia.com/gpu"), Value::number(m_gpus));
        }
        spec.set(
            "containers",
            Value::list({Value::map({{"name", text("main")}, {"image", text("work")}, {"resources", resources}})}));
        keepToMachines(spec);
        return spec;
    }

    std::shared_ptr<const api::ResourceClaimTemplate> partition() const {
        if (!m_asksForPartition) return nullptr;
        const std::string test = fmt::format(R"(device.attributes["gpu.nvidia.com"].profile == "{}")", m_profile);
        const Value selector = Value::map({{"cel", Value::map({{"expression", text(test)}})}});
        const Value exactly =
            Value::map({{"deviceClassName", text("mig.nvidia.com")}, {"selectors", Value::list({selector})}});
        Value spec;
        spec.member("spec")
            .member("devices")
            .member("requests")
            .append(Value::map({{"name", text("gpu")}, {"exactly", exactly}}));
        return api::as<api::ResourceClaimTemplate>(
            decodeAssembled(objectOf("resource.k8s.io/v1", "ResourceClaimTemplate", m_name, spec), m_field));
    }

    api::ObjectPtr decode(Value workload, std::string_view queue) const {
        if (m_field["labels"].value().isMap()) workload.member("metadata").set("labels", m_field["labels"].value());
        if (!queue.empty()) joinQueue(workload, queue);
        return decodeAssembled(workload, m_field);
    }

private:
    /// Each scheduler looks for it in a place of its own. Under any other, it is Kueue's.
    void joinQueue(Value& workload, std::string_view queue) const {
        if (isForVolcano())
            workload.member("spec")
                .member("template")
                .member("metadata")
                .member("annotations")
                .set(api::kVolcanoQueueAnnotation.view(), text(queue));
        else
            workload.member("metadata")
                .member("labels")
                .set(isForKai() ? api::kai::kQueueLabel.view() : api::kueue::kQueueLabel.view(), text(queue));
    }

    void keepToMachines(Value& spec) const {
        Value machines = Value::list();
        for (const Name machine : m_field["machines"].names()) machines.append(text(machine.view()));
        if (machines.children().empty()) return;
        if (spec["affinity"].find("nodeAffinity")) m_field["machines"].fail("cannot go with podSpec's nodeAffinity");
        const Value among = Value::map(
            {{"key", text(api::names::kInstanceType.view())}, {"operator", text("In")}, {"values", machines}});
        spec.member("affinity")
            .member("nodeAffinity")
            .member("requiredDuringSchedulingIgnoredDuringExecution")
            .set("nodeSelectorTerms", Value::list({Value::map({{"matchExpressions", Value::list({among})}})}));
    }

    Field m_field;
    std::string m_name;
    int m_gpus;
    std::string_view m_profile;
    bool m_asksForPartition;
};

/// Its pods are a gang, and work in lockstep. No number of setbacks makes it give up.
Value jobOf(const Entry& entry, int pods, std::string_view checkpointInterval) {
    Value pod = Value::map({{"spec", entry.podSpec()}}), annotations = Value::map();
    pod.member("spec").set("restartPolicy", text("Never"));
    Value spec = Value::map({{"backoffLimit", Value::number(std::numeric_limits<int>::max())}});
    if (!checkpointInterval.empty()) annotations.set("stowage/checkpoint-interval", text(checkpointInterval));
    if (pods > 1) {
        spec.set("parallelism", Value::number(pods));
        spec.set("completions", Value::number(pods));
        spec.set("completionMode", text("Indexed"));
        annotations.set("stowage/lockstep", text("true"));
        if (entry.isForVolcano()) annotations.set("scheduling.volcano.sh/group-min-member", text(std::to_string(pods)));
        if (entry.isForKai()) annotations.set(api::kai::kMinMemberAnnotation.view(), text(std::to_string(pods)));
    }
    spec.set("template", std::move(pod));
    Value job = objectOf("batch/v1", "Job", entry.name(), std::move(spec));
    job.member("metadata").set("annotations", std::move(annotations));
    return job;
}

/// A Job's own `scheduling` would do, but its gate gives every other Job a group too.
Value gangOf(const Entry& entry, int pods) {
    Value spec;
    spec.member("schedulingPolicy").member("gang").set("minCount", Value::number(pods));
    if (const Value priority = entry.podSpec()["priorityClassName"]; !priority.isNull())
        spec.set("priorityClassName", priority);
    return objectOf("scheduling.k8s.io/v1beta1", "PodGroup", entry.name(), std::move(spec));
}

api::Demand::JobClass decodeJobClass(const Field& field, const Entry& entry,
                                     const std::vector<api::Demand::Tenant>& tenants) {
    field.allow(fmt::format("{} perDay pods medianDuration p95Duration longestDuration checkpointInterval tenants",
                            kPodFields));
    const int pods = field["pods"].count(1, 1, kMostReplicas);
    api::Demand::JobClass kind{Name(entry.name()), field["perDay"].required().number(), entry.gpus() * pods};
    kind.medianDuration = field["medianDuration"].required().duration().value_or(1h);
    kind.p95Duration = field["p95Duration"].duration().value_or(kind.medianDuration);
    kind.longestDuration = field["longestDuration"].duration().value_or(kNever);
    if (kind.medianDuration < 1s) field["medianDuration"].fail("must be at least 1s");
    if (kind.p95Duration < kind.medianDuration) field["p95Duration"].fail("must not be below medianDuration");
    if (kind.longestDuration < kind.medianDuration) field["longestDuration"].fail("must not be below medianDuration");
    kind.tenants = decodeTenants(field["tenants"], tenants);
    kind.machines = field["machines"].names();
    const std::optional<Duration> interval = field["checkpointInterval"].duration();
    const Value job = jobOf(entry, pods, interval ? formatDuration(*interval) : "");
    kind.job = api::as<api::Job>(entry.decode(job, entry.queueOf()));
    entry.warnOfStrayQueues(kind.tenants);
    for (api::Demand::Tenant& tenant : kind.tenants)
        if (const std::string_view queue = entry.queueOf(tenant.name); queue != entry.queueOf())
            tenant.job = api::as<api::Job>(entry.decode(job, queue));
    if (pods > 1 && !entry.isForVolcano() && !entry.isForKai())
        kind.gang = api::as<api::PodGroup>(decodeAssembled(gangOf(entry, pods), field));
    kind.partition = entry.partition();
    return kind;
}

api::Demand::Service decodeInference(const Field& field, const Entry& entry, double growth) {
    field.allow(fmt::format("{} tenant lowReplicas peakReplicas peakHour", kPodFields));
    api::Demand::Service service{field["tenant"].name("default"), entry.gpus()};
    service.peakReplicas = field["peakReplicas"].required().count(0, 0, kMostReplicas);
    service.lowReplicas = field["lowReplicas"].count(service.peakReplicas, 0, kMostReplicas);
    if (field["peakReplicas"] && service.lowReplicas > service.peakReplicas)
        field["lowReplicas"].fail("must not be above peakReplicas");
    if (service.peakReplicas * growth > kMostReplicas)
        field["peakReplicas"].fail(fmt::format("with growth, it comes to more than {} replicas", kMostReplicas));
    service.peakHour = decodePeakHour(field["peakHour"]);
    service.machines = field["machines"].names();
    const Value labels = Value::map({{"app", text(entry.name())}});
    const Value pod = Value::map({{"metadata", Value::map({{"labels", labels}})}, {"spec", entry.podSpec()}});
    const Value spec = Value::map({{"selector", Value::map({{"matchLabels", labels}})}, {"template", pod}});
    entry.warnOfStrayQueues({{service.tenant}});
    service.deployment = api::as<api::Deployment>(
        entry.decode(objectOf("apps/v1", "Deployment", entry.name(), spec), entry.queueOf(service.tenant)));
    service.partition = entry.partition();
    return service;
}

} // namespace

api::ObjectPtr decodeAssembled(const Value& object, const Field& source) {
    const Decoded decoded = decodeObject(object, source.findings().file);
    for (const Notice& fault : decoded.faults) source.fail(fmt::format("its {}: {}", decoded.key.kind, fault.message));
    for (const Notice& notice : decoded.notices)
        source.warn(fmt::format("its {}: {}", decoded.key.kind, notice.message));
    return decoded.object;
}

MadeObject decodeDemand(const Field& root) {
    auto demand = std::make_shared<api::Demand>();
    const Field spec =
        root["spec"].required().allow("period growth tenants arrivals usePartitions jobs services loads");
    demand->period = spec["period"].duration().value_or(demand->period);
    if (demand->period < 1min || demand->period > kLongestPeriod) spec["period"].fail("must be from 1m to 366d");
    demand->growth = spec["growth"].number(1);
    const Field arrivals = spec["arrivals"].allow("peakHour night weekend");
    demand->arrivals = {decodePeakHour(arrivals["peakHour"]), arrivals["night"].number(1),
                        arrivals["weekend"].number(1)};
    for (const std::string_view rate : {"night", "weekend"})
        if (arrivals[rate].value().type() == Value::Type::Number && arrivals[rate].number() > 1)
            arrivals[rate].fail("is a part of the peak rate, from 0 to 1");
    const auto tenants = decodeTenants(spec["tenants"], {{api::names::kDefaultNamespace}});
    const bool usePartitions = spec["usePartitions"].flag();

    std::set<std::string> names;
    double jobs = 0;
    for (const std::string_view list : {"jobs", "services"}) {
        const std::vector<Field> fields = spec[list].items();
        if (fields.size() > kMostEntries) {
            spec[list].fail(fmt::format("must have at most {} entries", kMostEntries));
            continue;
        }
        for (const Field& field : fields) {
            const Entry entry(field, root["metadata"]["name"].value().text(), usePartitions);
            if (!names.insert(entry.name()).second) field["name"].fail("is the name of another entry");
            if (entry.couldUsePartition())
                demand->possiblePartitions.push_back({field["fitsPartition"].name(), field["machines"].names()});
            if (list == "services")
                demand->services.push_back(decodeInference(field, entry, demand->growth));
            else
                jobs += demand->countOf(demand->jobs.emplace_back(decodeJobClass(field, entry, tenants)));
        }
    }
    demand->loads = decodeLoads(spec["loads"], *demand);
    if (!(jobs <= kMostJobs))
        spec["jobs"].fail(fmt::format("they come to {:g} jobs in the period, and the most is {:g}", jobs, kMostJobs));
    return demand;
}

} // namespace stowage::manifest
