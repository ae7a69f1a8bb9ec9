#include "engine/live/scrubber.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/json_text.hpp"

#include <fmt/format.h>

namespace stowage::live {
namespace {

using manifest::Value;

/// By its shape too, since a label may be called `env` or `command`.
bool isPrivate(const Value& member) {
    if (member.isList()) return isOneOf(member.key(), "env envFrom command args commandArgs");
    if (member.isMap())
        return isOneOf(member.key(), "livenessProbe readinessProbe startupProbe lifecycle rayStartParams");
    return isOneOf(member.key(), "entrypoint runtimeEnvYAML serveConfigV2");
}

void scrubMetadata(Value& metadata) {
    metadata.erase("managedFields");
    // Several tools keep a copy of the whole object in an annotation.
    if (Value* annotations = metadata.find("annotations"))
        std::erase_if(annotations->children(), [](const Value& annotation) {
            return annotation.key().find("last-applied") != std::string::npos ||
                   annotation.text().find("\"apiVersion\"") != std::string::npos ||
                   annotation.text().find("\"containers\"") != std::string::npos;
        });
}

} // namespace

void Scrubber::scrub(Value& object) {
    scrubWithin(object, object["kind"].text() != "Pod");
}

void Scrubber::scrubWithin(Value& value, bool isTemplate) {
    if (value.isMap() && isOneOf(value.key(), "labels annotations matchLabels nodeSelector data")) return;
    if (value.key() == "metadata") scrubMetadata(value);
    if (value.key() == "terminated") value.erase("message");

    std::string dropped;
    if (value.isMap())
        std::erase_if(value.children(), [&dropped](const Value& member) {
            if (isPrivate(member)) dropped += member.key() + toJson(member);
            return isPrivate(member);
        });
    for (Value& child : value.children()) scrubWithin(child, isTemplate);
    if (dropped.empty() || !isTemplate || !value.find("name") || !value.find("image")) return;
    const int variant = m_variants.try_emplace(hashText(dropped), m_variants.size()).first->second;
    value.set("env", Value::list({Value::map({{"name", Value::string(fmt::format("DROPPED_{}", variant))}})}));
}

} // namespace stowage::live
