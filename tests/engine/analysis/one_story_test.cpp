#include "engine/analysis/explain/headroom.hpp"
#include "engine/analysis/questions/waiting.hpp"
#include "engine/analysis/review/review.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/frame_builder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace stowage::analysis {
namespace {

/// From its `# args:` lines.
simulation::Options optionsOfCase(const std::string& text) {
    simulation::Options options;
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> words = split(line.starts_with("# args:") ? line.substr(7) : "", ' ');
        for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
            const std::string_view value = words[i + 1];
            if (words[i] == "--until") options.until = parseDuration(value).value();
            if (words[i] == "--kubernetes-version") options.kubernetesMinor = parseInteger(value.substr(2, 2)).value();
            for (const std::string_view gate : split(words[i] == "--feature-gates" ? value : "", ','))
                options.featureGates[std::string(gate.substr(0, gate.find('=')))] = gate.ends_with("true");
        }
    }
    return options;
}

std::vector<std::string> causesInReview(const review::Review& review, const api::ObjectKey& key) {
    std::vector<std::string> found;
    for (const review::Cause& cause : review.causes)
        for (const review::WaitingWork& work : cause.work)
            if (work.messages.workload == key) found.push_back(work.why.text());
    return found;
}

/// Gives how many workloads wait.
int checkOneStory(const manifest::Document& document, const simulation::Simulation& run) {
    const auto frame = simulation::buildFrame(run, nullptr);
    const review::Review review = review::reviewOf(run, document);
    const std::pair counts(frame->summary.gpusFree, frame->summary.gpusFailed);
    CHECK(std::pair(review.totals.gpusFree, review.totals.gpusFailed) == counts);

    const std::vector<WaitingLine> lines = listWaiting(run);
    std::size_t line = 0;
    for (const simulation::WorkloadView& workload : frame->workloads) {
        if (workload.state != cluster::WorkloadState::Waiting) continue;
        const std::string listed = workload.why->plainly();
        CAPTURE(toString(workload.key), listed);
        CHECK(lines.at(line++).why->plainly() == listed);
        CHECK(std::ranges::count(causesInReview(review, workload.key), listed) == 1);
        const std::string summary = explainWaiting(run, workload.key).value().summary;
        CHECK(summary.substr(0, listed.size()) == listed);

        const Headroom headroom = measureHeadroom(run, workload.key);
        CHECK(std::pair(headroom.freeGpus, headroom.failedGpus) == counts);
        int shared = 0;
        for (const Headroom::Share& share : headroom.shares) shared += share.gpus;
        CHECK(shared == counts.first);
        if (summary.find("free in the cluster as a whole") != std::string::npos)
            CHECK_THAT(summary, test::mentions(". " + countOf(counts.first, "GPU")));
        if (counts.first > 0) CHECK_THAT(summary, !test::mentions("No whole GPU is free"));
    }
    return static_cast<int>(line);
}

} // namespace

TEST_CASE("The list, Explain and Review tell one story in every acceptance case", "[cases]") {
    int waiting = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(STOWAGE_SOURCE_DIR "/tests/acceptance/cases")) {
        if (entry.path().extension() != ".yaml") continue;
        const std::string text = (std::ostringstream() << std::ifstream(entry.path()).rdbuf()).str();
        if (text.find("# refuse:") != std::string::npos) continue;
        CAPTURE(entry.path());
        const manifest::Document document = test::documentOf(text);
        simulation::Simulation run(test::orThrow(simulation::makeRunInput(document, optionsOfCase(text))));
        run.runToEnd();
        waiting += checkOneStory(document, run);
    }
    CHECK(waiting > 200);
}

} // namespace stowage::analysis
