#include "engine/live/snapshot.hpp"

#include "engine/live/record.hpp"
#include "engine/live/redactor.hpp"
#include "engine/live/scrubber.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/manifest/document/recorded.hpp"
#include "engine/manifest/syntax/json_text.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>

#include <fmt/ranges.h>

namespace stowage::live {
namespace {

using manifest::Value;
using Cause = KubectlError::Cause;

/// With the domain whose API groups show it to be installed, if it always has a configuration.
/// Volcano's names the next two.
constexpr std::pair<Component, std::string_view> kComponents[] = {{Component::Expander, ""},
                                                                  {Component::Autoscaler, ""},
                                                                  {Component::Volcano, "volcano.sh"},
                                                                  {Component::VolcanoTopology, ""},
                                                                  {Component::FairShare, ""},
                                                                  {Component::Kueue, "kueue.x-k8s.io"},
                                                                  {Component::Hami, ""}};
constexpr std::size_t kMostObjects = 2'000'000;

std::string urlEncoded(std::string_view text) {
    std::string encoded;
    for (const unsigned char c : text)
        encoded +=
            std::isalnum(c) || c == '-' || c == '.' ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    return encoded;
}

/// The items of a list leave these to it.
Value withKind(const Collection& collection, Value item) {
    Value object =
        Value::map({{"apiVersion", Value::string(collection.apiVersion)}, {"kind", Value::string(collection.kind)}});
    for (Value& member : item.children())
        if (const std::string key = member.key(); !object.find(key)) object.addMember(key, std::move(member), 0);
    return object;
}

/// The objects are stripped, so `kubectl apply` must not be able to put them in the place of the live ones.
std::string finished(Value object) {
    object.member("metadata").set("resourceVersion", Value::string(manifest::kNotForApply));
    return toJson(object);
}

bool asksForDevices(const Value& pod) {
    const auto isExtended = [](const Value& amount) { return amount.key().find('/') != std::string::npos; };
    return !pod["spec"]["resourceClaims"].children().empty() ||
           std::ranges::any_of(pod["spec"]["containers"].children(), [&](const Value& container) {
               return std::ranges::any_of(container["resources"]["limits"].children(), isExtended);
           });
}

class SnapshotTaker {
public:
    SnapshotTaker(const SnapshotOptions& options, const std::function<bool(const Progress&)>& keepGoing)
        : m_options(options), m_keepGoing(keepGoing), m_kubectl(options.target, [this] { return goesOn(); }) {}

    Result<Snapshot> run() {
        m_kubectl.aim();
        const KubectlResult<Value> version = m_kubectl.get("/version");
        if (!version) return failure(version.error().message);
        KubectlResult<ServedKinds> served = discover(m_kubectl);
        if (!served) return failure(served.error().message);
        m_served = std::move(*served);
        for (const auto& [kind, apiVersion] : m_served.others) m_record.addNotModelled(kind, apiVersion);

        m_snapshot.objects.emplace_back();
        if (const KubectlResult<void> done = readAll(); !done)
            return failure(fmt::format("while reading {} objects, {}", m_progress.kind, done.error().message));
        if (m_snapshot.objects.size() == 1 && m_record.hasUnread())
            return failure("this user may list nothing that Stowage reads");

        const Value record = m_record.toObject((*version)["gitVersion"].text(), m_kubectl.context(), m_options.redact);
        for (Notice& notice : manifest::decodeObject(record, {}).notices)
            m_snapshot.gaps.push_back(notice.message.substr(notice.field.size() + std::strlen(": ")));
        m_snapshot.objects.front() = finished(record);
        if (m_options.redact) redact(m_snapshot.objects, finished);
        return std::move(m_snapshot);
    }

private:
    bool goesOn() {
        m_progress.objects = std::max<std::size_t>(m_snapshot.objects.size(), 1) - 1;
        return !m_keepGoing || m_keepGoing(m_progress);
    }

    /// Fails only if no request can succeed.
    KubectlResult<void> readAll() {
        m_progress.kinds = static_cast<int>(m_served.collections.size()) + 1;
        for (const Collection& collection : m_served.collections) {
            m_progress.kind = collection.kind;
            KubectlResult<void> done = collection.path.empty()
                                           ? tl::unexpected(KubectlError{Cause::ServerFault, collection.fault})
                                           : list(collection, [this](const Value& object) { keep(object); });
            if (!done && done.error().cause == Cause::Fatal) return done;
            if (!done && done.error().cause != Cause::NotServed) m_record.addUnread(collection, done.error());
            ++m_progress.kindsDone;
        }
        m_progress.kind = "ConfigMap";
        for (const auto& [component, domain] : kComponents)
            if (KubectlResult<void> done = readConfiguration(component, servesUnder(domain)); !done) return done;
        return {};
    }

