#include "engine/files/whole_file.hpp"

#include "engine/files/folder.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <random>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

namespace stowage::files {

namespace fs = std::filesystem;

Permissions permissionsOfCopies(const std::vector<std::string>& paths) {
    Permissions permissions = Permissions::Usual;
    const auto narrowTo = [&permissions](const std::string& path) {
        struct stat status {};
        if (stat(path.c_str(), &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) return;
        const bool isPublic = (status.st_mode & S_IROTH) != 0;
        // A new file belongs to the user's own group.
        if ((status.st_mode & S_IRGRP) == 0 || (!isPublic && status.st_gid != getegid())) permissions.atMost &= ~0070U;
        if (!isPublic) permissions.atMost &= ~0007U;
    };
    for (const std::string& path : paths) {
        narrowTo(path);
        std::ranges::for_each(filesAt(path), narrowTo);
    }
    permissions.ofNew &= permissions.atMost;
    return permissions;
}

Result<void> printWholeFile(const std::string& path, const std::function<bool(const TextSink&)>& print,
                            Permissions permissions, const std::function<Result<void>()>& mayReplace) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);
    const fs::file_status former = fs::status(target, error);
    if (fs::exists(former) && !fs::is_regular_file(former)) return failure("it is not a file");
    if (fs::exists(former) && access(target.c_str(), W_OK) != 0) return failure("it is read-only");
    const std::string draft = fmt::format("{}.{:x}.part", target.string(), std::random_device()());
    const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions.ofNew);
    if (descriptor < 0) return failure(fmt::format("cannot write it: {}", std::strerror(errno)));
    if (fs::exists(former)) fs::permissions(draft, former.permissions() & fs::perms(permissions.atMost), error);

    std::string fault;
    const auto check = [&fault](bool succeeded) {
        if (!succeeded && fault.empty()) fault = std::strerror(errno);
        return succeeded;
    };
    // `T` writes plain text.
    gzFile file = gzdopen(dup(descriptor), path.ends_with(".gz") ? "wb" : "wbT");
    const auto write = [&](std::string_view part) {
        return check(gzfwrite(part.data(), 1, part.size(), file) == part.size());
    };
    if (check(file != nullptr) && !print(write) && fault.empty()) fault = "it was stopped";
    check(gzclose(file) == Z_OK);
    // Some file systems find that they are full only now.
    check(fsync(descriptor) == 0 || errno == EINVAL);
    check(close(descriptor) == 0);
    if (fault.empty() && mayReplace) mayReplace().map_error([&fault](const std::string& why) { fault = why; });
    if (fault.empty() && check(std::rename(draft.c_str(), target.c_str()) == 0)) return {};
    fs::remove(draft, error);
    return failure("cannot write it: " + fault);
}

Result<void> writeWholeFile(const std::string& path, std::string_view text, Permissions permissions) {
    return printWholeFile(
        path, [text](const TextSink& sink) { return sink(text); }, permissions);
}

} // namespace stowage::files
