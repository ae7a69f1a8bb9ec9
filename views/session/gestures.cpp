#include "views/session/gestures.hpp"

#include "engine/manifest/edits.hpp"
#include "views/session/frame_queries.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

using manifest::Value;
using Role = Gesture::Role;

Value valueOf(Name name) {
    return Value::string(name.view());
}

Edit action(std::string name, Value argument) {
    return [name = std::move(name), argument = std::move(argument)](const manifest::Document& document, Time at) {
        return manifest::withAction(document, at, name, argument);
    };
}

Gesture healthGesture(bool failed, std::string_view noun, const std::string& name, const std::string& subject,
                      Value argument) {
    const char* verb = failed ? "Repair" : "Fail";
    return {qformat("{} this {}", verb, noun), qformat("{} {}", verb, name), Role::Health,
            action((failed ? "repair" : "fail") + subject, std::move(argument))};
}

std::vector<Gesture> forPart(const simulation::ServerView& server, int index) {
    const topology::Part& part = server.layout->parts[index];
    return {healthGesture(server.parts[index].failedAt.has_value(), kindName(part.kind),
                          fmt::format("{} of {}", part.name, server.name()), "Device",
                          Value::map({{"node", valueOf(server.name())}, {"device", valueOf(part.name)}}))};
}

std::vector<Gesture> forServer(const simulation::ServerView& server) {
    const Value node = valueOf(server.name());
    const auto plain = [&](const char* verb, const char* name) {
        return Gesture{verb, qformat("{} {}", verb, server.name()), Role::Other, action(name, node)};
    };
    return {healthGesture(server.failedAt.has_value(), "server", server.name().str(), "Node", node),
            server.cordoned ? plain("Uncordon", "uncordon") : plain("Cordon", "cordon"), plain("Drain", "drain")};
}

std::vector<Gesture> forDomain(const Frame& frame, int index) {
    const topology::Domain& domain = frame.site->domains[index];
    Value labels = Value::map();
    for (const auto& [key, value] : Selection::ofDomain(*frame.site, index).labels)
        labels.set(key.view(), valueOf(value));

    const std::vector<int> servers = serversUnder(*frame.site, index);
    const auto down = std::ranges::count_if(servers, [&](int i) { return frame.servers[i].failedAt.has_value(); });
    std::vector<Gesture> gestures;
    for (const bool failed : {false, true})
        if (failed ? down > 0 : down < std::ssize(servers))
            gestures.push_back(healthGesture(failed, tierName(domain.tier), domain.name.str(), "Nodes", labels));
    return gestures;
}

Gesture deletion(Name apiVersion, const api::ObjectKey& key, bool force) {
    Value target = Value::map({{"apiVersion", valueOf(apiVersion)},
                               {"kind", valueOf(key.kind)},
                               {"namespace", valueOf(key.ns)},
                               {"name", valueOf(key.name)}});
    if (force) target.set("force", Value::boolean(true));
    const char* verb = force ? "Force-delete" : "Delete";
    return {qformat("{} this {}", verb, key.kind == "Pod" ? "pod" : key.kind.view()), qformat("{} {}", verb, key.name),
            Role::Delete, action("delete", std::move(target))};
}

/// The selection, the pods that hold it, then its server and its rack.
std::vector<Selection> surroundings(const Frame& frame, const Selection& selection) {
    std::vector<Selection> all{selection};
    const Located at = locate(frame, selection);
    if (at.server < 0) return all;
    const simulation::ServerView& server = frame.servers[at.server];
    for (const simulation::HoldView& hold : server.holds) {
        const int part = server.layout->units[hold.unit].part;
        if (hold.pod >= 0 && part == at.part) all.push_back(selectionOf(frame, {.pod = hold.pod}));
    }
    if (selection.kind != Selection::Kind::Server) all.push_back(Selection::ofServer(server.name()));
    all.push_back(Selection::ofDomain(*frame.site, frame.site->domainOfServer[at.server]));
    return all;
}

void setScenarioField(Session& session, const QString& title, const std::string& field, const std::string& value) {
    session.edit(title, [field, value](const manifest::Document& document, Time) {
        return manifest::withScenarioField(document, field, Value::string(value));
    });
}

} // namespace

std::vector<Gesture> gesturesFor(const Frame& frame, const Selection& selection) {
    const Located at = locate(frame, selection);
    if (at.pod >= 0) return {deletion(Name("v1"), selection.key, at.server >= 0 && frame.servers[at.server].failedAt)};
    if (at.workload >= 0) return {deletion(frame.workloads[at.workload].apiVersion, selection.key, false)};
    if (at.part >= 0) return forPart(frame.servers[at.server], at.part);
    if (at.server >= 0) return forServer(frame.servers[at.server]);
    if (at.domain > 0) return forDomain(frame, at.domain);
    return {};
}

void addGestures(QMenu& menu, Session& session) {
    for (const Selection& subject : surroundings(*session.frame(), session.selection())) {
        if (!menu.isEmpty()) menu.addSeparator();
        for (const Gesture& gesture : gesturesFor(*session.frame(), subject))
            menu.addAction(plainCaption(gesture.title), &session,
                           [&session, gesture] { session.edit(gesture.title, gesture.edit); });
    }
}

void popUpGestures(QWidget* parent, Session& session, QPoint where) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addGestures(*menu, session);
    menu->isEmpty() ? menu->deleteLater() : menu->popup(where);
}

void offerGestures(QWidget* list, Session& session) {
    list->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(list, &QWidget::customContextMenuRequested, &session,
                     [list, &session](QPoint where) { popUpGestures(list, session, list->mapToGlobal(where)); });
}

void perform(Session& session, Role role) {
    for (const Gesture& gesture : gesturesFor(*session.frame(), session.selection()))
        if (gesture.role == role) return session.edit(gesture.title, gesture.edit);
}

void setKubernetesMinor(Session& session, int minor) {
    if (minor == session.frame()->kubernetesMinor) return;
    setScenarioField(session, qformat("Use Kubernetes 1.{}", minor), "kubernetesVersion", fmt::format("1.{}", minor));
}

void setDeviceHealth(Session& session, api::DeviceHealth health) {
    if (health == session.frame()->deviceHealth) return;
    const char* name = kHealthModes[static_cast<std::size_t>(health)].name;
    setScenarioField(session, qformat("Set device health to {}", name), "deviceHealth", name);
}

} // namespace stowage::views
