#include "views/palette/cards.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/document/builtin_files.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

Card readTemplate(const manifest::BuiltinFile& file) {
    const std::vector<std::string_view> lines = split(file.text, '\n');
    const manifest::Value workload =
        manifest::readText(std::string(file.text), file.path).value().manifests().at(0)->tree();
    const manifest::Value& spec = workload["spec"];
    return {.title = qstr(lines.at(0).substr(2)),
            .detail = qstr(lines.at(1).substr(2)),
            .tip = "Drag it onto the cluster, a rack or a server, or press Enter",
            .pods = static_cast<int>(parseInteger(spec["replicas"].text() + spec["parallelism"].text()).value_or(1)),
            .source = {.text = qstr(file.text), .isTemplate = true}};
}

QString poolManifest(const api::Machine& machine) {
    using manifest::Value;
    constexpr int kUsualRack = 4;
    const int servers = std::max(kUsualRack, machine.gpus.peerLink.nodes);
    QString name = qstr(machine.key.name).remove("-server");
    if (name.startsWith("hgx-")) name.remove(0, 4);
    Value spec = Value::map({{"machine", Value::string(machine.key.name.view())},
                             {"replicas", Value::number(servers)},
                             {"nodesPerRack", Value::number(servers)}});
    if (const double price = machine.examplePrice.perHour; price > 0)
        spec.set("pricePerHour", Value(Value::Type::Number, fmt::format("{}", price)));
    return qstr(toYaml(Value::map({{"apiVersion", Value::string("stowage/v1")},
                                   {"kind", Value::string("NodePool")},
                                   {"metadata", Value::map({{"name", Value::string(name.toStdString() + "-pool")}})},
                                   {"spec", spec}})));
}

Card cardOf(const api::Machine& machine) {
    const api::Machine::Price& price = machine.examplePrice;
    const std::string contents =
        machine.gpus.count > 0
            ? fmt::format("{} × {} GiB", machine.gpus.count, std::lround(machine.gpus.memory.approximate() / (1 << 30)))
            : "No GPUs";
    QStringList tip{qstr(machine.description)};
    if (price.perHour > 0) tip += "Example price: " + dotted({price.source.view(), price.asOf.view()});
    tip += "Drag it onto the cluster to make a pool, or press Enter";
    tip.removeAll({});
    return {.title = qstr(machine.key.name),
            .detail = dotted({contents, price.perHour > 0 ? spokenRate(price.perHour) : ""}),
            .tip = tip.join('\n'),
            .source = {.text = poolManifest(machine), .isTemplate = true, .makesPool = true}};
}

} // namespace

const std::vector<Card>& workloadCards() {
    static const std::vector<Card> kTemplates = [] {
        std::vector<Card> all;
        for (const manifest::BuiltinFile& file : manifest::builtinFilesUnder("resources/workloads/"))
            all.push_back(readTemplate(file));
        return all;
    }();
    return kTemplates;
}

std::vector<Card> machineCards(const topology::Catalogue& catalogue) {
    std::vector<Card> cards;
    for (const auto& [name, machine] : catalogue.machines()) cards.push_back(cardOf(*machine));
    return cards;
}

} // namespace stowage::views
