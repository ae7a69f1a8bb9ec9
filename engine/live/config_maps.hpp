#pragma once

#include "engine/api/snapshot.hpp"
#include "engine/manifest/syntax/value.hpp"

#include <map>
#include <set>

namespace stowage::live {

using api::Component;

struct ConfigMapName {
    std::string name;
    std::string ns; ///< Empty for any.

    auto operator<=>(const ConfigMapName&) const = default;
};

/// Where a component's configuration may be, surest first.
struct ConfigMapCandidates {
    std::set<ConfigMapName> known;   ///< The component mounts them, or its other configuration names them.
    std::set<ConfigMapName> usual;   ///< As its own manifests name it.
    std::set<ConfigMapName> guessed; ///< Named as its chart would name it.
};

/// Works out the names of a few ConfigMaps, which differ with the Helm release, so that no others need be asked for.
class ConfigMapFinder {
public:
    /// Takes each whole object that is read.
    void notice(const manifest::Value& object);
    ConfigMapCandidates whereaboutsOf(Component component) const;

private:
    void noticeWorkload(const manifest::Value& object, const manifest::Value& pod);
    void noticeVolcanoConfiguration(const manifest::Value& configMap);

    std::map<Component, ConfigMapCandidates> m_found;
};

/// The names that they have where nothing was renamed.
std::set<std::string> usualConfigMaps();
/// The object that a run reads for that component. Null if the ConfigMap is another program's.
manifest::Value configurationIn(manifest::Value configMap, Component component);

} // namespace stowage::live
