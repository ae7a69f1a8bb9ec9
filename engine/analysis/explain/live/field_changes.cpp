#include "engine/analysis/explain/live/field_changes.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/syntax/alignment.hpp"

namespace stowage::analysis {
namespace {

using manifest::Value;

Value identityOf(const Value& item) {
    for (const char* key : {"name", "key", "topologyKey", "type"})
        if (const Value* member = item.find(key)) return *member;
    return {};
}

class Comparer {
public:
    void compare(const Value& before, const Value& after) {
        if (before == after) return;
        // The live object may have more in these than a snapshot keeps, so each member is removed by itself.
        const bool isOpen = !m_path.empty() && isOneOf(m_path.back().key, "metadata labels annotations nodeSelector");
        if (before.isMap() && (after.isMap() || (after.isNull() && isOpen)))
            compareMaps(before, after);
        else if (before.isList() && after.isList())
            compareLists(before.children(), after.children());
        else
            m_changes.push_back({m_path, before, after});
    }

    std::vector<FieldChange> take() { return std::move(m_changes); }

private:
    void descend(FieldChange::Step step, const Value& before, const Value& after) {
        m_path.push_back(std::move(step));
        compare(before, after);
        m_path.pop_back();
    }

    void compareMaps(const Value& before, const Value& after) {
        for (const Value& member : before.children())
            if (!after.find(member.key())) descend({member.key()}, member, {});
        for (const Value& member : after.children()) descend({member.key()}, before[member.key()], member);
    }

    void compareLists(const std::vector<Value>& before, const std::vector<Value>& after) {
        std::size_t position = 0, unseen = before.size();
        for (const manifest::Pairing pairing : manifest::align(before, after, true)) {
            const Value none;
            const Value& old = pairing.isAdded() ? none : before[pairing.before];
            descend({unseen == 0 ? "-" : std::to_string(position), true, identityOf(old)}, old,
                    pairing.isRemoved() ? none : after[pairing.after]);
            position += pairing.isRemoved() ? 0 : 1;
            unseen -= pairing.isAdded() ? 0 : 1;
        }
    }

    std::vector<FieldChange::Step> m_path;
    std::vector<FieldChange> m_changes;
};

} // namespace

std::string FieldChange::pattern() const {
    std::string text;
    for (const Step& step : path) text += (text.empty() ? "" : ".") + (step.isInList ? "*" : step.key);
    return text;
}

bool FieldChange::isUnder(std::string_view patterns) const {
    const std::string own = pattern() + ".";
    return std::ranges::any_of(split(patterns, ' '),
                               [&own](std::string_view each) { return own.starts_with(std::string(each) + "."); });
}

std::vector<FieldChange> fieldChanges(const Value& before, const Value& after) {
    Comparer comparer;
    comparer.compare(before, after);
    return comparer.take();
}

} // namespace stowage::analysis
