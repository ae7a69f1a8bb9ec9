#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/analysis/reports/text_table.hpp"
#include "engine/analysis/teaching/gate_table.hpp"
#include "engine/simulation/run_input.hpp"

namespace stowage::cli {
namespace {

int gates(const InputFlags& flags) {
    const auto runInput =
        readInput(flags).and_then([](const Input& input) { return makeRunInput(input.document, input.options); });
    if (!runInput) return refuse(runInput.error());
    std::vector<analysis::TextRow> rows{{"GATE", "STAGE", "DEFAULT", "THIS RUN", "GOVERNS"}};
    for (const analysis::GateRow& row : analysis::gateTable((*runInput)->release)) {
        const auto word = [&row](bool isOn) { return !row.isOffered ? "-" : isOn ? "on" : "off"; };
        rows.push_back({std::string(row.name), std::string(row.stage), word(row.isOnByDefault), word(row.isOn),
                        fmt::format("{}{}", row.governs, row.isLocked ? " (locked on)" : "")});
    }
    return print(
        fmt::format("Kubernetes 1.{}\n\n{}", (*runInput)->release.minor(), analysis::tabulate(std::move(rows))));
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
