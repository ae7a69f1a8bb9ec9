#include "engine/live/snapshot.hpp"

#include "engine/api/snapshot.hpp"
#include "engine/live/discovery.hpp"
#include "engine/live/redactor.hpp"
#include "engine/live/scrubber.hpp"
#include "engine/manifest/json_text.hpp"
#include "engine/manifest/parsers.hpp"
#include "engine/manifest/yaml_writer.hpp"

#include <cctype>

#include <fmt/chrono.h>
#include <fmt/ranges.h>

namespace stowage::live {
namespace {

using manifest::Value;
using Cause = Refusal::Cause;

constexpr std::string_view kKueueConfigMap = "kueue-manager-config";
/// Under the names that their charts give them, in whichever namespace.
constexpr std::string_view kSchedulerConfigMaps[] = {"cluster-autoscaler-priority-expander",
                                                     "volcano-scheduler-configmap", "volcano-controller-configmap",
                                                     kKueueConfigMap};
constexpr std::size_t kMostObjects = 2'000'000;

std::string urlEncoded(std::string_view text) {
    std::string encoded;
    for (const unsigned char c : text)
        encoded += std::isalnum(c) ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    return encoded;
}

/// Kueue's ConfigMap is only a wrapping for its Configuration.
Value unwrapped(Value object) {
    if (object["kind"].text() != "ConfigMap" || object["metadata"]["name"].text() != kKueueConfigMap) return object;
    Value inner;
    manifest::parseYaml(object["data"]["controller_manager_config.yaml"].text(),
                        [&inner](Value value, std::string_view) { inner = std::move(value); });
    return inner;
}

class Importer {
public:
    Importer(const SnapshotOptions& options, const std::function<bool(const Progress&)>& keepGoing)
        : m_options(options), m_keepGoing(keepGoing), m_kubectl(options.target, [this] { return goesOn(); }) {}

    Result<Snapshot> run() {
        const Answer<Value> version = m_kubectl.get("/version");
        if (!version) return failure(version.error().message);
        Answer<std::vector<Collection>> collections = discover(m_kubectl);
        if (!collections) return failure(collections.error().message);
        for (const std::string_view name : kSchedulerConfigMaps)
            collections->push_back(
                {"v1", "ConfigMap", fmt::format("/api/v1/configmaps?fieldSelector=metadata.name%3D{}", name)});

        m_progress.kinds = static_cast<int>(collections->size());
        m_snapshot.objects.emplace_back();
        for (const Collection& collection : *collections) {
            m_progress.kind = collection.kind;
            const Answer<void> done = collection.path.empty()
                                          ? tl::unexpected(Refusal{Cause::ServerFault, collection.fault})
                                          : list(collection);
            if (!done && done.error().cause == Cause::Fatal)
                return failure(fmt::format("while reading {} objects, {}", collection.kind, done.error().message));
            if (!done) noteGap(collection, done.error());
            ++m_progress.kindsDone;
        }
        if (m_snapshot.objects.size() == 1 && !m_snapshot.gaps.empty())
            return failure("this user may list nothing that Stowage reads");
        if (m_options.redact)
            for (auto text = m_snapshot.objects.begin() + 1; text != m_snapshot.objects.end(); ++text) {
                Value object = manifest::fromJson(std::move(*text));
                m_redactor.redact(object);
                *text = toJson(object);
            }
        m_snapshot.objects.front() = toJson(record(*version));
        return std::move(m_snapshot);
    }

private:
    bool goesOn() {
        m_progress.objects = std::max<std::size_t>(m_snapshot.objects.size(), 1) - 1;
        return !m_keepGoing || m_keepGoing(m_progress);
    }

    /// Keeps all of it, or nothing.
    Answer<void> list(const Collection& collection) {
        constexpr int kMostRestarts = 2;
        const std::size_t before = m_snapshot.objects.size();
        std::string token;
        for (int restarts = 0;;) {
            Answer<Value> page = m_kubectl.get(
                fmt::format("{}{}limit={}{}{}", collection.path, collection.kind == "ConfigMap" ? '&' : '?',
                            m_options.pageSize, token.empty() ? "" : "&continue=", urlEncoded(token)));
            if (!page) {
                m_snapshot.objects.resize(before);
                if (page.error().cause != Cause::PageExpired || ++restarts > kMostRestarts)
                    return tl::unexpected(page.error());
                token.clear();
                continue;
            }
            for (Value& item : page->member("items").children()) keep(collection, std::move(item));
            if (m_snapshot.objects.size() > kMostObjects)
                return tl::unexpected(
                    Refusal{Cause::Fatal, fmt::format("the limit of {} objects was reached", kMostObjects)});
            token = (*page)["metadata"]["continue"].text();
            if (token.empty()) return {};
        }
    }

    void keep(const Collection& collection, Value item) {
        Value object = Value::map(
            {{"apiVersion", Value::string(collection.apiVersion)}, {"kind", Value::string(collection.kind)}});
        for (Value& member : item.children())
            if (const std::string key = member.key(); !object.find(key)) object.addMember(key, std::move(member), 0);
        object = unwrapped(std::move(object));
        if (!object.isMap()) return;
        m_scrubber.scrub(object);
        if (m_options.redact) m_redactor.study(object);
        m_snapshot.objects.push_back(toJson(object));
    }

    void noteGap(const Collection& collection, const Refusal& refusal) {
        const std::string_view why = refusal.cause == Cause::Forbidden ? "Forbidden" : "Failed";
        const std::string gap =
            api::describeGap(collection.apiVersion, collection.kind, refusal.cause == Cause::Forbidden);
        if (refusal.cause == Cause::NotServed || std::ranges::count(m_snapshot.gaps, gap) > 0) return;
        m_snapshot.gaps.push_back(gap);
        m_unread.append(Value::map({{"apiVersion", Value::string(collection.apiVersion)},
                                    {"kind", Value::string(collection.kind)},
                                    {"reason", Value::string(why)}}));
    }

    Value record(const Value& version) const {
        const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
        Value spec = Value::map({{"takenAt", Value::string(fmt::format("{:%FT%TZ}", fmt::gmtime(now)))},
                                 {"serverVersion", Value::string(version["gitVersion"].text())},
                                 {"redacted", Value::boolean(m_options.redact)},
                                 {"unread", m_unread}});
        if (!m_options.redact && !m_options.target.context.empty())
            spec.set("context", Value::string(m_options.target.context));
        return Value::map({{"apiVersion", Value::string("stowage/v1")},
                           {"kind", Value::string("Snapshot")},
                           {"metadata", Value::map({{"name", Value::string("cluster")}})},
                           {"spec", spec}});
    }

    const SnapshotOptions& m_options;
    const std::function<bool(const Progress&)>& m_keepGoing;
    Kubectl m_kubectl;
    Scrubber m_scrubber;
    Redactor m_redactor;
    Progress m_progress;
    Snapshot m_snapshot;
    Value m_unread = Value::list();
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
    return Importer(options, keepGoing).run();
}

} // namespace stowage::live
