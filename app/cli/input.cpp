#include "app/cli/input.hpp"

#include "app/cli/console.hpp"
#include "engine/api/release.hpp"
#include "engine/core/text.hpp"
#include "engine/files/documents.hpp"
#include "engine/manifest/document/stock_clusters.hpp"

namespace stowage::cli {
namespace {

Result<void> addGates(std::string list, simulation::Options& options) {
    std::erase(list, ' ');
    for (const std::string_view setting : split(list, ',')) {
        const std::vector<std::string_view> parts = split(setting, '=');
        if (parts.empty()) continue;
        if (parts.size() != 2 || !isOneOf(parts[1], "true false True False"))
            return failure(fmt::format("--feature-gates: \"{}\" is not NAME=true or NAME=false", setting));
        options.featureGates[std::string(parts[0])] = isOneOf(parts[1], "true True");
    }
    return {};
}

Result<simulation::Options> optionsFrom(const InputFlags& flags) {
    simulation::Options options;
    if (!flags.kubernetesVersion.empty()) {
        const Result<int> minor = api::parseKubernetesVersion(flags.kubernetesVersion);
        if (!minor) return failure("--kubernetes-version: " + minor.error());
        options.kubernetesMinor = *minor;
    }
    if (!flags.until.empty()) {
        const Result<Duration> until = parseDuration(flags.until);
        if (!until) return failure("--until: " + until.error());
        options.until = *until;
    }
    if (!flags.seed.empty()) {
        const std::optional<std::int64_t> seed = parseInteger(flags.seed);
        if (!seed) return failure(fmt::format("--seed: \"{}\" is not a whole number", flags.seed));
        options.seed = static_cast<std::uint64_t>(*seed);
    }
    for (const std::string& list : flags.featureGates)
        if (const Result<void> added = addGates(list, options); !added) return failure(added.error());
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

std::vector<Flag> InputFlags::forReading() {
    return {{"-f,--filename", &paths, "PATH",
             "A YAML or JSON file (gzipped or not), a folder, an archive, or - for standard input", true},
            {"--strict", &strict, {}, "Stop at a bad file inside a folder, instead of skipping it"},
            {"--kubernetes-version", &kubernetesVersion, "VERSION", "1.34 to 1.37"}};
}

std::vector<Flag> InputFlags::forRunning() {
    return forReading() +
           std::vector<Flag>{{"--cluster", &cluster, "NAME",
                              "Add nodes for manifests that have none: nvidia, example-driver or device-plugin"},
                             {"--until", &until, "DURATION", "Stop at this simulated time: 90s, 1h30m, 54d"},
                             {"--feature-gates", &featureGates, "GATES", "A=true,B=false"},
                             {"--seed", &seed, "N", "Breaks ties, and draws random failures"}};
}

Flag outputFlag(std::string& format) {
    return {"-o,--output", &format, "FORMAT", "text by default", false, {"text", "json"}};
}

manifest::Read<manifest::Document> readDocument(const InputFlags& flags) {
    auto document = files::readPaths(flags.paths, {flags.strict});
    for (const Notice& notice : document ? document->notices() : Notices())
        if (notice.severity == Severity::Error) complain(notice);
    return document;
}

manifest::Read<Input> readInput(const InputFlags& flags) {
    const Result<simulation::Options> options = optionsFrom(flags);
    if (!options) return manifest::fault(options.error());
    auto document = readDocument(flags);
    if (!document) return tl::unexpected(std::move(document.error()));
    if (const Result<void> added = addCluster(*document, flags.cluster); !added)
        return manifest::fault("--cluster: " + added.error());
    return Input{std::move(*document), *options};
}

} // namespace stowage::cli
