#include "engine/analysis/schedulers/reports.hpp"

#include "engine/analysis/compare/reports.hpp"
#include "engine/analysis/reports/json_fields.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/spoken.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis::schedulers {
namespace {

constexpr std::size_t kFewTenants = 8, kFewNotices = 5, kLineWidth = 116;

TextRow headingOf(std::string first, const Report& report) {
    TextRow row{std::move(first)};
    for (const Side& side : report.sides) {
        std::string& title = row.emplace_back(side.title);
        std::ranges::transform(title, title.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; });
    }
    return row;
}

TextRow rowOf(std::string label, const Figure& figure) {
    TextRow row{std::move(label)};
    for (std::size_t side = 0; side < figure.values.size(); ++side)
        row.push_back(compare::spelled(figure.values[side], figure.unit) + (figure.isBest[side] ? " *" : ""));
    return row;
}

std::string figureTable(const Report& report) {
    std::vector<TextRow> rows{headingOf("FIGURE", report)};
    for (const Section& topic : report.topics)
        for (const Figure& each : topic.figures)
            rows.push_back(
                rowOf(fmt::format("{:12}{}", &each == topic.figures.data() ? topic.name : "", each.label), each));
    return tabulate(std::move(rows));
}

std::string shareTable(const Report& report, bool isWhole) {
    std::vector<TextRow> rows{{"TENANT", "FROM", "GUARANTEE", "DESERVED", "LIMIT", "WEIGHT"}};
    const auto addBelow = [&](const auto& self, int parent, const std::string& indent) -> void {
        for (int index = parent + 1; index < std::ssize(report.tenants); ++index) {
            const Tenant& tenant = report.tenants[index];
            if (tenant.parent != parent) continue;
            rows.push_back({indent + tenant.name.str(), tenant.source.kind.str(), spokenNumber(tenant.guarantee),
                            spokenNumber(tenant.deserved) + (tenant.statesDeserved ? "" : " (assumed)"),
                            tenant.limit ? spokenNumber(*tenant.limit) : "-", spokenNumber(tenant.weight)});
            if (!tenant.isLeaf) self(self, index, indent + "  ");
        }
    };
    addBelow(addBelow, -1, "");
    return compare::shortened(std::move(rows), isWhole);
}

std::string tenantFigureTable(const Report& report, bool isWhole) {
    const std::size_t shown = isWhole ? report.byTenant.size() : std::min(report.byTenant.size(), kFewTenants);
    std::size_t width = 0;
    for (const auto& [index, tenant] : std::span(report.byTenant).first(shown))
        width = std::max(width, tenant.name.size());
    std::vector<TextRow> rows{headingOf("TENANT", report)};
    for (const auto& [index, tenant] : std::span(report.byTenant).first(shown)) {
        std::string name = tenant.name;
        for (const Figure& each : tenant.figures)
            if (isWhole || isHeadlineOfTenant(each))
                rows.push_back(rowOf(
                    fmt::format("{:{}}{}", std::exchange(name, ""), std::max<std::size_t>(12, width + 2), each.label),
                    each));
    }
    std::string text = tabulate(std::move(rows));
    if (const std::size_t left = report.byTenant.size() - shown; left > 0)
        text.insert(text.size() - 1, fmt::format("and {} more (--all lists them)\n", left));
    return text;
}

std::string waitTable(const Report& report, bool isWhole) {
    std::vector<TextRow> rows{headingOf("WAIT OF", report)};
    for (const Divergence& workload : report.workloads) {
        TextRow& row = rows.emplace_back(TextRow{toString(workload.key)});
        for (std::size_t side = 0; side < report.sides.size(); ++side) {
            const Fate* fate =
                workload.fates[side] < 0 ? nullptr : &report.sides[side].outcome.fates[workload.fates[side]];
            row.push_back(!fate ? "-"
                          : !fate->hasStarted
                              ? "never started"
                              : fmt::format("{}, {}", compare::spelled(toSeconds(fate->wait), compare::Unit::Seconds),
                                            lowered(toString(fate->state))));
        }
    }
    return compare::shortened(std::move(rows), isWhole);
}

