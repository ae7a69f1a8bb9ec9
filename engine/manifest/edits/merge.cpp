#include "engine/manifest/edits/merge.hpp"

#include "engine/manifest/document/identity.hpp"
#include "engine/manifest/document/reader.hpp"
#include "engine/manifest/syntax/alignment.hpp"

#include <unordered_set>

namespace stowage::manifest {
namespace {

using Conflicts = std::vector<std::string>;

bool areNamedAlike(const Value& left, const Value& right) {
    const auto name = [](const Value& item) { return item["name"].text(); };
    return std::ranges::equal(left.children(), right.children(), {}, name, name);
}

/// What was put in before each item of `base`, and after the last. Empty if more was done to it than that.
std::optional<std::vector<std::vector<Value>>> insertionsInto(const Value& base, const Value& grown) {
    std::vector<std::vector<Value>> gaps(1);
    for (const Pairing pairing : align(base.children(), grown.children(), false)) {
        if (pairing.isRemoved()) return std::nullopt;
        pairing.isAdded() ? gaps.back().push_back(grown.children()[pairing.after]) : void(gaps.emplace_back());
    }
    return gaps;
}

std::optional<Value> withBothInsertions(const Value& base, const Value& mine, const Value& theirs) {
    const auto own = insertionsInto(base, mine), other = insertionsInto(base, theirs);
    if (!own || !other) return std::nullopt;
    Value list = Value::list();
    for (std::size_t i = 0; i < own->size(); ++i) {
        for (const Value& item : (*other)[i]) list.append(item);
        for (const Value& item : (*own)[i])
            if (std::ranges::count((*other)[i], item) == 0) list.append(item);
        if (i < base.children().size()) list.append(base.children()[i]);
    }
    return list;
}

Value mergeAt(const std::string& path, const Value& base, const Value& mine, const Value& theirs, Conflicts& conflicts);

Value mergeMaps(const std::string& path, const Value& base, const Value& mine, Value theirs, Conflicts& conflicts) {
    const auto mergeMember = [&](const std::string& key) {
        if (base[key] == mine[key]) return;
        Value both = mergeAt(path + (path.empty() ? "" : ".") + key, base[key], mine[key], std::as_const(theirs)[key],
                             conflicts);
        both.isNull() ? theirs.erase(key) : void(theirs.set(key, std::move(both)));
    };
    for (const Value& member : mine.children()) mergeMember(member.key());
    for (const Value& member : base.children())
        if (!mine.find(member.key())) mergeMember(member.key());
    return theirs;
}

Value mergeAt(const std::string& path, const Value& base, const Value& mine, const Value& theirs,
              Conflicts& conflicts) {
    if (base == mine || mine == theirs) return theirs;
    if (base == theirs) return mine;
    if (theirs.isMap() && (mine.isMap() || mine.isNull())) return mergeMaps(path, base, mine, theirs, conflicts);
    if (mine.isList() && theirs.isList()) {
        if (std::optional<Value> both = withBothInsertions(base, mine, theirs)) return std::move(*both);
        if (areNamedAlike(base, mine) && areNamedAlike(base, theirs)) {
            Value list = Value::list();
            for (std::size_t i = 0; i < base.children().size(); ++i)
                list.append(mergeAt(fmt::format("{}[{}]", path, i), base.children()[i], mine.children()[i],
                                    theirs.children()[i], conflicts));
            return list;
        }
    }
    conflicts.push_back(path);
    return mine;
}

/// Any of the three may be null, and so may the result. `mine` is not `base`.
ManifestPtr mergeObjects(const ManifestPtr& base, const ManifestPtr& mine, const ManifestPtr& theirs,
                         Conflicts& conflicts) {
    const auto areSame = [](const ManifestPtr& one, const ManifestPtr& other) {
        return one && other ? haveSameContent(*one, *other) : one == other;
    };
    if (areSame(base, mine) || areSame(mine, theirs)) return theirs;
    if (areSame(base, theirs)) return mine;
    const std::string title = toString((mine ? mine : base)->key);
    Conflicts fields;
    const Read<ManifestPtr> both =
        mine && theirs
            ? readValue(mergeValues(base ? base->tree() : Value(), mine->tree(), theirs->tree(), fields), "(edited)")
            : fault({});
    if (!both) conflicts.push_back(title);
    for (const std::string& field : fields) conflicts.push_back(fmt::format("{}: {}", title, field));
    return both.value_or(mine);
}

} // namespace

Value mergeValues(const Value& base, const Value& mine, const Value& theirs, Conflicts& conflicts) {
    return mergeAt({}, base, mine, theirs, conflicts);
}

Merged mergeDocuments(const Document& base, const Document& mine, const Document& theirs) {
    const Document before = unshared(base, mine), after = unshared(mine, base);
    auto former = byIdentity(before), own = byIdentity(after), other = byIdentity(theirs);
    Merged merged{theirs};
    std::vector<ManifestPtr> gone, kept;
    for (const ManifestPtr& manifest : before.manifests())
        if (const Identity identity = identityOf(*manifest);
            !own.contains(identity) && !mergeObjects(manifest, nullptr, other[identity], merged.conflicts) &&
            other[identity])
            gone.push_back(other[identity]);
    for (const ManifestPtr& manifest : after.manifests()) {
        const Identity identity = identityOf(*manifest);
        const ManifestPtr both = mergeObjects(former[identity], manifest, other[identity], merged.conflicts);
        // One that was renamed keeps its place.
        if (both && !other[identity] && gone.size() == 1 && gone.front()->key.kind == both->key.kind)
            merged.document.replace(std::exchange(gone, {}).front(), both);
        else if (both)
            kept.push_back(both);
    }
    for (const ManifestPtr& manifest : gone) merged.document.replace(manifest, nullptr);
    merged.document.put(kept);
    return merged;
}

Document unshared(const Document& document, const Document& other) {
    // Most edits leave nearly every object where it was.
    const std::vector<ManifestPtr>&own = document.manifests(), &others = other.manifests();
    std::unordered_set<const Manifest*> displaced;
    for (std::size_t i = 0; i < others.size(); ++i)
        if (i >= own.size() || own[i] != others[i]) displaced.insert(others[i].get());
    std::vector<ManifestPtr> found;
    for (std::size_t i = 0; i < own.size(); ++i)
        if ((i >= others.size() || own[i] != others[i]) && !displaced.contains(own[i].get())) found.push_back(own[i]);
    Document rest;
    rest.put(found);
    return rest;
}

bool haveSameObjects(const Document& one, const Document& other) {
    return std::ranges::equal(one.manifests(), other.manifests(), [](const auto& left, const auto& right) {
        return left->key == right->key && haveSameContent(*left, *right);
    });
}

} // namespace stowage::manifest
