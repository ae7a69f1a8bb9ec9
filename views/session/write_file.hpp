#pragma once

#include "engine/files/whole_file.hpp"

#include <QFile>

namespace stowage::views {

/// Whole or not at all.
inline Result<void> writeFile(const QString& path, std::string_view text,
                              files::Permissions readers = files::Permissions::Owner) {
    // Not QSaveFile: in Qt 6.4 it reports success, and cuts the file short, when the disk fills at its last write.
    return files::writeWholeFile(QFile::encodeName(path).toStdString(), text, readers);
}

} // namespace stowage::views
