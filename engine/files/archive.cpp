#include "engine/files/archive.hpp"

#include "engine/core/text.hpp"
#include "engine/files/folder.hpp"

#include <map>
#include <memory>
#include <set>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

namespace stowage::files {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kMostUnpackedBytes = std::int64_t{16} << 30, kMostKeptBytes = std::int64_t{2} << 30;
constexpr int kMostEntries = 1'000'000;

using Reader = std::unique_ptr<archive, decltype(&archive_read_free)>;

Reader openArchive(std::string_view bytes) {
    Reader reader(archive_read_new(), archive_read_free);
    for (const auto support :
         {archive_read_support_format_tar, archive_read_support_format_zip, archive_read_support_filter_gzip,
          archive_read_support_filter_xz, archive_read_support_filter_bzip2, archive_read_support_filter_zstd})
        support(reader.get());
    if (archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) reader.reset();
    return reader;
}

std::string faultOf(const Reader& reader) {
    const char* text = archive_error_string(reader.get());
    return text ? text : "it ends too soon";
}

/// Stops once it has more than `most`, since a header's size is only a claim.
Result<std::string> readEntry(const Reader& reader, std::int64_t most) {
    std::string text, block(std::size_t{1} << 16, '\0');
    while (std::ssize(text) <= most) {
        const la_ssize_t count = archive_read_data(reader.get(), block.data(), block.size());
        if (count < 0) return failure("cannot unpack it: " + faultOf(reader));
        if (count == 0) break;
        text.append(block, 0, static_cast<std::size_t>(count));
    }
    return text;
}

bool isNamedAsArchive(const fs::path& path) {
    return isOneOf(path.extension().string(), ".tar .tgz .zip") || path.stem().extension() == ".tar";
}

/// An archive's links are not followed, so one is read only if what it leads to is read under its own name.
class Links {
public:
    void note(archive_entry* entry, const fs::path& path, bool isWanted) {
        const char *hard = archive_entry_hardlink(entry), *soft = archive_entry_symlink(entry);
        if (!hard && !soft && isWanted)
            for (fs::path part = plain(path); m_read.insert(part).second;) part = part.parent_path();
        // One with no extension may stand for a folder.
        if ((hard || soft) && (isWanted || (soft && !path.has_extension() && !isHidden(path))))
            m_targets[path.string()] = plain(hard ? hard : path.parent_path() / soft);
        if (!isHidden(path) && archive_entry_filetype(entry) == AE_IFDIR) m_read.insert(plain(path));
    }

    void reportStrays(const std::function<void(const std::string&, Result<std::string>)>& take) const {
        for (const auto& [path, target] : m_targets)
            if (!m_read.contains(target))
                take(path, failure(fmt::format("it is a link to {}, which is not among the archive's manifests",
                                               target.string())));
    }

private:
    static fs::path plain(const fs::path& path) {
        return (fs::path(".") / path / "x").lexically_normal().parent_path();
    }

    std::set<fs::path> m_read; ///< Files and folders.
    std::map<std::string, fs::path> m_targets;
};

} // namespace

bool isArchive(std::string_view bytes) {
    const Reader reader = openArchive(bytes);
    archive_entry* entry = nullptr;
    const int status = reader ? archive_read_next_header(reader.get(), &entry) : ARCHIVE_FATAL;
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

Result<void> readArchive(std::string_view bytes, const std::function<bool(const std::string&)>& wanted,
                         const std::function<void(const std::string&, Result<std::string>)>& take) {
    const Reader reader = openArchive(bytes);
    if (!reader) return failure("it is not an archive");
    const auto tooMuchKept = [] {
        return failure("its YAML and JSON files are larger than the limit of 2 GiB together");
    };
    std::int64_t unpacked = 0, kept = 0;
    Links links;
    for (int entries = 0; entries < kMostEntries; ++entries) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(reader.get(), &entry);
        if (status == ARCHIVE_EOF) {
            links.reportStrays(take);
            return {};
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return failure("the archive is damaged or cut short: " + faultOf(reader));
        const std::int64_t size = std::max<std::int64_t>(0, archive_entry_size(entry));
        if (size > kMostUnpackedBytes - unpacked) return failure("it unpacks to more than the limit of 16 GiB");
        unpacked += size;

        const char* name =
            archive_entry_pathname_utf8(entry) ? archive_entry_pathname_utf8(entry) : archive_entry_pathname(entry);
        const std::string path = name ? name : "";
        links.note(entry, path, wanted(path));
        if (archive_entry_filetype(entry) == AE_IFREG && isNamedAsArchive(path) && !isHidden(path) && !isOfBundle(path))
            take(path, failure("it is an archive inside an archive; unpack the outer one, and name this one"));
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) || !wanted(path)) continue;
        if (size > kMostKeptBytes - kept) return tooMuchKept();
        Result<std::string> text = readEntry(reader, kMostKeptBytes - kept);
        if ((kept += text ? std::ssize(*text) : 0) > kMostKeptBytes) return tooMuchKept();
        take(path, std::move(text));
    }
    return failure(fmt::format("it has more than the limit of {} entries", kMostEntries));
}

} // namespace stowage::files
