#include "views/session/manifest_source.hpp"

#include "engine/api/names.hpp"
#include "engine/files/documents.hpp"
#include "engine/files/tables.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/traces/table.hpp"
#include "views/session/frame_queries.hpp"
#include "views/theme/text.hpp"

#include <QFile>
#include <QFileInfo>
#include <QMimeData>
#include <QUrl>

namespace stowage::views {
namespace {

using manifest::Document;
using manifest::Value;

constexpr const char* kTemplateFormat = "application/x-stowage-template";
constexpr const char* kPoolFormat = "application/x-stowage-pool";

manifest::Read<Document> renamedApart(const Document& card, const Document& document) {
    const std::string name = card.manifests().front()->key.name.str();
    const std::string unused = manifest::unusedName(document, name);
    Document renamed;
    for (const manifest::ManifestPtr& original : card.manifests()) {
        Value object = original->tree();
        manifest::rename(object, name, unused);
        const auto read = manifest::readValue(std::move(object), "template");
        if (!read) return tl::unexpected(read.error());
        renamed.put({*read});
    }
    return renamed;
}

/// How pods are kept to a target: by labels, as people write it, or else by the names of its servers.
struct NodeConstraint {
    api::Labels labels;
    std::vector<Name> nodes;
};

NodeConstraint constraintFor(const Frame& frame, const Selection& target) {
    const Located at = locate(frame, target);
    if (at.domain > 0 && !isLabelled(*frame.site, at.domain))
        return {.nodes = namesOf(frame, serversUnder(frame, at.domain))};
    if (target.server.empty()) return {target.labels};
    if (at.server >= 0 && frame.servers[at.server].node->labels.valueOf(api::names::kHostname) == target.server)
        return {{{api::names::kHostname, target.server}}};
    return {.nodes = {target.server}};
}

void addPool(Session& session, const ManifestSource& source, const Selection& target) {
    const Frame& frame = *session.frame();
    const int domain = zoneForPool(frame, locate(frame, target));
    const Name zone = domain < 0 ? Name() : frame.site->domains[domain].name;
    const auto name = std::make_shared<Name>();
    const auto add = [source, name, zone](const Document& document, Time at) {
        return source.read(document).and_then([&](const Document& incoming) {
            *name = incoming.manifests().front()->key.name;
            Value pool = incoming.manifests().front()->tree();
            if (!zone.empty()) manifest::setField(pool, "spec.zones", Value::list({Value::string(zone.view())}));
            return manifest::withApplied(document, at, {pool});
        });
    };
    session.edit("Add a pool", add, [&session, name] {
        session.reveal(Selection::ofPool(*name));
        Q_EMIT session.formWanted();
    });
}

void applyNow(Session& session, const ManifestSource& source, const Selection& target) {
    const auto workload = std::make_shared<std::optional<api::ObjectKey>>();
    const auto apply = [source, workload, constraint = constraintFor(*session.frame(), target)](
                           const Document& document, Time at) -> manifest::Read<Document> {
        const auto incoming = source.read(document);
        if (!incoming) return incoming;
        std::vector<Value> objects;
        for (const manifest::ManifestPtr& read : incoming->manifests()) {
            Value& object = objects.emplace_back(read->tree());
            if (!*workload && !manifest::podSpecsOf(object).empty()) *workload = read->key;
            manifest::constrainToLabels(object, constraint.labels);
            if (!constraint.nodes.empty()) manifest::constrainToNodes(object, constraint.nodes);
        }
        return manifest::withApplied(document, at, objects);
    };

    QString title = source.isTemplate ? "Add a workload" : "Apply the text";
    if (!source.files.isEmpty()) title = "Apply " + QFileInfo(source.files.front()).fileName();
    session.edit(title, apply, [&session, workload] {
        if (*workload) session.select(Selection::ofObject(**workload));
    });
}

} // namespace

std::optional<ManifestSource> ManifestSource::from(const QMimeData& data) {
    ManifestSource source{.isTemplate = data.hasFormat(kTemplateFormat), .makesPool = data.hasFormat(kPoolFormat)};
    for (const QUrl& url : data.urls())
        if (url.isLocalFile()) source.files += url.toLocalFile();
    if (!data.hasUrls()) source.text = data.text();
    if (source.files.isEmpty() && source.text.trimmed().isEmpty()) return std::nullopt;
    return source;
}

QMimeData* ManifestSource::toMimeData() const {
    auto* data = new QMimeData;
    data->setText(text);
    if (isTemplate) data->setData(kTemplateFormat, "1");
    if (makesPool) data->setData(kPoolFormat, "1");
    return data;
}

bool ManifestSource::hasTables() const {
    return std::ranges::any_of(files, [](const QString& file) { return files::isTablePath(file.toStdString()); });
}

manifest::Read<Document> ManifestSource::read(const Document& document) const {
    std::vector<std::string> paths;
    for (const QString& file : files) paths.push_back(QFile::encodeName(file).toStdString());
    auto found = paths.empty() ? manifest::readText(text.toStdString(), "text") : files::readPaths(paths);
    if (!found) return found;
    if (found->manifests().empty()) return manifest::fault("there is no Kubernetes object in it");

    return isTemplate ? renamedApart(*found, document) : found;
}

bool isWholeCluster(const Document& document) {
    const auto has = [&](std::string_view kind) {
        return std::ranges::any_of(document.manifests(),
                                   [kind](const auto& object) { return object->key.kind == kind; });
    };
    return has("Scenario") || (has("Node") && has("Pod"));
}

int zoneForPool(const Frame& frame, const Located& target) {
    const topology::Site& site = *frame.site;
    const int place = target.outline >= 0 ? static_cast<int>(frame.servers.size()) + target.outline : target.server;
    int domain = place >= 0 ? site.domainOfServer[place] : target.domain;
    while (domain > 0 && site.domains[domain].parent > 0) domain = site.domains[domain].parent;
    if (domain <= 0 && site.domains[0].children.size() == 1) domain = site.domains[0].children.front();
    return domain > 0 && site.domains[domain].tier == topology::Tier::Zone ? domain : -1;
}

void applyManifests(Session& session, const ManifestSource& source, const Selection& target) {
    if (source.makesPool) return addPool(session, source, target);
    if (source.files.isEmpty()) return applyNow(session, source, target);
    if (source.hasTables()) return Q_EMIT session.openWanted(source.files);
    const auto question = [source](const Engine& engine) {
        return source.read(engine.document).map(isWholeCluster).value_or(false);
    };
    session.ask(&session, question, [&session, source, target](bool whole) {
        whole ? Q_EMIT session.openWanted(source.files) : applyNow(session, source, target);
    });
}

} // namespace stowage::views
