#pragma once

#include "engine/controllers/world.hpp"
#include "engine/manifest/document/reader.hpp"
#include "engine/simulation/options.hpp"

namespace stowage::simulation {

/// Something that the document says will happen: objects to apply, or one other entry of the timeline.
struct AgendaItem {
    Time at{0};
    std::vector<api::ObjectPtr> objects;
    std::shared_ptr<const api::TimelineEntry> entry;
    bool resubmits = false; ///< Its objects are jobs of the same names as earlier ones.
};

/// All that a run takes from a document and its options.
struct RunInput {
    api::Release release;
    std::vector<api::Gate> missedGates; ///< The input needs them, and they stay off.
    controllers::Settings settings;
    std::shared_ptr<const topology::Catalogue> catalogue;
    std::vector<std::shared_ptr<const AgendaItem>> agenda; ///< In order of time.
    std::vector<api::FailureRate> failures;
    std::optional<Time> until;
    Notices notices;
    int ignoredObjects = 0;                              ///< Of kinds that are not modelled.
    std::shared_ptr<const struct Groundwork> groundwork; ///< What does not hang on the timeline.
};

manifest::Read<std::shared_ptr<const RunInput>> makeRunInput(const manifest::Document& document,
                                                             const Options& options);
/// The same, and quicker, for a document that differs only in timeline and `until` from the one that gave `former`.
manifest::Read<std::shared_ptr<const RunInput>>
remakeRunInput(const RunInput& former, const manifest::Document& document, const Options& options);

} // namespace stowage::simulation
