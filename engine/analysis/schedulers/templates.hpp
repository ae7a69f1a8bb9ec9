#pragma once

#include "engine/manifest/syntax/value.hpp"

#include <functional>

namespace stowage::analysis::schedulers {

/// Where an object describes pods.
struct PodPlace {
    manifest::Value& spec;
    manifest::Value* metadata; ///< What holds their labels and annotations; null if its kind has no such place.
    bool isHelper;             ///< A RayJob's submitter, which comes after the gang and is no part of it.
};

/// Each pod template of an object of any kind, or the Pod itself.
void forEachPod(manifest::Value& object, const std::function<void(const PodPlace&)>& visit);

/// Whether a label or an annotation speaks to one of the schedulers.
bool isSchedulersMark(std::string_view key);

} // namespace stowage::analysis::schedulers
