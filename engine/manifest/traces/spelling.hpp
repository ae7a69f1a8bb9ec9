#pragma once

#include <string>
#include <string_view>

namespace stowage::manifest::traces {

/// Without the spaces around it, no-break ones included.
std::string_view trimmed(std::string_view text);
/// Its letters and digits in lower case and without accents, with one dash for whatever stood between them. Text that
/// has letters of another script ends in a hash of itself, so that it stays apart from other such text.
std::string slugOf(std::string_view text);
/// A slug that is short enough for a label or a namespace, with room for a pod's suffix.
std::string nameOf(std::string_view text, std::string_view fallback);
/// `"text"`, shortened and safe to show.
std::string inQuotes(std::string_view text);

} // namespace stowage::manifest::traces
