#include "views/inspector/describe.hpp"

#include "views/lists/event_words.hpp"
#include "views/theme/text.hpp"

#include <unordered_set>

namespace stowage::views {
namespace {

using Filter = std::function<bool(const cluster::Event&)>;

/// Pods that have ended are in no frame, so they are known by their names: `train-2-x` belongs to `train-2` if there
/// is such a workload, and otherwise to `train`.
Filter aboutWorkload(const Frame& frame, const api::ObjectKey& key) {
    const std::string prefix = key.name.str() + '-';
    std::vector<std::string> longer;
    for (const simulation::WorkloadView& other : frame.workloads)
        if (other.key.ns == key.ns && other.key.name.view().starts_with(prefix)) longer.push_back(other.key.name.str());
    return [key, prefix, longer](const cluster::Event& event) {
        if (event.ns != key.ns) return false;
        const auto isTheirs = [&](const std::string& other) {
            return event.name == other || event.name.view().starts_with(other + '-');
        };
        return event.name == key.name ||
               (event.name.view().starts_with(prefix) && std::ranges::none_of(longer, isTheirs));
    };
}

/// Events of these servers, and of the pods that are on them now.
Filter aboutServers(const Frame& frame, const std::vector<int>& servers) {
    std::unordered_set<api::NamespacedName> names;
    for (const int server : servers) {
        names.insert({Name(), frame.servers[server].name()});
        for (const int pod : frame.servers[server].pods) names.insert({frame.pods[pod].ns, frame.pods[pod].name});
    }
    return [names](const cluster::Event& event) { return names.contains({event.ns, event.name}); };
}

/// Its servers that have gone are in no frame, so they are known by their names.
Filter aboutPool(Name pool) {
    return [pool](const cluster::Event& event) {
        const std::string_view name = event.name.view();
        return event.kind == "Node" ? pool == name.substr(0, name.rfind('-'))
                                    : event.kind == "NodePool" && event.name == pool;
    };
}

Filter filterFor(const Frame& frame, const Selection& selection) {
    const Located at = locate(frame, selection);
    if (selection.kind == Selection::Kind::Object && at.workload >= 0) return aboutWorkload(frame, selection.key);
    if (selection.kind == Selection::Kind::Object)
        return [key = selection.key](const cluster::Event& event) {
            return event.kind == key.kind && event.ns == key.ns && event.name == key.name;
        };
    if (selection.kind == Selection::Kind::Pod)
        return
            [key = selection.key](const cluster::Event& event) { return event.name == key.name && event.ns == key.ns; };
    if (selection.kind == Selection::Kind::Pool) return aboutPool(selection.key.name);
    if (at.server >= 0) return aboutServers(frame, {at.server});
    if (at.domain > 0) return aboutServers(frame, serversUnder(frame, at.domain));
    return
        [selection](const cluster::Event& event) { return selection == Selection() || event.name == selection.server; };
}

} // namespace

Sheet describeHistory(const Frame& frame, const Selection& selection) {
    constexpr int kMost = 40;
    const Filter concerns = filterFor(frame, selection);
    Sheet sheet;
    int told = 0;
    for (std::size_t i = frame.history.events.size(); i-- > 0;) {
        const cluster::Event& event = frame.history.events[i];
        if (!concerns(event)) continue;
        if (told++ == kMost) {
            sheet.text("The Events list has the earlier ones.", Tone::Muted);
            break;
        }
        const EventWords words = wordsFor(event.type);
        sheet.link(qstr(event.name), subjectOf(frame, event), dotted({words.label, clockTime(event.time)}), words.tone);
        if (!event.message.empty()) sheet.text(qstr(event.message), Tone::Muted);
    }
    if (told == 0) sheet.text("Nothing has happened to it yet.", Tone::Muted);
    return sheet;
}

} // namespace stowage::views
