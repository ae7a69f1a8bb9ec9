#pragma once

#include "engine/api/volcano_config.hpp"

#include <algorithm>

namespace stowage::controllers::volcano {

constexpr std::string_view kTitle = "Volcano", kApiGroup = "scheduling.volcano.sh";

using Action = api::VolcanoConfig::Action;
using Plugin = api::VolcanoConfig::Plugin;
using Hook = api::VolcanoConfig::Hook;

/// A configuration, with the plugins that have a say in each question lined up.
class Policy {
public:
    using Voters = std::vector<api::VolcanoConfig::Entry>;

    explicit Policy(std::shared_ptr<const api::VolcanoConfig> config);

    const api::VolcanoConfig* operator->() const { return m_config.get(); }
    const Voters& voters(Hook hook) const { return m_voters[static_cast<std::size_t>(hook)]; }
    bool has(Plugin plugin) const { return m_plugins[static_cast<std::size_t>(plugin)]; }
    bool has(Action action) const { return std::ranges::count(m_config->actions, action) > 0; }
    bool asks(Hook hook) const { return !voters(hook).empty(); }
    bool asks(Hook hook, Plugin plugin) const {
        return std::ranges::count(voters(hook), plugin, &api::VolcanoConfig::Entry::plugin) > 0;
    }
    /// Whether a plugin other than `predicates` rules nodes out.
    bool hasOwnPredicates() const {
        return asks(Hook::Predicate, Plugin::NodeGroup) || asks(Hook::Predicate, Plugin::StrategyFit);
    }
    const api::VolcanoConfig& config() const { return *m_config; }
    bool isHierarchical() const { return m_config->hierarchical; }
    /// Whether no tier can offer a victim where `priority` finds none.
    bool preemptsOnlyByPriority() const;

    enum class Vote : std::uint8_t { Reject, Abstain, Permit };

    /// One rejection is a no. A tier that permits is a yes, and the later ones are not asked.
    template <typename Ask>
    bool poll(Hook hook, Ask ask) const {
        int permittedIn = -1;
        for (const api::VolcanoConfig::Entry& entry : voters(hook)) {
            if (permittedIn >= 0 && entry.tier != permittedIn) break;
            const Vote vote = ask(entry.plugin);
            if (vote == Vote::Reject) return false;
            if (vote == Vote::Permit) permittedIn = entry.tier;
        }
        return true;
    }

private:
    std::shared_ptr<const api::VolcanoConfig> m_config;
    std::array<Voters, static_cast<std::size_t>(Hook::Count)> m_voters;
    std::bitset<api::VolcanoConfig::kPluginNames.size()> m_plugins;
};

inline std::string_view nameOf(Plugin plugin) {
    return api::VolcanoConfig::kPluginNames[static_cast<std::size_t>(plugin)];
}

} // namespace stowage::controllers::volcano
