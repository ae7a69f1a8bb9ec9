#include "engine/manifest/decode/kept_part.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/manifest/syntax/json_text.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"

#include <nlohmann/json.hpp>

namespace stowage::manifest {
namespace {

constexpr std::string_view kOmitted = "omitted";

/// What no run reads, but a review shows or a fix's command needs.
void keepRecord(const Field& root, Name kind) {
    root["metadata"]["uid"].keep();
    for (const Field& owner : root["metadata"]["ownerReferences"].items())
        for (const char* key : {"apiVersion", "kind", "name", "uid", "controller", "blockOwnerDeletion"})
            owner[key].keep();
    if (isOneOf(kind.view(), "ReplicaSet Deployment Workload PodGroup")) decodeComplaint(root);
    const Field conditions = root["status"]["conditions"];
    if (const Reads::Read* read = conditions.read(); !read || read->use == Use::None) return;
    for (const Field& condition : conditions.items())
        for (const char* key : {"type", "status"}) condition[key].keep();
}

/// Of the same type, and as empty. `false` counts as empty, since a switch that is off gets no notice.
Value standInFor(const Value& value) {
    const bool holdsText = value.type() == Value::Type::String && !value.text().empty() && value.text() != "false";
    return {value.type(), holdsText ? std::string(kOmitted) : value.text()};
}

class Copier {
public:
    Copier(const Reads& reads, const KeepOptions& options) : m_reads(reads), m_options(options) {}

    Value copy(const Value& value) const {
        const Reads::Read& read = readOf(value);
        if (read.embedded) {
            const Value inner = copy(*read.embedded);
            return Value::string(nlohmann::json::accept(value.text()) ? toJson(inner) : toYaml(inner));
        }
        if (value.type() == Value::Type::String && read.use >= Use::Name)
            return Value::string(rewritten(value.text(), read.use));
        Value kept = standInFor(value);
        for (const Value& child : value.children())
            if (const Reads::Read& ofChild = readOf(child); ofChild.use != Use::None)
                kept.addMember(keyOf(child, ofChild), copy(child), 0);
        if (read.use >= Use::Emptiness && kept.children().empty() && !value.children().empty()) {
            if (value.isMap())
                kept.set(kOmitted, Value::boolean(true));
            else
                kept.append(standInFor(value.children().front()));
        }
        if (read.revision && kept.isMap() && m_options.finishTemplate) m_options.finishTemplate(kept, *read.revision);
        return kept;
    }

private:
    const Reads::Read& readOf(const Value& value) const {
        static const Reads::Read kUnread;
        const auto found = m_reads.values.find(&value);
        return found == m_reads.values.end() ? kUnread : found->second;
    }

    std::string rewritten(std::string_view text, Use use) const {
        return m_options.rewrite && use != Use::Term ? m_options.rewrite(text, use) : std::string(text);
    }

    std::string keyOf(const Value& member, const Reads::Read& read) const {
        const std::string& key = member.key();
        if (!read.hasChosenKey || read.fixedKeyLength >= key.size()) return key;
        return key.substr(0, read.fixedKeyLength) + rewritten(key.substr(read.fixedKeyLength), Use::Name);
    }

    const Reads& m_reads;
    const KeepOptions& m_options;
};

} // namespace

Value keptPart(const Value& object, const KeepOptions& options) {
    Reads reads;
    const Decoded decoded = decodeObject(object, {}, &reads);
    if (!decoded.object) return {};
    Findings findings{.root = &object, .reads = &reads};
    keepRecord(Field(findings), decoded.key.kind);
    return Copier(reads, options).copy(object);
}

} // namespace stowage::manifest
