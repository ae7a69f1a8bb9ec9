#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/analysis/review/node_pools.hpp"
#include "engine/analysis/review/reports.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/refresh.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"
#include "engine/simulation/simulation.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/ranges.h>

namespace stowage::cli {
namespace {

using namespace analysis::review;

struct ReviewFlags {
    InputFlags input;
    std::string output = "text";
    bool isWhole = false;
    std::string find, selector, tenant, state;
    std::vector<std::string> labels;
    std::string nodePools;
};

Result<Filter> filterFrom(const ReviewFlags& flags) {
    std::string terms = flags.find;
    // As for kubectl, a bare key asks for any value, and `!key` for none.
    for (const std::string_view term : split(flags.selector, ',')) {
        if (term.find_first_of(" ()") != std::string_view::npos)
            return failure(fmt::format("--selector: \"{}\" is not KEY, !KEY, KEY=VALUE or KEY!=VALUE", term));
        terms += term.find('=') != std::string_view::npos ? fmt::format(" {}", term)
                 : term.starts_with('!')                  ? fmt::format(" {}!=", term.substr(1))
                                                          : fmt::format(" {}=", term);
    }
    if (!flags.tenant.empty()) terms += " tenant:" + flags.tenant;
    if (!flags.state.empty()) terms += " state:" + flags.state;
    return Filter::parse(terms);
}

Result<void> pickLabels(manifest::Document& document, const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
        const std::vector<std::string_view> parts = split(setting, '=');
        const auto role = std::ranges::find(kRoleFields, parts.size() == 2 ? parts[0] : "");
        if (role == kRoleFields.end())
            return failure(fmt::format("\"{}\" is not ROLE=LABEL, with one of the roles {}", setting,
                                       fmt::join(kRoleFields, ", ")));
        auto picked =
            withPickedLabel(document, static_cast<LabelUse::Role>(role - kRoleFields.begin()), Name(parts[1]));
        if (!picked) return failure(picked.error().front().message);
        document = std::move(*picked);
    }
    return {};
}

int printNodePools(const simulation::Simulation& simulation, manifest::Document document, const Review& review,
                   PoolUse use) {
    std::string text;
    for (const manifest::ManifestPtr& manifest : document.manifests())
        if (manifest->key.kind == "SiteLabels") text += "---\n" + manifest->toYaml();
    for (const PoolFacts& pool : review.pools) {
        if (pool.isNodePool) continue;
        const Result<manifest::Value> made = nodePoolFor(simulation, document, pool, use);
        if (!made) return refuse(made.error());
        // The next one then gets another name.
        auto added = manifest::withObject(document, *made);
        if (!added) return refuse(added.error());
        document = std::move(*added);
        text += "---\n" + toYaml(*made);
    }
    return print(text);
}

int runReview(const ReviewFlags& flags) {
    const Result<Filter> filter = filterFrom(flags);
    if (!filter) return refuse(filter.error());
    auto input = readInput(flags.input);
    if (!input) return refuse(input.error());
    if (const Result<void> picked = pickLabels(input->document, flags.labels); !picked)
        return refuse("--label-for: " + picked.error());
    if (!input->options.until) input->options.until = manifest::openingTime(input->document);
    const auto runInput = simulation::makeRunInput(input->document, input->options);
    if (!runInput) return refuse(runInput.error());

    simulation::Simulation simulation(*runInput);
    simulation.runToEnd();
    const Review review = reviewOf(simulation, input->document, *filter);
    if (!flags.nodePools.empty())
        return printNodePools(simulation, input->document, review,
                              flags.nodePools == "replace" ? PoolUse::Replace : PoolUse::Extend);
    const std::vector<Match> matches = filter->isEmpty() ? std::vector<Match>() : findMatches(simulation, *filter);
    Notices notices = simulation.notices();
    for (const LabelUse& use : review.labels)
        if (use.isPicked && std::ranges::count(review.nodeLabels, use.key, &std::pair<Name, int>::first) == 0)
            notices.push_back({.message = fmt::format("no node has the label {}, which was picked", use.key)});
    // As `simulate` does, it leaves the run standing.
    std::exit(print(flags.output == "json" ? reviewJson(review, matches, notices)
                                           : reviewText(review, matches, notices, flags.isWhole)));
}

} // namespace

Command reviewCommand() {
    const auto flags = std::make_shared<ReviewFlags>();
    const std::vector<Flag> own{
        outputFlag(flags->output),
        {"--all", &flags->isWhole, {}, "List everything, not the first few of each list"},
        {"--find", &flags->find, "TEXT", "Only what has this in its name"},
        {"-l,--selector", &flags->selector, "LABELS", "Only what has these labels: a=b,c!=d,e"},
        {"-n,--namespace", &flags->tenant, "TENANT", "Only this tenant's work, and the nodes that run it"},
        {"--state", &flags->state, "STATE", "Only what is Pending, Running, Cordoned, Odd, ..."},
        {"--label-for", &flags->labels, "ROLE=LABEL",
         "Read block, rack, nvLinkDomain, pool or machineType from this label"},
        {"--node-pools",
         &flags->nodePools,
         "USE",
         "Print a NodePool for each pool, to extend it or to replace it",
         false,
         {"extend", "replace"}}};
    return {"review", "Group a snapshot's waiting work by cause, and find its odd nodes",
            flags->input.forRunning() + own, [flags] { return runReview(*flags); }};
}

} // namespace stowage::cli
