#include "engine/manifest/saving/yaml_patch.hpp"

#include "engine/manifest/saving/yaml_spans.hpp"
#include "engine/manifest/syntax/alignment.hpp"
#include "engine/manifest/syntax/json_text.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"

#include <functional>
#include <span>

namespace stowage::manifest {
namespace {

using Form = YamlSpan::Form;

/// Without its last newline, and with every line but the first moved to the column.
std::string indented(std::string_view block, std::size_t column) {
    std::string text;
    block.remove_suffix(block.ends_with('\n') ? 1 : 0);
    for (std::size_t i = 0; i < block.size(); ++i) {
        if (i > 0 && block[i - 1] == '\n' && block[i] != '\n') text.append(column, ' ');
        text += block[i];
    }
    return text;
}

/// What becomes of one entry of a map or a list.
struct EntryChange {
    const YamlSpan* span = nullptr; ///< Null for a new one.
    const Value* before = nullptr;
    const Value* after = nullptr; ///< Null for one that goes.

    bool stays() const { return span && after; }
};

class Patcher {
public:
    /// A wary one leans on no anchor, and writes each new value on one line, which is right in any place.
    Patcher(std::string_view text, bool isWary) : m_text(text), m_isWary(isWary) {}

    /// False if it has to be written anew as a whole.
    bool patchEntries(const YamlSpan& span, const Value& before, const Value& after) {
        if (before.type() != after.type() || (span.form != Form::Block && span.form != Form::Flow)) return false;
        const std::vector<EntryChange> changes =
            after.isMap() ? fatesInMap(span, before, after) : fatesInList(span, before, after);
        if (std::ranges::none_of(changes, &EntryChange::stays)) return before == after && span.children.empty();
        const YamlSpan* last = nullptr;
        for (auto from = changes.begin(); from != changes.end();) {
            const auto kept = std::find_if(from, changes.end(), std::mem_fn(&EntryChange::stays));
            patchGap(span, after.isMap(), {from, kept}, last, kept == changes.end() ? nullptr : kept->span);
            if (kept == changes.end()) break;
            patchEntry(span, after.isMap(), *kept);
            last = kept->span;
            from = kept + 1;
        }
        return true;
    }

    TextEdits take() { return std::move(m_edits); }

private:
    std::vector<EntryChange> fatesInMap(const YamlSpan& span, const Value& before, const Value& after) const {
        std::vector<EntryChange> changes;
        for (const YamlSpan& child : span.children) {
            if (child.key == "<<")
                changes.push_back({&child, &before, m_isWary ? nullptr : &before});
            else
                changes.push_back({&child, &before[child.key], after.find(child.key)});
        }
        for (const Value& member : after.children()) {
            const Value* inherited = m_isWary ? nullptr : before.find(member.key());
            if (std::ranges::count(span.children, member.key(), &YamlSpan::key) == 0 &&
                !(inherited && *inherited == member))
                changes.push_back({.after = &member});
        }
        return changes;
    }

    static std::vector<EntryChange> fatesInList(const YamlSpan& span, const Value& before, const Value& after) {
        std::vector<EntryChange> changes;
        for (const Pairing pairing : align(before.children(), after.children(), true)) {
            EntryChange& change = changes.emplace_back();
            if (!pairing.isAdded()) change = {&span.children[pairing.before], &before.children()[pairing.before]};
            if (!pairing.isRemoved()) change.after = &after.children()[pairing.after];
        }
        return changes;
    }

    std::size_t columnOf(const YamlSpan& child) const { return child.entry - startOfLine(m_text, child.entry); }

    /// The entry's comments, to stand above what is written in its place.
    std::string commentsAbove(const YamlSpan& span, std::size_t end) const {
        const std::string comments = commentsIn(m_text, span, end);
        return comments.empty() ? "" : indented(comments, columnOf(span)) + "\n" + std::string(columnOf(span), ' ');
    }

    /// With its key or its dash. `beside` is an entry of the same collection, whose style it takes.
    std::string entryText(const YamlSpan& parent, bool inMap, const Value& value, const YamlSpan& beside) const {
        constexpr std::size_t kLongestInFlow = 100;
        const std::string lead = inMap ? toFlowYaml(Value::string(value.key())) + ": " : "- ";
        const std::string flow = toFlowYaml(value);
        if (parent.form == Form::Flow) return inMap ? lead + flow : flow;
        if (m_isWary || (beside.form == Form::Flow && !beside.children.empty() && flow.size() <= kLongestInFlow))
            return lead + flow;
        return indented(toYaml(inMap ? Value::map({{value.key(), value}}) : Value::list({value})), columnOf(beside));
    }

