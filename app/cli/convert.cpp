#include "engine/manifest/convert/convert.hpp"

#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/api/release.hpp"

namespace stowage::cli {
namespace {

int convert(InputFlags input) {
    input.strict = true; // What was skipped would be missing from the output.
    const Result<int> minor =
        input.kubernetesVersion.empty() ? api::kNewestMinor : api::parseKubernetesVersion(input.kubernetesVersion);
    if (!minor) return refuse("--kubernetes-version: " + minor.error());
    const auto document = readDocument(input);
    if (!document) return refuse(document.error());
    const auto converted = manifest::convert(*document, *minor);
    if (!converted) return refuse(converted.error());
    for (const Notice& loss : converted->losses) complain(loss);
    return print(converted->document.toYaml());
}

} // namespace

Command convertCommand() {
    const auto flags = std::make_shared<InputFlags>();
    return {"convert", "Print the input as a Kubernetes version would take it", flags->forReading(),
            [flags] { return convert(*flags); }};
}

} // namespace stowage::cli
