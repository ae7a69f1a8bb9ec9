#pragma once

#include "engine/analysis/figures/expectations.hpp"
#include "engine/manifest/document/lesson.hpp"
#include "engine/simulation/options.hpp"

namespace stowage::analysis {

/// Plays a lesson through: what each step states is true and what it points at is there, the goal is not met at
/// first, and the solution meets it. Fails if one of its changes cannot be made.
manifest::Read<std::vector<Outcome>> checkLesson(const manifest::Document& document, const manifest::Lesson& lesson,
                                                 const simulation::Options& options);

} // namespace stowage::analysis
