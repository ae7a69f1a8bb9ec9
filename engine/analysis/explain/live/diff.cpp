#include "engine/analysis/explain/live/field_changes.hpp"
#include "engine/analysis/explain/live/instructions.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/syntax/alignment.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"

namespace stowage::analysis {
namespace {

/// `spec.containers[main].resources`
std::string describePath(std::span<const FieldChange::Step> path) {
    std::string text;
    for (const FieldChange::Step& step : path)
        text += step.isInList ? fmt::format("[{}]", step.identity.isNull() ? step.key : step.identity.text())
                              : (text.empty() ? "" : ".") + step.key;
    return text;
}

/// Of a long text, only the lines that differ, under its key.
std::string marked(const std::string& before, const std::string& after, std::string_view indent) {
    const std::vector<std::string_view> oldLines = split(before, '\n'), newLines = split(after, '\n');
    std::string text;
    for (const manifest::Pairing pairing : manifest::align(oldLines, newLines, false)) {
        const char mark = pairing.isAdded() ? '+' : pairing.isRemoved() ? '-' : ' ';
        if (mark != ' ' || text.empty())
            text += fmt::format("{} {}{}\n", mark, indent,
                                pairing.isAdded() ? newLines[pairing.after] : oldLines[pairing.before]);
    }
    return text;
}

std::string linesThatDiffer(const Value& before, const Value& after) {
    if (before.isNull()) return marked({}, toYaml(after), {});
    std::string text, lastPlace;
    for (const FieldChange& field : fieldChanges(before, after)) {
        const std::string place = describePath(std::span(field.path).first(field.path.size() - 1));
        if (std::exchange(lastPlace, place) != place && !place.empty()) text += fmt::format("  {}:\n", place);
        const auto entry = [&last = field.path.back()](const Value& value) {
            return value.isNull() ? "" : toYaml(last.isInList ? Value::list({value}) : Value::map({{last.key, value}}));
        };
        text += marked(entry(field.before), entry(field.after), place.empty() ? "" : "  ");
    }
    return text;
}

class Sections {
public:
    /// Objects of one kind that change alike share one.
    void add(const api::ObjectKey& key, std::string lines) {
        if (lines.empty()) return;
        const auto isAlike = [&](const Section& each) { return each.key.kind == key.kind && each.lines == lines; };
        if (const auto known = std::ranges::find_if(m_sections, isAlike); known != m_sections.end())
            ++known->others;
        else
            m_sections.push_back({key, std::move(lines)});
    }

    std::string text() const {
        std::string all;
        for (const Section& each : m_sections)
            all += fmt::format("{}{}\n{}", toString(each.key),
                               each.others > 0 ? fmt::format(" and {} more", each.others) : "", each.lines);
        return all;
    }

private:
    struct Section {
        api::ObjectKey key;
        std::string lines;
        int others = 0;
    };
    std::vector<Section> m_sections;
};

} // namespace

std::string diffOf(const Draft& draft, const Procedure& procedure) {
    // Nodes that are yet to be bought are only Stowage's picture of them.
    const std::set<int> purchases = procedure.partsThatBuyNodes();
    Sections sections;
    for (const Procedure::Entry& entry : procedure.entries)
        if (!purchases.contains(entry.part)) sections.add(entry.key, linesThatDiffer(entry.before, entry.after));
    Value before = scenarioOf(draft.input().document()), after = draft.scenario();
    for (Value* scenario : {&before, &after}) setField(*scenario, "spec.timeline", {});
    sections.add(keyOf("stowage", "Scenario", {}, Name(after["metadata"]["name"].text())),
                 linesThatDiffer(before, after));

    std::set<std::string> cordoned;
    for (const Action& action : draft.actions()) {
        if (action.name == "cordon") cordoned.insert(action.argument.text());
        if (action.name == "uncordon" && !cordoned.contains(action.argument.text()))
            sections.add(keyOf("", "Node", {}, Name(action.argument.text())), "  spec:\n-   unschedulable: true\n");
    }
    return sections.text();
}

} // namespace stowage::analysis