/// As an item of a list, broken between words.
std::string itemOf(std::string_view lead, const std::string& sentence) {
    const std::string safe = printable(sentence);
    std::string text, line(lead);
    for (const std::string_view word : split(safe, ' ')) {
        if (line.size() > lead.size() && line.size() + 1 + word.size() > kLineWidth)
            text += std::exchange(line, std::string(lead.size(), ' ')) + "\n";
        (line += " ") += word;
    }
    return text + line + "\n";
}

std::string lossItems(const std::vector<Loss>& losses, bool isWhole) {
    std::string text;
    for (const Loss& loss : losses)
        text += itemOf("  Not translated:",
                       fmt::format("{} ({}).", loss.what, describeObjects(loss, isWhole ? loss.objects.size() : 2)));
    return text;
}

std::string sideText(const Side& side, bool isWhole) {
    std::string text;
    for (const std::string& sentence : side.setup) text += itemOf(" ", sentence);
    text += lossItems(side.losses, isWhole);
    const std::size_t shown = isWhole ? side.notices.size() : std::min(side.notices.size(), kFewNotices);
    for (const Notice& notice : std::span(side.notices).first(shown))
        text += itemOf(fmt::format("  {}:", capitalized(std::string(toString(notice.severity)))), toString(notice));
    if (shown < side.notices.size())
        text += fmt::format("  and {} more notices (--all lists them)\n", side.notices.size() - shown);
    if (const std::string leftOut = describeLeftOut(side.notices); !leftOut.empty())
        text +=
            itemOf(" ", leftOut + (side.isEven ? "" : " Another side runs it, so this one is never called the best."));
    return text.empty() ? text : fmt::format("{}\n{}\n", side.title, text);
}

void writeLosses(JsonWriter& json, const std::vector<Loss>& losses) {
    writeObjects(json, "notTranslated", losses, [&json](const Loss& loss) {
        json.field("what", loss.what);
        writeObjects(json, "objects", loss.objects, [&json](const api::ObjectKey& key) { writeIdentity(json, key); });
    });
}

void writeSentences(JsonWriter& json, std::string_view name, const std::vector<std::string>& sentences) {
    json.key(name).list(sentences, [&json](const std::string& sentence) { json.value(sentence); });
}

void writeFigures(JsonWriter& json, const Report& report, const Section& section) {
    for (const Figure& figure : section.figures)
        json.key(figure.field).object([&] {
            std::vector<std::string> best;
            for (std::size_t side = 0; side < report.sides.size(); ++side) {
                json.field(report.sides[side].id, figure.values[side]);
                if (figure.isBest[side]) best.emplace_back(report.sides[side].id);
            }
            writeSentences(json, "best", best);
        });
}

void writeTenant(JsonWriter& json, const Report& report, const Tenant& tenant) {
    json.field("name", tenant.name);
    json.field("queue", tenant.queue);
    json.field("from", tenant.source.kind);
    json.field("parent", tenant.parent < 0 ? std::nullopt : std::optional(report.tenants[tenant.parent].name));
    json.key("namespaces").list(tenant.namespaces, [&json](Name ns) { json.value(ns); });
    json.field("guarantee", tenant.guarantee);
    json.field("deserved", tenant.deserved);
    json.field("deservedIsAssumed", !tenant.statesDeserved);
    json.field("limit", tenant.limit);
    json.field("weight", tenant.weight);
    for (const auto& [index, section] : report.byTenant)
        if (&report.tenants[index] == &tenant) writeFigures(json, report, section);
}

