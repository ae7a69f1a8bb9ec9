#include "engine/manifest/document/lesson.hpp"

#include "engine/manifest/edits/edits.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

/// As `kubectl patch --type merge` does: maps are merged, null removes, and all else is replaced.
void merge(Value& target, const Value& patch) {
    for (const Value& member : patch.children()) {
        if (member.isNull())
            target.erase(member.key());
        else if (member.isMap() && target[member.key()].isMap())
            merge(target.member(member.key()), member);
        else
            target.set(member.key(), member);
    }
}

class ChangeApplier {
public:
    ChangeApplier(Document document, Name file) : m_document(std::move(document)), m_file(file) {}

    Read<Document> make(const Value& change) {
        for (const Value& reference : change["remove"].children())
            if (const ManifestPtr found = find(reference)) m_document.remove(found->key);
        for (const Value& object : change["put"].children()) put(object);
        for (const Value& patch : change["patch"].children()) {
            const ManifestPtr found = find(patch["object"]);
            if (!found) continue;
            Value object = found->tree();
            merge(object, patch["merge"]);
            put(std::move(object), found);
        }
        if (change["scenario"].isMap() || change["timeline"].isList()) {
            Value scenario = scenarioOf(m_document);
            merge(scenario.member("spec"), change["scenario"]);
            for (const Value& entry : change["timeline"].children())
                scenario.member("spec").member("timeline").append(entry);
            put(std::move(scenario));
        }
        if (!m_faults.empty()) return tl::unexpected(std::move(m_faults));
        return std::move(m_document);
    }

private:
    ManifestPtr find(const Value& reference) {
        const auto isNamed = [&](const ManifestPtr& manifest) { return toString(manifest->key) == reference.text(); };
        const auto count = std::ranges::count_if(m_document.manifests(), isNamed);
        if (count == 1) return *std::ranges::find_if(m_document.manifests(), isNamed);
        m_faults.push_back({Severity::Error,
                            {m_file, reference.line()},
                            {},
                            fmt::format("{} {}", count ? "more than one object is" : "there is no", reference.text())});
        return nullptr;
    }

    void put(Value object, const ManifestPtr& former = nullptr) {
        const Read<ManifestPtr> manifest = readValue(std::move(object), m_file.view());
        if (!manifest)
            m_faults.insert(m_faults.end(), manifest.error().begin(), manifest.error().end());
        else if (former && former->key == (*manifest)->key) // Its `submit-at` may be another.
            m_document.replace(former, *manifest);
        else
            m_document.put({*manifest});
    }

    Document m_document;
    Name m_file;
    Notices m_faults;
};

} // namespace

std::vector<const Lesson::Scene*> Lesson::scenes() const {
    std::vector<const Scene*> all;
    for (const Step& step : steps) {
        all.push_back(&step.scene);
        if (!step.choices.empty()) all.push_back(&step.revealed);
    }
    all.insert(all.end(), {&goalScene, &solved});
    return all;
}

std::shared_ptr<const Lesson> lessonOf(const Document& document) {
    static const Name kKind("Lesson");
    for (const ManifestPtr& manifest : document.manifests())
        if (const auto lesson = manifest->key.kind == kKind ? api::as<Lesson>(manifest->object) : nullptr)
            return lesson;
    return nullptr;
}

Read<Document> documentAt(Document start, const Lesson& lesson, const Lesson::Scene& last) {
    Read<Document> document = std::move(start);
    for (const Lesson::Scene* scene : lesson.scenes()) {
        if (!scene->change.isNull())
            document = ChangeApplier(std::move(*document), lesson.location.file).make(scene->change);
        if (!document || scene == &last) break;
    }
    return document;
}

} // namespace stowage::manifest
