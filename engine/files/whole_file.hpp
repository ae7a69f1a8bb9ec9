#pragma once

#include "engine/core/result.hpp"
#include "engine/core/text_sink.hpp"

#include <functional>
#include <string>
#include <vector>

namespace stowage::files {

/// Who may read a file.
struct Permissions {
    unsigned ofNew = 0600;
    unsigned atMost = 07777; ///< One that is replaced keeps its own, as far as these allow.

    static const Permissions Owner;
    static const Permissions Usual;
};
inline constexpr Permissions Permissions::Owner{0600}, Permissions::Usual{0666};

/// For what is made from these files and folders: nobody who cannot read them all.
Permissions permissionsOfCopies(const std::vector<std::string>& paths);

/// Writes beside the file and then renames, so that a failure leaves what was there. A name that ends in `.gz` is
/// gzipped.
Result<void> writeWholeFile(const std::string& path, std::string_view text,
                            Permissions permissions = Permissions::Owner);
/// The same, of what `print` hands to its sink. If that gives false, nothing is written. Nor is it if `mayReplace`,
/// which is asked at the last moment, fails.
Result<void> printWholeFile(const std::string& path, const std::function<bool(const TextSink&)>& print,
                            Permissions permissions, const std::function<Result<void>()>& mayReplace = {});

} // namespace stowage::files
