#include "engine/cluster/registry.hpp"

#include <utility>

namespace stowage::cluster {

const Registry::Shelf& Registry::shelf(const std::type_info& type) const {
    static const Shelf kEmpty;
    // The engine is linked statically, so a type has one address, and comparing names would only be slower.
    for (const auto& [shelfType, objects] : m_shelves)
        if (shelfType == &type) return *objects;
    return kEmpty;
}

Registry::Shelf& Registry::shelfFor(const api::Object& object) {
    ++m_version;
    for (auto& [shelfType, objects] : m_shelves)
        if (shelfType == &typeid(object)) return objects.edit();
    return m_shelves.emplace_back(&typeid(object), Shared<Shelf>()).second.edit();
}

api::ObjectPtr Registry::put(const api::ObjectPtr& object) {
    return std::exchange(shelfFor(*object)[object->namespacedName()], object);
}

void Registry::erase(const api::Object& object) {
    const api::NamespacedName name = object.namespacedName();
    shelfFor(object).erase(name);
}

api::ObjectPtr Registry::find(const api::ObjectKey& key, bool anyGroup) const {
    for (const auto& [type, objects] : m_shelves) {
        for (const Name ns : {key.ns, Name()}) {
            const auto found = objects->find({ns, key.name});
            if (found == objects->end()) continue;
            const api::ObjectKey& stored = found->second->key;
            if (stored.kind == key.kind && (anyGroup || stored.group == key.group)) return found->second;
        }
    }
    return nullptr;
}

} // namespace stowage::cluster
