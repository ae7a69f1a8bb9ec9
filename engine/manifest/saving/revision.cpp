#include "engine/manifest/saving/revision.hpp"

#include "engine/manifest/document/identity.hpp"
#include "engine/manifest/document/reader.hpp"
#include "engine/manifest/saving/piece_edits.hpp"

#include <algorithm>

#include <oneapi/tbb/parallel_for.h>

namespace stowage::manifest {
namespace {

/// Where the objects of one identity stand in the files. The first gives its place in the document, and the last what
/// it says.
struct Occurrences {
    ManifestPtr first;
    ManifestPtr last;
    std::size_t position = 0;
    bool stays = false;
};

class Reviser {
public:
    explicit Reviser(std::span<const SourceFile> files) : m_files(files) {
        for (const SourceFile& file : files)
            for (const ManifestPtr& manifest : file.manifests) {
                const auto [found, isNew] =
                    m_written.try_emplace(identityOf(*manifest), Occurrences{manifest, manifest, m_order.size()});
                found->second.last = manifest;
                if (isNew) m_order.push_back(&found->second);
            }
    }

    Revision revise(const Document& document) {
        std::vector<Occurrences*> counterparts;
        for (const ManifestPtr& manifest : document.manifests()) {
            const auto found = m_written.find(identityOf(*manifest));
            counterparts.push_back(found == m_written.end() ? nullptr : &found->second);
            if (counterparts.back()) counterparts.back()->stays = true;
        }
        std::size_t next = 0;
        for (std::size_t i = 0; i < counterparts.size(); ++i) {
            const ManifestPtr& manifest = document.manifests()[i];
            Occurrences* written = counterparts[i] ? counterparts[i] : renamedTo(*manifest, next);
            if (!written) {
                m_revision.appended.push_back(manifest);
                continue;
            }
            next = written->position + 1;
            succeed(*written, manifest);
        }
        for (const SourceFile& file : m_files)
            for (const ManifestPtr& manifest : file.manifests)
                if (!m_written.at(identityOf(*manifest)).stays) m_revision.successors[manifest.get()];
        pinTwins();
        return std::move(m_revision);
    }

private:
    /// A new object in the place of one of its kind that has gone is taken for that one, so that its comments stay.
    Occurrences* renamedTo(const Manifest& manifest, std::size_t position) {
        Occurrences* written = position < m_order.size() ? m_order[position] : nullptr;
        if (!written || written->stays || written->first != written->last ||
            written->last->key.kind != manifest.key.kind)
            return nullptr;
        written->stays = true;
        return written;
    }

    /// Alike objects with a `generateName` are named by their order. Once that is upset, their names have to be
    /// written.
    void pinTwins() {
        const auto isUpset = [](const auto& entry) {
            return entry.first->isNamedHere && (entry.second.empty() || entry.second.back().get() != entry.first);
        };
        if (std::ranges::none_of(m_revision.successors, isUpset)) return;
        for (const Occurrences* written : m_order) {
            const ManifestPtr& manifest = written->last;
            if (!manifest->isNamedHere || !written->stays) continue;
            const Read<Document> alone = readText(manifest->toYaml(), {});
            if (alone->manifests().front()->key == manifest->key) continue;
            ManifestPtr& successor =
                m_revision.successors.try_emplace(manifest.get(), 1, manifest).first->second.back();
            successor = readValue(successor->tree(), {}).value();
        }
    }

    void succeed(const Occurrences& written, const ManifestPtr& manifest) {
        const bool isSame = manifest == written.last ||
                            (!manifest->source.text.empty() && manifest->source.text == written.last->source.text);
        if (!isSame) m_revision.successors[written.last.get()] = {manifest};
        if (m_revision.appended.empty()) return;
        // So far nothing came after them, but now this does.
        std::vector<ManifestPtr>& successors =
            m_revision.successors.try_emplace(written.first.get(), 1, written.first).first->second;
        successors.insert(successors.begin(), m_revision.appended.begin(), m_revision.appended.end());
        m_revision.appended.clear();
    }

