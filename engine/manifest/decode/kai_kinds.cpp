#include "engine/manifest/decode/kai_kinds.hpp"

#include "engine/api/kai.hpp"
#include "engine/api/pod_requests.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"

#include <set>

#include <fmt/format.h>

namespace stowage::manifest {
namespace {

namespace kai = api::kai;

double decodeKaiBound(const Field& field) {
    if (!field.peek().text().starts_with('-')) return field.number();
    if (field.quantity().approximate() != -1) field.fail("must be at least 0, or -1 for no bound");
    return -1;
}

kai::Queue::Terms decodeKaiTerms(const Field& field) {
    field.allow("quota limit overQuotaWeight");
    return {decodeKaiBound(field["quota"]), decodeKaiBound(field["limit"]), field["overQuotaWeight"].number()};
}

kai::Placement decodeKaiPlacement(const Field& field) {
    field.allow("topology requiredTopologyLevel preferredTopologyLevel");
    return {field["topology"].name(), field["requiredTopologyLevel"].name(), field["preferredTopologyLevel"].name()};
}

std::vector<kai::SubGroup> decodeKaiTree(const Field& spec) {
    constexpr std::size_t kMostSubGroups = 10'000;
    std::set<Name> names;
    const std::vector<kai::SubGroup> subGroups = spec["subGroups"].list([&names](const Field& field) {
        field.allow("name parent minMember minSubGroup topologyConstraint");
        if (!names.insert(field["name"].required().name()).second) field["name"].fail("is used twice");
        return kai::SubGroup{field["name"].name(), field["parent"].name(),
                             field["minMember"].count(0, 0, kMostReplicas), field["minSubGroup"].optionalCount(),
                             decodeKaiPlacement(field["topologyConstraint"])};
    });
    if (subGroups.size() > kMostSubGroups) {
        spec["subGroups"].fail(fmt::format("has more than the limit of {}", kMostSubGroups));
        return {};
    }
    std::vector<kai::SubGroup> tree = arrangeTree({.minMember = spec["minMember"].count(1, 0, kMostReplicas),
                                                   .minSubGroup = spec["minSubGroup"].optionalCount(),
                                                   .placement = decodeKaiPlacement(spec["topologyConstraint"])},
                                                  subGroups);
    for (const kai::SubGroup& reached : tree) names.erase(reached.name);
    for (const Field& field : spec["subGroups"].items())
        if (names.contains(field["name"].name()))
            field["parent"].fail("names no subgroup, or one that leads back to this one");
    return tree;
}

std::optional<Duration> decodeStalenessGrace(const Field& field) {
    const std::optional<Duration> grace = kai::parseStalenessGrace(field.text());
    if (grace) field.keep(Use::Term);
    if (field && !grace) field.fail("expected a duration such as 60s, or a negative one for never");
    return grace;
}

std::int64_t recordedMoment(const Field& annotation) {
    annotation.fixKey();
    return parseTimestamp(annotation.text()) ? annotation.timestamp() : 0;
}

/// Prometheus has weeks too.
Duration decodeUsageWindow(const Field& field, Duration fallback) {
    const std::string_view text = field.text();
    const std::optional<std::int64_t> weeks =
        text.ends_with('w') ? parseInteger(text.substr(0, text.size() - 1)) : std::nullopt;
    constexpr std::int64_t kMostWeeks = 5000;
    if (weeks && *weeks > 0 && *weeks < kMostWeeks) {
        field.keep(Use::Term);
        return std::chrono::weeks(*weeks);
    }
    const Duration window = field.duration().value_or(fallback);
    if (window <= Duration{0}) field.fail("must be longer than 0s");
    return window;
}

kai::Shard::Usage decodeUsageDatabase(const Field& field) {
    const Field params = field.allow("clientType connectionString connectionStringEnvVar usageParams")["usageParams"];
    params.allow("halfLifePeriod windowSize windowType tumblingWindowStartTime cronString fetchInterval "
                 "stalenessPeriod waitTimeout extraParams");
    kai::Shard::Usage usage;
    usage.window = decodeUsageWindow(params["windowSize"], usage.window);
    const int type = params["windowType"].oneOf("sliding tumbling cron", 0);
    if (type == 2) params["windowType"].notModelled("the window starts anew after each windowSize");
    usage.tumbles = type > 0;
    usage.firstWindowAt = params["tumblingWindowStartTime"].timestamp();
    if (const auto halfLife = params["halfLifePeriod"].duration(); halfLife > Duration{0}) usage.halfLife = halfLife;
    usage.fetchInterval =
        std::max<Duration>(params["fetchInterval"].duration().value_or(usage.fetchInterval), std::chrono::seconds(1));
    return usage;
}

void readShardFlags(const Field& args, kai::Shard& shard) {
    constexpr std::string_view kHarmless = "v log-json qps burst leader-elect listen-address metrics-namespace "
                                           "enable-profiler profiler-port plugin-server-port "
                                           "num-of-status-recording-workers";
    for (const Field& flag : args.members()) {
        const std::string& name = flag.peek().key();
        if (isOneOf(name, kHarmless)) continue;
        flag.fixKey();
        if (name == "default-staleness-grace-period") {
            shard.stalenessGrace = decodeStalenessGrace(flag).value_or(shard.stalenessGrace);
        } else if (name == "update-pod-eviction-condition") {
            shard.marksVictims = flag.oneOf("false true", false);
        } else if (name == "max-consolidation-preemptees") {
            const std::int64_t most = parseInteger(flag.text()).value_or(-2);
            if (most < -1)
                flag.fail("expected a whole number, or -1 for any number");
            else
                flag.keep(Use::Term);
            shard.mostConsolidated = static_cast<int>(std::clamp<std::int64_t>(most, -1, kMostReplicas));
        } else {
            flag.notModelled("KAI runs with that flag at its default");
        }
    }
}

void readShardActions(const Field& actions, kai::Shard& shard) {
    using Action = kai::Shard::Action;
    shard.actions[static_cast<std::size_t>(Action::Consolidation)] = !shard.spreadsGpus && !shard.spreadsCpus;
    actions.allow(kai::Shard::kActions);
    std::size_t position = 0;
    for (const std::string_view name : split(kai::Shard::kActions, ' ')) {
        const Field action = actions[name].allow("enabled priority");
        bool& runs = shard.actions.at(position++);
        runs = action["enabled"].flag(runs);
        action["priority"].notModelled("the actions keep their usual order");
    }
}

void readShardPlugins(const Field& plugins, kai::Shard& shard) {
    for (const Field& plugin : plugins.members()) {
        plugin.fixKey();
        const Field multiplier = plugin["arguments"]["relcaimerSaturationMultiplier"];
        const bool isKnown = plugin.key() == "proportion" && multiplier && plugin.peek().children().size() == 1 &&
                             plugin.peek()["arguments"].children().size() == 1;
        if (isKnown)
            shard.saturationMultiplier = std::max(1.0, multiplier.quantity().approximate());
        else
            plugin.notModelled("KAI runs with its usual plugins");
    }
}

} // namespace

MadeObject decodeKaiQueue(const Field& root) {
    auto queue = std::make_shared<kai::Queue>();
    const Field spec =
        root["spec"].allow("displayName parentQueue resources priority preemptMinRuntime reclaimMinRuntime");
    queue->parent = spec["parentQueue"].name();
    queue->priority = spec["priority"].count(queue->priority, std::numeric_limits<int>::min());
    spec["resources"].allow("gpu cpu memory");
    for (std::size_t i = 0; i < queue->resources.size(); ++i)
        queue->resources.at(i) = decodeKaiTerms(spec["resources"][kai::kQueueResources.at(i)]);
    queue->preemptMinRuntime = spec["preemptMinRuntime"].duration();
    queue->reclaimMinRuntime = spec["reclaimMinRuntime"].duration();
    return queue;
}

MadeObject decodeKaiPodGroup(const Field& root) {
    auto group = std::make_shared<kai::PodGroup>();
    const Field spec = root["spec"].allow(
        "minMember minSubGroup queue priorityClassName preemptibility topologyConstraint subGroups markUnschedulable "
        "schedulingBackoff preemptionDelay stalenessGracePeriod parallelism completions backoffLimit");
    group->queue = spec["queue"].name();
    group->priorityClass = spec["priorityClassName"].name();
    if (const Field written = spec["preemptibility"]; !written.text().empty())
        group->preemptible = written.oneOf("non-preemptible preemptible", true);
    group->tree = decodeKaiTree(spec);
    group->marksUnschedulable = spec["markUnschedulable"].flag(true);
    if (spec["schedulingBackoff"].integer(-1) > 0)
        spec["schedulingBackoff"].notModelled("the group stays in its node pool");
    group->preemptionDelay = spec["preemptionDelay"].duration().value_or(Duration{0});
    group->stalenessGrace = decodeStalenessGrace(spec["stalenessGracePeriod"]);

    const Field annotations = root["metadata"]["annotations"];
    group->startedAt = recordedMoment(annotations["kai.scheduler/last-start-timestamp"]);
    group->staleSince = recordedMoment(annotations["kai.scheduler/stale-podgroup-timestamp"]);
    group->evictedAt = recordedMoment(annotations["kai.scheduler/last-eviction-timestamp"]);
    return group;
}

MadeObject decodeKaiTopology(const Field& root) {
    auto topology = std::make_shared<kai::Topology>();
    topology->levels = root["spec"].required().allow("levels")["levels"].required().list([](const Field& level) {
        level.allow("nodeLabel alias");
        return kai::Topology::Level{level["nodeLabel"].required().name(), level["alias"].name()};
    });
    return topology;
}

MadeObject decodeSchedulingShard(const Field& root) {
    auto shard = std::make_shared<kai::Shard>();
    const Field spec = root["spec"].allow("args placementStrategy partitionLabelValue queueDepthPerAction minRuntime "
                                          "kValue usageDBConfig scenarioSearchBudgets plugins actions goMemLimit "
                                          "goMemLimitRatio");
    shard->pool = spec["partitionLabelValue"].name();
    const Field strategy = spec["placementStrategy"].allow("gpu cpu");
    shard->spreadsGpus = strategy["gpu"].oneOf("binpack spread", false);
    shard->spreadsCpus = strategy["cpu"].oneOf("binpack spread", false);
    const Field minRuntime = spec["minRuntime"].allow("preemptMinRuntime reclaimMinRuntime");
    shard->preemptMinRuntime = minRuntime["preemptMinRuntime"].duration().value_or(Duration{0});
    shard->reclaimMinRuntime = minRuntime["reclaimMinRuntime"].duration().value_or(Duration{0});
    shard->kValue = std::max(0.0, spec["kValue"].number(1));
    shard->usage = spec["usageDBConfig"].optional(decodeUsageDatabase);
    spec["queueDepthPerAction"].notModelled("every job of a queue is tried");
    readShardFlags(spec["args"], *shard);
    readShardActions(spec["actions"], *shard);
    readShardPlugins(spec["plugins"], *shard);
    return shard;
}

void checkKaiFraction(const Field& metadata, const api::PodSpec& spec) {
    // What a cluster has stored, it has taken.
    if (!kai::isItsName(spec.schedulerName) || metadata["creationTimestamp"]) return;
    const Field annotations = metadata["annotations"];
    const Field share = annotations["gpu-fraction"], memory = annotations["gpu-memory"],
                devices = annotations["gpu-fraction-num-devices"];
    if (const double asked = Quantity::parse(share.text()).value_or(Quantity()).approximate();
        share && (asked <= 0 || asked > 1))
        share.fail("must be a number above 0 and at most 1, such as \"0.5\"");
    for (const Field& count : {memory, devices})
        if (count && parseInteger(count.text()).value_or(0) <= 0) count.fail("must be a whole number above 0");
    if (share && memory) memory.fail("cannot be given beside gpu-fraction");
    if (devices && !share && !memory) devices.fail("needs gpu-fraction or gpu-memory");
    if ((share || memory) && api::podLimits(spec).amountOf(Name("nvidia.com/gpu")).sign() > 0)
        (share ? share : memory).fail("cannot be given beside a limit of nvidia.com/gpu");
}

} // namespace stowage::manifest
