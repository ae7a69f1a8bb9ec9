#pragma once

#include "engine/core/result.hpp"

#include <string>
#include <string_view>

namespace stowage::cel {

struct Url {
    std::string scheme; ///< In lower case.
    std::string host;   ///< With its port.
    std::string path;   ///< Escaped.
    std::string query;  ///< As written, from the question mark on.
    std::string others; ///< What only `==` sees: the user, the fragment, and what follows a scheme such as `mailto:`.
};

/// Why `text` is neither an absolute URL nor an absolute path, in Go's words; empty if it is one.
std::string requestUrlProblem(std::string_view text);
/// An absolute URL or path, which may have a fragment.
Result<Url> readUrl(std::string_view text);
/// With each `%XX` made a byte.
Result<std::string> percentDecoded(std::string_view text);

} // namespace stowage::cel
