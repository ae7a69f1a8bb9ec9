#include "app/cli/console.hpp"
#include "engine/files/tables.hpp"
#include "engine/manifest/traces/preview.hpp"

namespace stowage::cli {
namespace {

namespace traces = manifest::traces;

struct ImportFlags {
    std::string path;
    std::string encoding = files::kUtf8;
    std::vector<std::string> columns;
    std::vector<std::string> units;
    std::string amounts;
    std::string dates;
    std::string decimal;
    int gpusPerNode = traces::Mapping().gpusPerNode;
    bool wholeGpus = false;
    bool preview = false;
};

Result<traces::Mapping> mappingFrom(const ImportFlags& flags, const traces::Table& table) {
    traces::Mapping mapping = guessMapping(table);
    for (const std::string& assignment : flags.columns)
        if (const Result<void> done = assignColumn(mapping, table, assignment); !done)
            return failure("--map: " + done.error());
    for (const std::string& assignment : flags.units)
        if (const Result<void> done = assignUnit(mapping, assignment); !done) return failure("--unit: " + done.error());
    if (!flags.amounts.empty()) mapping.amountsArePerPod = flags.amounts == "per-pod";
    if (!flags.dates.empty())
        mapping.dates = flags.dates == "day-first" ? traces::DateOrder::DayFirst : traces::DateOrder::MonthFirst;
    if (!flags.decimal.empty()) mapping.decimalMark = flags.decimal == "comma" ? ',' : '.';
    mapping.gpusPerNode = flags.gpusPerNode;
    mapping.wholeGpus = flags.wholeGpus;
    return mapping;
}

int importJobs(const ImportFlags& flags) {
    const auto table = files::readTable(flags.path, flags.encoding);
    if (!table) return refuse(table.error());
    const Result<traces::Mapping> mapping = mappingFrom(flags, *table);
    if (!mapping) return refuse(mapping.error());
    const auto trace = readTrace(*table, *mapping);
    if (!trace) return refuse(trace.error());
    for (const Notice& note : trace->notes) complain(note);
    return print(flags.preview ? previewText(*table, *mapping, *trace) : toManifests(*trace));
}

} // namespace

Command importJobsCommand() {
    const auto flags = std::make_shared<ImportFlags>();
    return {
        "import",
        "Print the jobs of a CSV file or of Slurm's sacct as manifests",
        {{"-f,--filename", &flags->path, "FILE", "A table, gzipped or not, or - for standard input", true},
         {"--preview", &flags->preview, {}, "Print the mapping and the first jobs instead"},
         {"--encoding", &flags->encoding, "NAME",
          "Of a table with no byte-order mark, such as windows-1252; UTF-8 by default"},
         {"--map", &flags->columns, "ROLE=COLUMN",
          "Where the guess is wrong: gpus=Cards, tenant=3, or priority= for none"},
         {"--unit", &flags->units, "ROLE=UNIT", "Of a column's bare numbers: memory=Gi, duration=min, cpus=milli"},
         {"--amounts",
          &flags->amounts,
          "WHOSE",
          "Whose GPUs, CPUs and memory a row gives",
          false,
          {"per-job", "per-pod"}},
         {"--dates", &flags->dates, "ORDER", "How to read 01/02/2026", false, {"day-first", "month-first"}},
         {"--decimal", &flags->decimal, "MARK", "How to read 1,234", false, {"point", "comma"}},
         {"--gpus-per-node", &flags->gpusPerNode, "N", "Split larger jobs into pods; 8 by default", false, {}, 1, 1024},
         {"--whole-gpus", &flags->wholeGpus, {}, "Round a part of a GPU up"}},
        [flags] { return importJobs(*flags); }};
}

} // namespace stowage::cli