    bool servesUnder(std::string_view domain) const {
        return !domain.empty() && std::ranges::any_of(m_served.groups, [domain](const std::string& group) {
            return group.ends_with(domain);
        });
    }

    KubectlResult<void> readConfiguration(Component component, bool isInstalled) {
        const ConfigMapCandidates whereabouts = m_finder.whereaboutsOf(component);
        const std::size_t before = m_snapshot.objects.size();
        for (const auto* names : {&whereabouts.known, &whereabouts.usual, &whereabouts.guessed}) {
            if (names == &whereabouts.guessed && !isInstalled) break;
            std::optional<std::pair<std::string, KubectlError>> refused;
            for (const ConfigMapName& name : *names) {
                KubectlResult<void> done = readConfigMap(name, component);
                if (!done && done.error().cause == Cause::Fatal) return done;
                if (!done && done.error().cause != Cause::NotServed) refused.emplace(name.name, done.error());
            }
            if (m_snapshot.objects.size() > before) return {};
            if (!refused || names == &whereabouts.guessed) continue;
            // One under a less sure name might be a leftover, so the search ends here.
            if (names == &whereabouts.known)
                m_record.addUnconfigured(component, refused->first);
            else
                m_record.addUnread({"v1", "ConfigMap"}, refused->second);
            return {};
        }
        if (isInstalled) m_record.addUnconfigured(component, {});
        return {};
    }

    KubectlResult<void> readConfigMap(const ConfigMapName& name, Component component) {
        m_progress.name = name.name;
        const std::string path = "/api/v1/configmaps?fieldSelector=metadata.name%3D" + urlEncoded(name.name);
        return list({"v1", "ConfigMap", path}, [&](Value configMap) {
            const std::string &found = configMap["metadata"]["name"].text(),
                              &ns = configMap["metadata"]["namespace"].text();
            if (found == name.name && (name.ns.empty() || ns.empty() || ns == name.ns))
                keep(configurationIn(std::move(configMap), component));
        });
    }

    /// Keeps all of it, or nothing.
    KubectlResult<void> list(const Collection& collection, const std::function<void(Value)>& take) {
        constexpr int kMostRestarts = 2;
        const std::size_t before = m_snapshot.objects.size();
        std::string token;
        for (int restarts = 0;;) {
            KubectlResult<Value> page = m_kubectl.get(
                fmt::format("{}{}limit={}{}{}", collection.path, collection.kind == "ConfigMap" ? '&' : '?',
                            m_options.pageSize, token.empty() ? "" : "&continue=", urlEncoded(token)));
            if (!page) {
                m_snapshot.objects.resize(before);
                if (page.error().cause != Cause::PageExpired || ++restarts > kMostRestarts)
                    return tl::unexpected(page.error());
                token.clear();
                continue;
            }
            for (Value& item : page->member("items").children()) take(withKind(collection, std::move(item)));
            if (m_snapshot.objects.size() > kMostObjects)
                return tl::unexpected(
                    KubectlError{Cause::Fatal, fmt::format("the limit of {} objects was reached", kMostObjects)});
            token = (*page)["metadata"]["continue"].text();
            if (token.empty()) return {};
        }
    }

    void keep(const Value& object) {
        Value kept = m_scrubber.scrubbed(object);
        if (kept.isNull()) return;
        m_finder.notice(object);
        if (asksForDevices(object) || asksForDevices(object["spec"]["template"])) noticeOwners(object);
        m_snapshot.objects.push_back(finished(std::move(kept)));
    }

    /// Whatever owns GPU work bears on it, whether or not its project is known.
    void noticeOwners(const Value& object) {
        for (const Value& owner : object["metadata"]["ownerReferences"].children()) {
            const std::string& apiVersion = owner["apiVersion"].text();
            const GroupKind kind{api::groupOf(apiVersion).str(), owner["kind"].text()};
            if (m_served.groups.contains(kind.first) && !m_served.reads(kind))
                m_record.addNotModelled(kind, apiVersion);
        }
    }

    const SnapshotOptions& m_options;
    const std::function<bool(const Progress&)>& m_keepGoing;
    Kubectl m_kubectl;
    ServedKinds m_served;
    Scrubber m_scrubber;
    ConfigMapFinder m_finder;
    SnapshotRecord m_record;
    Progress m_progress;
    Snapshot m_snapshot;
};

} // namespace

std::string Snapshot::toJson() const {
    return fmt::format("{{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[\n{}\n]}}\n", fmt::join(objects, ",\n"));
}

std::string Snapshot::toYaml() const {
    std::string text;
    for (const std::string& object : objects)
        text += (text.empty() ? "" : "---\n") + manifest::toYaml(manifest::fromJson(object));
    return text;
}

Result<Snapshot> takeSnapshot(const SnapshotOptions& options, const std::function<bool(const Progress&)>& keepGoing) {
    return SnapshotTaker(options, keepGoing).run();
}

} // namespace stowage::live
