#pragma once

#include "engine/analysis/schedulers/account.hpp"
#include "engine/controllers/tenancy.hpp"
#include "engine/simulation/run_input.hpp"

namespace stowage::analysis::schedulers {

/// What a run of the document shows when it is given no work.
struct Survey {
    Hardware hardware;
    std::vector<controllers::Tenancy::Queue> queues; ///< Each as it was first written.
    std::set<api::ObjectKey> changedQueues;          ///< Those that come late, change or go.
    /// The first of each name, with what operators and Demands make, and with orphans adopted.
    std::unordered_map<api::ObjectKey, api::ObjectPtr> objects;
    std::vector<api::ObjectPtr> inOrder;

    template <typename T>
    std::shared_ptr<const T> find(std::string_view group, std::string_view kind, Name ns, Name name) const {
        const auto found = objects.find(api::keyOf(group, kind, ns, name));
        return found == objects.end() ? nullptr : api::as<T>(found->second);
    }
    template <typename T>
    std::vector<std::shared_ptr<const T>> all() const {
        std::vector<std::shared_ptr<const T>> found;
        for (const api::ObjectPtr& object : inOrder)
            if (auto typed = api::as<T>(object)) found.push_back(std::move(typed));
        return found;
    }
};

Survey surveyOf(const simulation::RunInput& input);

/// Whether it is a queue, a group or a configuration of one of the schedulers.
bool isOfScheduling(const api::ObjectKey& key, const api::ObjectPtr& object);

} // namespace stowage::analysis::schedulers
