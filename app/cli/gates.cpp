#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/analysis/teaching/gate_table.hpp"
#include "engine/analysis/text_table.hpp"
#include "engine/simulation/plan.hpp"

namespace stowage::cli {
namespace {

int gates(const InputFlags& flags) {
    const auto plan =
        readInput(flags).and_then([](const Input& input) { return makePlan(input.document, input.options); });
    if (!plan) return refuse(plan.error());
    std::vector<analysis::TextRow> rows{{"GATE", "STAGE", "DEFAULT", "THIS RUN", "GOVERNS"}};
    for (const analysis::GateRow& row : analysis::gateTable((*plan)->release)) {
        const auto word = [&row](bool isOn) { return !row.isOffered ? "-" : isOn ? "on" : "off"; };
        rows.push_back({std::string(row.name), std::string(row.stage), word(row.isOnByDefault), word(row.isOn),
                        std::string(row.governs)});
    }
    return print(fmt::format("Kubernetes 1.{}\n\n{}", (*plan)->release.minor(), analysis::tabulate(std::move(rows))));
}

} // namespace

Command gatesCommand() {
    const auto flags = std::make_shared<InputFlags>();
    std::vector<Flag> all = flags->forRunning();
    for (Flag& flag : all) flag.required = false;
    return {"gates", "List the feature gates: what is alpha, beta, and off by default", all,
            [flags] { return gates(*flags); }};
}

} // namespace stowage::cli
