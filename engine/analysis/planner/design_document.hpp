#pragma once

#include "engine/analysis/planner/problem.hpp"

namespace stowage::analysis::planner {

api::ObjectKey poolKeyOf(const Question::Candidate& candidate);
/// A NodePool for each candidate that has nodes, or that takes the place of one in the document.
std::vector<manifest::ManifestPtr> poolsOf(const Problem& problem, const Sizes& sizes);
/// Those, and quotas that share out `quotaGpus` if the Plan asks for any.
std::vector<manifest::ManifestPtr> objectsOf(const Problem& problem, const Sizes& sizes, int quotaGpus);
/// The input with the design's objects.
manifest::Document documentOf(const Problem& problem, const Sizes& sizes);

/// Puts into `document` all that the design adds to `input` or changes in it, in place of any other design's pools.
manifest::Document withDesign(manifest::Document document, const manifest::Document& input, const Problem& problem,
                              const Sizes& sizes);
/// The design's pools and quotas, and whatever else it changes in `input`. Read after the input, it gives the design.
std::string exportDesign(const manifest::Document& input, const Problem& problem, const Sizes& sizes);

} // namespace stowage::analysis::planner
