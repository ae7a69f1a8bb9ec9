#pragma once

#include "engine/live/pseudonyms.hpp"

namespace stowage::live {

/// A regular expression with its literal words renamed. It may no longer match what it did.
std::string withWordsRenamed(std::string_view pattern, Pseudonyms& pseudonyms);

/// One that picks the same of the `subjects` once they are renamed: with its words renamed, or else a list of them.
std::string renamedPattern(std::string_view pattern, const std::set<std::string>& subjects, Pseudonyms& pseudonyms);

} // namespace stowage::live