void writeDivergence(JsonWriter& json, const Report& report, const Divergence& workload) {
    writeIdentity(json, workload.key);
    for (std::size_t side = 0; side < report.sides.size(); ++side) {
        json.key(report.sides[side].id);
        if (workload.fates[side] < 0) {
            json.value(std::nullopt);
            continue;
        }
        const Fate& fate = report.sides[side].outcome.fates[workload.fates[side]];
        json.object([&] {
            json.field("state", toString(fate.state));
            json.field("started", fate.hasStarted);
            json.field("wait", fate.wait);
            json.field("podsPreempted", fate.preemptions);
            json.field("why", orNull(fate.why));
        });
    }
}

} // namespace

std::string describeShare(const Tenant& tenant) {
    std::string text =
        fmt::format("{} {}", tenant.statesDeserved ? "deserves" : "taken to deserve", spokenGpus(tenant.deserved));
    if (tenant.guarantee > 0) text += fmt::format(", {} guaranteed", spokenNumber(tenant.guarantee));
    if (tenant.limit) text += fmt::format(", at most {}", spokenNumber(*tenant.limit));
    return tenant.weight == 1 ? text : fmt::format("{}, weight {}", text, spokenNumber(tenant.weight));
}

std::string describeObjects(const Loss& loss, std::size_t most) {
    std::vector<std::string> names;
    for (const api::ObjectKey& key : std::span(loss.objects).first(std::min(most, loss.objects.size())))
        names.push_back(toString(key));
    const std::size_t left = loss.objects.size() - names.size();
    return fmt::format("{}{}", fmt::join(names, ", "),
                       left == 0 ? "" : fmt::format(" and {} more", spokenNumber(static_cast<double>(left))));
}

bool isHeadlineOfTenant(const Figure& figure) {
    return isOneOf(figure.field, "neverStarted meanWait gpuHours shareMet podsPreempted");
}

std::string schedulersText(const Report& report, bool isWhole) {
    std::string text = shareTable(report, isWhole) + figureTable(report) + tenantFigureTable(report, isWhole) +
                       waitTable(report, isWhole);
    std::string common;
    for (const std::string& sentence : report.assumptions) common += itemOf(" ", sentence);
    common += lossItems(report.losses, isWhole);
    text += sideText(report.sides.front(), isWhole);
    if (!common.empty()) text += fmt::format("Under every scheduler\n{}\n", common);
    for (const Side& side : std::span(report.sides).subspan(1)) text += sideText(side, isWhole);
    return text + fmt::format("All runs at {}. A * marks the best, where they differ. Shares are of {}.\n",
                              formatDuration(report.time), printable(report.gpu.view()));
}

std::string schedulersJson(const Report& report) {
    std::string out;
    JsonWriter json(out);
    json.object([&] {
        json.field("apiVersion", "stowage/v1");
        json.field("kind", "SchedulerComparison");
        json.field("time", report.time);
        json.field("resource", report.gpu);
        writeSentences(json, "assumptions", report.assumptions);
        writeLosses(json, report.losses);
        writeObjects(json, "sides", report.sides, [&json](const Side& side) {
            json.field("id", side.id);
            json.field("title", side.title);
            json.field("ranked", side.isEven);
            writeSentences(json, "setup", side.setup);
            writeLosses(json, side.losses);
            writeNotices(json, side.notices);
        });
        for (const Section& topic : report.topics)
            json.key(topic.name).object([&] { writeFigures(json, report, topic); });
        writeObjects(json, "tenants", report.tenants, [&](const Tenant& tenant) { writeTenant(json, report, tenant); });
        writeObjects(json, "workloads", report.workloads,
                     [&](const Divergence& each) { writeDivergence(json, report, each); });
    });
    return out + "\n";
}

std::vector<std::pair<std::string, std::shared_ptr<const std::string>>> exportOf(const Report& report) {
    std::vector entries{
        std::pair(std::string("comparison.txt"), std::make_shared<const std::string>(schedulersText(report, true)))};
    for (const Side& side : report.sides)
        for (const ManifestFile& file : side.files)
            entries.emplace_back(fmt::format("{}/{}", side.id, file.name), file.text);
    return entries;
}

} // namespace stowage::analysis::schedulers
