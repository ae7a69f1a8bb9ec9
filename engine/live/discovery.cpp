#include "engine/live/discovery.hpp"

#include "engine/manifest/decode/kinds.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace stowage::live {
namespace {

using manifest::Value;

bool isPlainWord(std::string_view text) {
    return !text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

/// Its name in a URL, if it can be listed.
std::string pluralOf(const Value& resources, std::string_view kind) {
    for (const Value& resource : resources["resources"].children())
        if (resource["kind"].text() == kind && isPlainWord(resource["name"].text()) &&
            std::ranges::count(resource["verbs"].children(), "list", &Value::text) > 0)
            return resource["name"].text();
    return {};
}

} // namespace

Answer<std::vector<Collection>> discover(const Kubectl& kubectl) {
    const Answer<Value> groups = kubectl.get("/apis");
    if (!groups) return tl::unexpected(groups.error());
    std::set<std::string> served{"v1"};
    for (const Value& group : (*groups)["groups"].children())
        for (const Value& version : group["versions"].children()) served.insert(version["groupVersion"].text());

    std::map<std::string, Answer<Value>> known;
    std::vector<Collection> collections;
    for (const manifest::KindVersions& kind : manifest::listModelledKinds()) {
        // Only a few are read, by name.
        if (kind.name == "ConfigMap") continue;
        for (const std::string& apiVersion : kind.apiVersions) {
            if (!served.contains(apiVersion)) continue;
            const std::string root = (apiVersion == "v1" ? "/api/" : "/apis/") + apiVersion;
            if (!known.contains(apiVersion)) known.emplace(apiVersion, kubectl.get(root));
            const Answer<Value>& resources = known.at(apiVersion);
            if (!resources && resources.error().cause == Refusal::Cause::Fatal)
                return tl::unexpected(resources.error());
            const std::string plural = resources ? pluralOf(*resources, kind.name) : "";
            if (resources && plural.empty()) continue;
            collections.push_back({apiVersion, std::string(kind.name), resources ? root + "/" + plural : "",
                                   resources ? "" : resources.error().message});
            break;
        }
    }
    return collections;
}

} // namespace stowage::live
