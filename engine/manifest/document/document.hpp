#pragma once

#include "engine/api/object.hpp"
#include "engine/api/scenario.hpp"
#include "engine/core/result.hpp"
#include "engine/core/shared.hpp"
#include "engine/manifest/syntax/value.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace stowage::manifest {

/// A stretch of a file's text, which it keeps alive.
struct Excerpt {
    /// An item is one of a YAML list, with its dash. It, or JSON, may leave its kind to the list that it was in.
    enum class Form : std::uint8_t { YamlDocument, YamlItem, Json };

    std::shared_ptr<const std::string> file;
    std::string_view text;
    Form form = Form::YamlDocument;
};

/// One object of the input: what was written, and what Stowage understands of it.
struct Manifest {
    api::ObjectKey key;
    Name apiVersion;
    SourceLocation location;
    api::ObjectPtr object; ///< Null for a kind that is not modelled, which is kept all the same.
    Notices notices;

    /// As it was written, comments included; or, where that cannot be parsed by itself, the tree.
    Excerpt source;
    std::shared_ptr<const Value> parsed;
    bool isNamedHere = false; ///< It was written with only a `generateName`.

    Value tree() const;
    /// One YAML document, ending in a newline. It is the user's own text where there is any.
    std::string toYaml() const;
};
using ManifestPtr = std::shared_ptr<const Manifest>;

/// The objects that were read from one file, in its order. Those that a later one replaces are among them.
struct SourceFile {
    /// Null unless it is YAML that holds these objects and no others.
    std::shared_ptr<const std::string> text;
    std::vector<ManifestPtr> manifests;
};

/// The objects that a run is a function of. It is a value: a copy is cheap, and an edit leaves copies alone.
class Document {
public:
    Document() = default;
    /// Of two objects of one identity the later counts, with a notice if they differ.
    explicit Document(std::vector<SourceFile> files);
    // Defined once, as they are slow to compile.
    Document(const Document& other);
    Document(Document&& other) noexcept;
    Document& operator=(const Document& other);
    Document& operator=(Document&& other) noexcept;
    ~Document();

    const std::vector<ManifestPtr>& manifests() const {
        static const std::vector<ManifestPtr> kNone;
        return m_manifests ? *m_manifests : kNone;
    }
    /// What it was read from, whatever has been done to it since.
    std::span<const SourceFile> files() const { return m_files ? *m_files : std::span<const SourceFile>(); }
    /// Of a job that is submitted more than once, the last submission by that time.
    ManifestPtr find(const api::ObjectKey& key, Time at = kNever) const;
    /// Null when there is none.
    ManifestPtr scenarioManifest() const { return m_scenario; }
    /// The defaults when there is none.
    const api::Scenario& scenario() const;
    /// What reading found: about the files, then about each object.
    Notices notices() const;

    /// Each replaces the object of its identity where that stands, or goes at the end. A Scenario replaces any other.
    void put(const std::vector<ManifestPtr>& manifests);
    void put(const Document& other);
    /// Where `former` stands, even if `next` has another identity. A null one removes it.
    void replace(const ManifestPtr& former, ManifestPtr next);
    void remove(const api::ObjectKey& key);
    void addNotice(Notice notice) { m_notices.push_back(std::move(notice)); }

    /// YAML that reads back as this document. It is the text of its files, as far as that still holds.
    std::string toYaml() const;

private:
    Shared<std::vector<ManifestPtr>> m_manifests;
    ManifestPtr m_scenario; ///< One of those.
    Notices m_notices;
    std::shared_ptr<const std::vector<SourceFile>> m_files;
};

} // namespace stowage::manifest