    std::span<const SourceFile> m_files;
    std::unordered_map<Identity, Occurrences> m_written;
    std::vector<Occurrences*> m_order;
    Revision m_revision;
};

/// Puts `---` between the texts that it is given.
class DocumentJoiner {
public:
    explicit DocumentJoiner(const TextSink& sink) : m_sink(sink) {}

    void startDocument() { m_needsSeparator = m_hasWritten; }
    bool write(std::string_view part) {
        if (part.empty()) return true;
        if (std::exchange(m_needsSeparator, false) &&
            !m_sink(std::string(m_endsLine ? "" : "\n") + (part.starts_with("---") ? "" : "---\n")))
            return false;
        m_hasWritten = true;
        m_endsLine = part.ends_with('\n');
        return m_sink(part);
    }

    bool writeEach(std::span<const ManifestPtr> manifests) {
        constexpr std::size_t kBatch = 4096;
        for (; !manifests.empty(); manifests = manifests.subspan(std::min(kBatch, manifests.size()))) {
            std::vector<std::string> texts(std::min(kBatch, manifests.size()));
            tbb::parallel_for(std::size_t{0}, texts.size(), [&](std::size_t i) { texts[i] = manifests[i]->toYaml(); });
            for (const std::string& text : texts) {
                startDocument();
                if (!write(text)) return false;
            }
        }
        return true;
    }

private:
    const TextSink& m_sink;
    bool m_hasWritten = false;
    bool m_needsSeparator = false;
    bool m_endsLine = true;
};

TextEdits editsWithin(const SourceFile& file, const Revision& revision) {
    if (revision.successors.empty()) return {};
    const std::vector<Stretch> stretches = changedStretches(file, revision);
    std::vector<TextEdits> each(stretches.size());
    tbb::parallel_for(std::size_t{0}, each.size(), [&](std::size_t i) { each[i] = editsOf(stretches[i], revision); });
    TextEdits all;
    for (std::size_t i = 0; i < each.size(); ++i) {
        const auto offset = static_cast<std::size_t>(stretches[i].piece.text.data() - file.text->data());
        for (TextEdit& edit : each[i]) all.push_back({edit.begin + offset, edit.end + offset, std::move(edit.text)});
    }
    return all;
}

} // namespace

Revision revisionOf(std::span<const SourceFile> files, const Document& document) {
    return Reviser(files).revise(document);
}

TextEdits textEditsOf(const SourceFile& file, const Revision& revision) {
    const std::string_view text = *file.text;
    TextEdits edits = editsWithin(file, revision);
    if (revision.appended.empty()) return edits;
    std::string tail = revisedText({}, {.appended = revision.appended});
    if (!text.empty() && !text.ends_with("---\n") && !tail.starts_with("---")) tail.insert(0, "---\n");
    if (!text.empty() && !text.ends_with('\n')) tail.insert(0, "\n");
    edits.push_back({text.size(), text.size(), std::move(tail)});
    return edits;
}

bool printRevised(std::span<const SourceFile> files, const Revision& revision, const TextSink& sink) {
    if (files.size() == 1 && files[0].text) return printEdited(*files[0].text, textEditsOf(files[0], revision), sink);
    DocumentJoiner joiner(sink);
    for (const SourceFile& file : files) {
        joiner.startDocument();
        std::vector<ManifestPtr> objects;
        if (!file.text)
            for (const ManifestPtr& manifest : file.manifests)
                std::ranges::copy(successorsOf(manifest, revision), std::back_inserter(objects));
        if (file.text ? !printEdited(*file.text, editsWithin(file, revision),
                                     std::bind_front(&DocumentJoiner::write, &joiner))
                      : !joiner.writeEach(objects))
            return false;
    }
    return joiner.writeEach(revision.appended);
}

std::string revisedText(std::span<const SourceFile> files, const Revision& revision) {
    std::string text;
    printRevised(files, revision, [&text](std::string_view part) {
        text += part;
        return true;
    });
    return text;
}

} // namespace stowage::manifest
