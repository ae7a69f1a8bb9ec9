// How the cost of a whole stowctl process grows with its input. It is a program of its own, and a small one, since a
// child's peak of memory starts from its parent's.

#include "tests/support/shapes.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace stowage::test;

struct Cost {
    double seconds = 0; ///< Of CPU.
    double mebibytes = 0;
};

Cost costOfOneRun(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    rusage usage{};
    if (status != 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
        throw std::runtime_error(words[0] + " failed");
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss) / 1024};
}

/// The median of five.
Cost costOf(const std::string& stowctl, std::string_view command, const std::string& yaml) {
    const auto file = std::filesystem::temp_directory_path() / fmt::format("stowage-growth-{}.yaml", getpid());
    std::ofstream(file) << yaml;
    std::vector<std::string> words{stowctl, std::string(command), "-f", file.string(), "-o", "json"};
    if (command == "plan") words.emplace_back("--threads=1");
    std::vector<Cost> costs(5);
    std::ranges::generate(costs, [&words] { return costOfOneRun(words); });
    std::filesystem::remove(file);
    std::ranges::sort(costs, {}, &Cost::seconds);
    return costs[costs.size() / 2];
}

void printRow(std::string_view title, Cost baseline, Cost cost) {
    fmt::print("  {:<24}{:7.3f} s {:7.3f} s {:5.1f} times {:6.0f} MiB {:5.0f} MiB {:5.1f} times\n", title,
               baseline.seconds, cost.seconds, cost.seconds / baseline.seconds, baseline.mebibytes, cost.mebibytes,
               cost.mebibytes / baseline.mebibytes);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: growth_bench STOWCTL");
    const std::string stowctl = argv[1];
    fmt::print("Each shape, and the same at ten times the size: CPU time, then the peak of memory\n");
    for (const Shape& shape : allShapes())
        printRow(shape.name, costOf(stowctl, shape.command, shape.yaml(shape.measuredSize, 1)),
                 costOf(stowctl, shape.command, shape.yaml(10 * shape.measuredSize, 1)));
    fmt::print("90 days on a fixed pool, and the same under an autoscaler\n");
    const Cost fixed = costOf(stowctl, "simulate", daysOfDemand(90, "None", 1));
    for (const std::string_view model : {"ClusterAutoscaler", "Karpenter"})
        printRow(model, fixed, costOf(stowctl, "simulate", daysOfDemand(90, model, 1)));
} catch (const std::exception& fault) {
    fmt::print(stderr, "{}\n", fault.what());
    return 2;
}
