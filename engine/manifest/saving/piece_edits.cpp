#include "engine/manifest/saving/piece_edits.hpp"

#include "engine/manifest/document/file_objects.hpp"
#include "engine/manifest/saving/yaml_patch.hpp"
#include "engine/manifest/saving/yaml_spans.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

/// A shorter list is parsed whole.
constexpr std::size_t kFewestItemsEditedApart = 200;

/// What `successor` is written as in the place of `manifest`, which was written as `written`.
Value treeInPlaceOf(const Value& written, const ManifestPtr& manifest, const ManifestPtr& successor) {
    Value tree = successor->tree();
    if (tree == manifest->tree() && successor->isNamedHere == manifest->isNamedHere) return written;
    if (successor->isNamedHere) tree.member("metadata").erase("name");
    // An item may leave its kind to its list.
    if (!written.find("kind") && successor->key.kind == manifest->key.kind &&
        successor->apiVersion == manifest->apiVersion)
        for (const char* field : {"apiVersion", "kind"})
            if (!written.find(field)) tree.erase(field);
    return tree;
}

/// Walks the list as the reader did, and takes its objects off `manifests`.
void reviseList(Value& list, std::span<const ManifestPtr>& manifests, const Revision& revision) {
    std::vector<Value>& items = (list.isList() ? list : list.member("items")).children();
    for (Value& item : std::exchange(items, {})) {
        if (isListOfObjects(item)) {
            reviseList(items.emplace_back(std::move(item)), manifests, revision);
            continue;
        }
        const ManifestPtr& manifest = manifests.front();
        manifests = manifests.subspan(1);
        for (const ManifestPtr& successor : successorsOf(manifest, revision))
            items.push_back(successor == manifest ? item : treeInPlaceOf(item, manifest, successor));
    }
}

std::string joined(std::span<const ManifestPtr> manifests) {
    return revisedText({}, {.appended = {manifests.begin(), manifests.end()}});
}

/// A document that is one object.
class ObjectText {
public:
    ObjectText(std::string_view text, bool opensFile) : m_text(text) {
        const YamlSpan root = spansOf(text).value();
        m_begin = m_head = startOfLine(text, root.begin);
        m_end = std::min(endOfLine(text, root.end) + 1, text.size());
        const std::size_t separator = text.substr(0, m_begin + 3).rfind("\n---");
        m_hasSeparator = separator != std::string_view::npos || text.starts_with("---");
        if (m_hasSeparator) m_head = separator + 1;
        // What stands above a file's first object may be about the whole file.
        m_isUnderHeader = opensFile && m_head == 0;
    }

    TextEdit insertBefore(const std::string& documents) const {
        return m_hasSeparator ? TextEdit{m_head, m_head, "---\n" + documents}
                              : TextEdit{m_begin, m_begin, documents + "---\n"};
    }
    TextEdit insertAfter(const std::string& documents) const {
        return {m_text.size(), m_text.size(), (m_text.ends_with('\n') ? "---\n" : "\n---\n") + documents};
    }
    TextEdit replace(const std::string& documents) const {
        if (documents.empty()) return {m_isUnderHeader ? m_begin : m_head, m_end};
        return {m_begin, m_end, (m_text.substr(m_begin).starts_with("---") ? "---\n" : "") + documents};
    }

private:
    std::string_view m_text;
    std::size_t m_head = 0;  ///< Its separator, if it has one.
    std::size_t m_begin = 0; ///< The first line of the object itself.
    std::size_t m_end = 0;
    bool m_hasSeparator = false;
    bool m_isUnderHeader = false;
};

TextEdits editsOfObject(const Stretch& stretch, const Value& written, std::span<const ManifestPtr> successors) {
    const ManifestPtr& manifest = stretch.manifests.front();
    const ObjectText page(stretch.piece.text, stretch.opensFile);
    const auto heir = std::find_if(successors.rbegin(), successors.rend(),
                                   [&](const ManifestPtr& each) { return each->key.kind == manifest->key.kind; });
    if (heir == successors.rend()) return {page.replace(joined(successors))};
    TextEdits edits = patchYaml(stretch.piece.text, written, treeInPlaceOf(written, manifest, *heir));
    if (const std::span before(successors.begin(), heir.base() - 1); !before.empty())
        edits.insert(edits.begin(), page.insertBefore(joined(before)));
    if (const std::span after(heir.base(), successors.end()); !after.empty())
        edits.push_back(page.insertAfter(joined(after)));
    return edits;
}

} // namespace

std::span<const ManifestPtr> successorsOf(const ManifestPtr& manifest, const Revision& revision) {
    const auto found = revision.successors.find(manifest.get());
    return found == revision.successors.end() ? std::span(&manifest, 1) : std::span(found->second);
}

std::vector<Stretch> changedStretches(const SourceFile& file, const Revision& revision) {
    std::vector<Stretch> stretches;
    std::span<const ManifestPtr> rest = file.manifests;
    const auto takeBefore = [](std::span<const ManifestPtr>& manifests, const Piece* next) {
        const auto end = std::ranges::find_if(manifests, [next](const ManifestPtr& manifest) {
            return next && manifest->source.text.data() >= next->text.data();
        });
        const std::span<const ManifestPtr> taken(manifests.begin(), end);
        manifests = manifests.subspan(taken.size());
        return taken;
    };
    const auto add = [&](const Piece& piece, std::span<const ManifestPtr> manifests) {
        if (std::ranges::any_of(manifests, [&](const auto& each) { return revision.successors.contains(each.get()); }))
            stretches.push_back({piece, manifests, piece.line == 1});
    };
    const std::vector<Section> sections = cutIntoSections(*file.text);
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const std::vector<Piece>& items = sections[i].items;
        std::span<const ManifestPtr> own = takeBefore(rest, i + 1 < sections.size() ? &sections[i + 1].whole : nullptr);
        // Where the reader had to parse a list whole, its items lean on one another.
        const auto wasCutOut = [](const ManifestPtr& each) { return each->source.form == Excerpt::Form::YamlItem; };
        if (items.size() < kFewestItemsEditedApart || !std::ranges::all_of(own, wasCutOut))
            add(sections[i].whole, own);
        else
            for (std::size_t j = 0; j < items.size(); ++j)
                add(items[j], takeBefore(own, j + 1 < items.size() ? &items[j + 1] : nullptr));
    }
    return stretches;
}

TextEdits editsOf(const Stretch& stretch, const Revision& revision) {
    const std::string_view text = stretch.piece.text;
    std::span<const ManifestPtr> manifests = stretch.manifests;
    const Value written = valueOfYaml(text);
    if (!isListOfObjects(written)) return editsOfObject(stretch, written, successorsOf(manifests.front(), revision));
    Value revised = written;
    reviseList(revised, manifests, revision);
    if (stretch.piece.form == Excerpt::Form::YamlItem && revised.children().empty())
        return {{0, std::min(endOfLine(text, spansOf(text).value().end) + 1, text.size())}};
    return patchYaml(text, written, revised);
}

} // namespace stowage::manifest
