#include "app/cli/console.hpp"
#include "engine/analysis/report.hpp"
#include "engine/analysis/tenants.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/stock_clusters.hpp"
#include "engine/simulation/simulation.hpp"

#include <cstdlib>

namespace stowage::cli {
namespace {

Result<simulation::Options> optionsFrom(const InputFlags& input, const RunFlags& run) {
    simulation::Options options;
    if (!input.kubernetesVersion.empty()) {
        const Result<int> minor = api::parseKubernetesVersion(input.kubernetesVersion);
        if (!minor) return failure("--kubernetes-version: " + minor.error());
        options.kubernetesMinor = *minor;
    }
    if (!run.until.empty()) {
        const Result<Duration> until = parseDuration(run.until);
        if (!until) return failure("--until: " + until.error());
        options.until = *until;
    }
    if (!run.seed.empty()) {
        const std::optional<std::int64_t> seed = parseInteger(run.seed);
        if (!seed) return failure(fmt::format("--seed: \"{}\" is not a whole number", run.seed));
        options.seed = static_cast<std::uint64_t>(*seed);
    }
    for (std::string setting : run.featureGates) {
        std::erase(setting, ' ');
        const std::vector<std::string_view> parts = split(setting, '=');
        if (parts.empty()) continue;
        if (parts.size() != 2 || !isOneOf(parts[1], "true false True False"))
            return failure(fmt::format("--feature-gates: \"{}\" is not NAME=true or NAME=false", setting));
        options.featureGates[std::string(parts[0])] = isOneOf(parts[1], "true True");
    }
    return options;
}

/// With no name it only says which would suit. The input's own objects win over the cluster's.
Result<void> addCluster(manifest::Document& document, const std::string& name) {
    if (name.empty()) {
        if (const std::string_view match = manifest::matchingCluster(document); !match.empty())
            document.addNotice(
                {.severity = Severity::Warning,
                 .message = fmt::format("the input has no nodes; --cluster {} adds some that suit it", match)});
        return {};
    }
    Result<manifest::Document> cluster = manifest::stockCluster(name);
    if (!cluster) return failure(cluster.error());
    cluster->put(document);
    document = std::move(*cluster);
    return {};
}

} // namespace

int simulate(const InputFlags& input, const RunFlags& run) {
    const Result<simulation::Options> options = optionsFrom(input, run);
    if (!options) return refuse(options.error());
    auto document = readInput(input);
    if (!document) return refuse(document.error());
    if (const Result<void> added = addCluster(*document, input.cluster); !added)
        return refuse("--cluster: " + added.error());
    const auto plan = simulation::makePlan(*document, *options);
    if (!plan) return refuse(plan.error());

    simulation::Simulation simulation(*plan);
    simulation.runToEnd();
    // Leaves the run standing: taking it apart, object by object, would be a tenth of the time that it took.
    if (run.output == "csv") std::exit(print(analysis::tenantsCsv(analysis::describeTenants(simulation))));
    std::exit(print(run.output == "json" ? analysis::jsonReport(simulation) : analysis::textReport(simulation)));
}

} // namespace stowage::cli
