#pragma once

#include "engine/api/object.hpp"
#include "engine/core/shared.hpp"

#include <map>
#include <typeinfo>

namespace stowage::cluster {

/// The objects that have no state of their own in a run: classes, quotas, templates and the like.
class Registry {
public:
    /// Gives the object that it replaced, or null.
    api::ObjectPtr put(const api::ObjectPtr& object);
    void erase(const api::Object& object);
    /// Counts its changes.
    std::uint64_t version() const { return m_version; }
    /// By identity alone, whatever the type. With `anyGroup` the key's group is not compared.
    api::ObjectPtr find(const api::ObjectKey& key, bool anyGroup) const;

    template <typename T>
    const T* find(Name ns, Name name) const {
        const Shelf& objects = shelf(typeid(T));
        const auto found = objects.find({ns, name});
        return found == objects.end() ? nullptr : static_cast<const T*>(found->second.get());
    }
    template <typename T>
    const T* find(Name name) const {
        return find<T>({}, name);
    }
    /// In order of name. Leave `ns` out for a kind that has no namespace.
    template <typename T>
    std::vector<const T*> all(Name ns = {}) const {
        std::vector<const T*> found;
        const Shelf& objects = shelf(typeid(T));
        for (auto at = objects.lower_bound({ns, {}}); at != objects.end() && at->first.ns == ns; ++at)
            found.push_back(static_cast<const T*>(at->second.get()));
        return found;
    }
    /// In order of namespace and name.
    template <typename T>
    std::vector<const T*> inAnyNamespace() const {
        std::vector<const T*> found;
        for (const auto& entry : shelf(typeid(T))) found.push_back(static_cast<const T*>(entry.second.get()));
        return found;
    }

private:
    using Shelf = std::map<api::NamespacedName, api::ObjectPtr>;

    const Shelf& shelf(const std::type_info& type) const;
    Shelf& shelfFor(const api::Object& object);

    std::vector<std::pair<const std::type_info*, Shared<Shelf>>> m_shelves;
    std::uint64_t m_version = 0;
};

} // namespace stowage::cluster
