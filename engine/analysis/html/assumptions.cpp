#include "engine/analysis/reports/assumptions.hpp"
#include "engine/analysis/html/sections.hpp"
#include "engine/analysis/reports/evidence.hpp"

#include <array>

#include <fmt/ranges.h>

namespace stowage::analysis::html {
namespace {

Markup cardOf(const std::vector<Assumption>& assumptions) {
    Markup rows;
    for (const auto& [name, text] : assumptions) rows += markup("<dt>{}</dt><dd>{}</dd>\n", name, text);
    return markup("<dl class=\"card\">\n{}</dl>\n", rows);
}

std::string describeTarget(const api::TimelineEntry& entry) {
    std::vector<std::string> names;
    for (const api::ObjectPtr& object : entry.objects) names.push_back(toString(object->key));
    for (const auto& [key, value] : entry.nodeLabels) names.push_back(fmt::format("{}={}", key, value));
    if (entry.action == api::TimelineEntry::Action::Delete) names.push_back(toString(entry.target));
    for (const Name name : {entry.node, entry.device})
        if (!name.empty()) names.push_back(name.str());
    return firstFew(std::move(names), 4);
}

Markup timelineOf(const Subject& subject) {
    constexpr std::array<std::string_view, 12> kActions{"Apply",           "Delete",         "Fail a device",
                                                        "Repair a device", "Fail a server",  "Repair a server",
                                                        "Fail servers",    "Repair servers", "Cordon",
                                                        "Uncordon",        "Drain",          "Take a spot server back"};
    Table table({"At", "The scenario’s action", "On"}, 30);
    for (const api::TimelineEntry& entry : subject.request.document.scenario().timeline)
        if (entry.at <= subject.frame.time)
            table.add(spokenRound(entry.at), kActions[static_cast<std::size_t>(entry.action)], describeTarget(entry));
    return table.finish();
}

/// Each message once, the gravest first.
Markup noticesOf(const Notices& notices) {
    constexpr std::array<std::string_view, 3> kColours{"bad", "warning", "accent"};
    std::map<std::pair<Severity, std::string_view>, std::pair<const Notice*, int>> alike;
    for (const Notice& notice : notices)
        ++alike.try_emplace({notice.severity, notice.message}, &notice, 0).first->second.second;
    Table table({"Notice", "What was assumed, or is not modelled"}, 40);
    for (const auto& [message, found] : alike) {
        const Notice& first = *found.first;
        std::vector<std::string> where;
        if (!first.object.empty()) where.push_back(first.object);
        if (first.location.line > 0)
            where.push_back(fmt::format("{}:{}", fileName(first.location.file), first.location.line));
        if (found.second > 1) where.push_back(fmt::format("and {} more", spokenNumber(found.second - 1)));
        table.add(markup(R"(<span class="badge {}">{}</span>)", kColours[static_cast<std::size_t>(first.severity)],
                         toString(first.severity)),
                  markup("{}<small>{}</small>", first.message, fmt::to_string(fmt::join(where, ", "))));
    }
    return table.finish();
}

} // namespace

Markup assumptionsOf(const Subject& subject) {
    std::vector<Assumption> evidence;
    for (const Evidence& each : evidenceFor(subject.run)) evidence.push_back({each.component, each.text});
    return markup("{}<h3>{}</h3>\n{}{}{}", cardOf(settingsOf(subject.request.document, subject.run, subject.frame)),
                  kEvidenceTitle, cardOf(evidence), timelineOf(subject), noticesOf(subject.frame.notices));
}

} // namespace stowage::analysis::html