    void patchEntry(const YamlSpan& parent, bool inMap, const EntryChange& change) {
        const YamlSpan& span = *change.span;
        const Value &before = *change.before, &after = *change.after;
        const bool mayLeanOnAnchor = m_isWary && span.form != Form::Scalar;
        if ((before == after && !mayLeanOnAnchor) || patchEntries(span, before, after)) return;
        const bool isOneLine = !after.isMap() && !after.isList() && after.text().find('\n') == std::string::npos;
        if (span.form != Form::Scalar || span.begin == span.end || !isOneLine)
            return m_edits.push_back({span.entry, span.end,
                                      (parent.form == Form::Block ? commentsAbove(span, span.end) : "") +
                                          entryText(parent, inMap, after, span)});
        const bool isQuoted = m_text[span.begin] == '"' && after.type() == Value::Type::String;
        const bool isInBlock = parent.form == Form::Block && !m_isWary;
        m_edits.push_back({span.begin, span.end,
                           isQuoted    ? toJson(after)
                           : isInBlock ? indented(toYaml(Value::list({after})).substr(2), 0)
                                       : toFlowYaml(after)});
    }

    /// The entries that go and come between two that stay, of which one may be null.
    void patchGap(const YamlSpan& parent, bool inMap, std::span<const EntryChange> gap, const YamlSpan* last,
                  const YamlSpan* next) {
        const bool isFlow = parent.form == Form::Flow;
        const YamlSpan& beside = last ? *last : *next;
        const std::string separator = isFlow ? ", " : "\n" + std::string(columnOf(beside), ' ');
        std::string added;
        std::vector<const YamlSpan*> gone;
        for (const EntryChange& change : gap) {
            if (change.span)
                gone.push_back(change.span);
            else if (last)
                added += separator + entryText(parent, inMap, *change.after, beside);
            else
                added += entryText(parent, inMap, *change.after, beside) + separator;
        }
        if (gap.empty()) return;
        // What takes an entry's place is often the same thing, moved.
        for (auto span = gone.rbegin(); !isFlow && !added.empty() && span != gone.rend(); ++span)
            added.insert(last ? separator.size() : 0, commentsAbove(**span, endOfLine(m_text, (*span)->end)));
        if (isFlow && last) return m_edits.push_back({last->end, gone.empty() ? last->end : gone.back()->end, added});
        // The first entry of a block may share its line with a dash.
        if (!last) return removeFirst(gone, *next, isFlow, std::move(added));
        m_edits.push_back({endOfLine(m_text, last->end), endOfLine(m_text, last->end), std::move(added)});
        for (const YamlSpan* span : gone)
            m_edits.push_back({startOfLine(m_text, span->entry) - 1, endOfLine(m_text, span->end)});
    }

    void removeFirst(const std::vector<const YamlSpan*>& gone, const YamlSpan& next, bool isFlow, std::string added) {
        if (gone.empty()) return m_edits.push_back({next.entry, next.entry, std::move(added)});
        // Comments above the entry that stays are its own.
        const std::size_t end =
            isFlow ? next.entry : m_text.find_first_not_of(" \n", endOfLine(m_text, gone.back()->end));
        m_edits.push_back({gone.front()->entry, end, std::move(added)});
    }

    std::string_view m_text;
    bool m_isWary;
    TextEdits m_edits;
};

} // namespace

TextEdits patchYaml(std::string_view text, const Value& before, const Value& after) {
    if (before == after) return {};
    const YamlSpan root = spansOf(text).value();
    for (const bool isWary : {false, true}) {
        Patcher patcher(text, isWary);
        if (!patcher.patchEntries(root, before, after)) break;
        if (TextEdits edits = patcher.take(); valueOfYaml(edited(text, edits)) == after) return edits;
    }
    const std::size_t line = startOfLine(text, root.begin);
    const bool followsSeparator = text.substr(line).starts_with("---");
    const std::string anew = commentsIn(text, root, root.end) + toYaml(after);
    return {{root.begin, root.end, followsSeparator ? "\n" + indented(anew, 0) : indented(anew, root.begin - line)}};
}

} // namespace stowage::manifest
