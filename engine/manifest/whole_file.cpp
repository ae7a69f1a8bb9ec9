#include "engine/manifest/whole_file.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>

#include <fmt/format.h>
#include <zlib.h>

namespace stowage::manifest {

namespace fs = std::filesystem;

Result<void> writeWholeFile(const std::string& path, std::string_view text) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);
    const fs::file_status former = fs::status(target, error);
    if (fs::exists(former) && !fs::is_regular_file(former)) return failure("it is not a file");
    const std::string draft = fmt::format("{}.{:x}.part", target.string(), std::random_device()());
    // `x` refuses a file that exists, and `T` writes plain text.
    gzFile file = gzopen(draft.c_str(), path.ends_with(".gz") ? "wbx" : "wbxT");
    if (!file) return failure(fmt::format("cannot write it: {}", std::strerror(errno)));
    fs::permissions(draft, fs::exists(former) ? former.permissions() : fs::perms::owner_read | fs::perms::owner_write,
                    error);

    const bool isWritten = gzfwrite(text.data(), 1, text.size(), file) == text.size();
    error.assign(errno, std::generic_category());
    if (gzclose(file) != Z_OK && isWritten)
        error.assign(errno, std::generic_category());
    else if (isWritten)
        fs::rename(draft, target, error);
    if (!fs::exists(draft)) return {};
    const std::string cause = error.message();
    fs::remove(draft, error);
    return failure("cannot write it: " + cause);
}

} // namespace stowage::manifest
