#include "engine/live/renamed_selectors.hpp"

#include "engine/api/devices.hpp"
#include "engine/cel/syntax/lexer.hpp"
#include "engine/cel/syntax/refusal.hpp"
#include "engine/core/text.hpp"
#include "engine/live/renamed_patterns.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/manifest/syntax/json_text.hpp"

#include <re2/re2.h>

namespace stowage::live {
namespace {

using cel::TokenKind;
using manifest::Value;

constexpr std::string_view kOwnWords = "device driver attributes capacity allowMultipleAllocations true false null in "
                                       "cel optional sets strings bool int uint double string bytes list map";

std::vector<std::shared_ptr<const api::Device>> devicesOf(const Value& slice) {
    const auto decoded = api::as<api::ResourceSlice>(manifest::decodeObject(slice, {}).object);
    return decoded ? decoded->devices : decltype(decoded->devices)();
}

/// Empty if it fails on that device.
std::optional<bool> verdictOf(const cel::Selector& selector, const api::Device& device) {
    const Result<bool> verdict = selector.matches(device.facts);
    return verdict ? std::optional(*verdict) : std::nullopt;
}

/// `function` is the one whose first argument it is, if any.
std::string renamedLiteral(const std::string& text, std::string_view function, Pseudonyms& pseudonyms) {
    // Selectors often look for a model in a product's name that they have lowered.
    static const RE2 kModel(R"([^a-z0-9]*([abhlt]|gb|gh|mi|v)\d{1,3}[sx]?[^a-z0-9]*)");
    if ((function == "quantity" && Quantity::parse(text)) || RE2::FullMatch(text, kModel)) return text;
    return isOneOf(function, "matches find findAll") ? withWordsRenamed(text, pseudonyms) : pseudonyms.rename(text);
}

} // namespace

std::string RenamedSelectors::withWordsRenamed(std::string_view expression) {
    std::vector<cel::Token> tokens;
    try {
        tokens = cel::tokenize(expression);
    } catch (const cel::SourceError&) {
        return m_pseudonyms.rename(expression);
    }
    std::string result;
    for (std::size_t i = 0; tokens[i].kind != TokenKind::End; ++i) {
        const cel::Token& token = tokens[i];
        // Comments go too.
        if (i > 0 && token.offset > tokens[i - 1].offset + tokens[i - 1].text.size()) result += ' ';
        if (token.kind == TokenKind::String || token.kind == TokenKind::Bytes) {
            const std::string_view function = i > 1 && tokens[i - 1].text == "(" ? tokens[i - 2].text : "";
            result += token.kind == TokenKind::Bytes ? "b" : "";
            result += toJson(Value::string(renamedLiteral(token.content, function, m_pseudonyms)));
        } else if (token.kind == TokenKind::Word && tokens[i + 1].text != "(" && !isOneOf(token.text, kOwnWords)) {
            result += m_pseudonyms.rename(token.text);
        } else {
            result += token.text;
        }
    }
    return result;
}

void RenamedSelectors::note(std::string_view expression) {
    if (m_entries.contains(expression)) return;
    m_entries[std::string(expression)].before = cel::Selector::compile(expression).value_or(nullptr);
    withWordsRenamed(expression);
}

void RenamedSelectors::replace(Entry& entry) {
    if (entry.attribute.empty()) entry.attribute = fmt::format("selector{}", ++m_replaced);
}

void RenamedSelectors::check(const Value& slice, const Value& renamed) {
    const auto before = devicesOf(slice), after = devicesOf(renamed);
    for (auto& [expression, entry] : m_entries) {
        if (!entry.before) continue;
        if (!entry.after && entry.attribute.empty())
            entry.after = cel::Selector::compile(withWordsRenamed(expression)).value_or(nullptr);
        for (std::size_t i = 0; i < before.size(); ++i) {
            const std::optional<bool> verdict = verdictOf(*entry.before, *before[i]);
            entry.canFail |= !verdict;
            if (!entry.after || verdict != verdictOf(*entry.after, *after.at(i))) replace(entry);
        }
    }
}

std::string RenamedSelectors::rename(std::string_view expression) {
    const auto found = m_entries.find(expression);
    if (found == m_entries.end() || found->second.attribute.empty()) return withWordsRenamed(expression);
    // A device on which it failed has no verdict, so it fails again. Otherwise a device that is added later is not
    // picked.
    const Entry& entry = found->second;
    return fmt::format(R"({0}device.attributes["stowage"].{1})",
                       entry.canFail ? "" : fmt::format(R"("{}" in device.attributes["stowage"] && )", entry.attribute),
                       entry.attribute);
}

void RenamedSelectors::addVerdicts(const Value& slice, Value& renamed) const {
    if (m_replaced == 0) return;
    const auto devices = devicesOf(slice);
    for (std::size_t i = 0; i < devices.size(); ++i) {
        Value& outer = renamed.member("spec").member("devices").children().at(i);
        Value& device = outer.find("basic") ? outer.member("basic") : outer;
        for (const auto& [expression, entry] : m_entries)
            if (const auto verdict = entry.attribute.empty() ? std::nullopt : verdictOf(*entry.before, *devices[i]))
                device.member("attributes")
                    .set("stowage/" + entry.attribute, Value::map({{"bool", Value::boolean(*verdict)}}));
    }
}

} // namespace stowage::live
