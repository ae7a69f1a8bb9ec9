#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/analysis/figures/tenants.hpp"
#include "engine/analysis/reports/report.hpp"
#include "engine/core/left_out.hpp"
#include "engine/simulation/simulation.hpp"

#include <cstdlib>

namespace stowage::cli {
namespace {

struct SimulateFlags {
    InputFlags input;
    std::string output = "text";
};

int simulate(const SimulateFlags& flags) {
    const auto input = readInput(flags.input);
    if (!input) return refuse(input.error());
    const auto runInput = simulation::makeRunInput(input->document, input->options);
    if (!runInput) return refuse(runInput.error());

    simulation::Simulation simulation(*runInput);
    simulation.runToEnd();
    if (flags.output == "csv") warn(leftOutAmong(simulation.notices()));
    // Leaves the run standing: taking it apart, object by object, would be a tenth of the time that it took.
    if (flags.output == "csv") std::exit(print(analysis::tenantsCsv(analysis::describeTenants(simulation))));
    std::exit(print(flags.output == "json" ? analysis::jsonReport(simulation) : analysis::textReport(simulation)));
}

} // namespace

Command simulateCommand() {
    const auto flags = std::make_shared<SimulateFlags>();
    const std::vector<Flag> own{{"-o,--output",
                                 &flags->output,
                                 "FORMAT",
                                 "text by default; csv is each tenant's usage and cost",
                                 false,
                                 {"text", "json", "csv"}}};
    return {"simulate", "Run the input and print the result", flags->input.forRunning() + own,
            [flags] { return simulate(*flags); }};
}

} // namespace stowage::cli
