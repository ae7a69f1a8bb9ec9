#pragma once

#include "engine/files/opened_files.hpp"
#include "engine/simulation/playback.hpp"

namespace stowage::views {

/// The open run. Only the session's jobs may touch it.
struct Engine {
    std::unique_ptr<simulation::Playback> playback;
    manifest::Document document;
    std::shared_ptr<const simulation::Frame> frame;
    files::OpenedFiles files;
    int opening = 0; ///< Counts the documents that have been opened.

    std::shared_ptr<const simulation::Frame> publish() { return frame = playback->frame(); }
};

} // namespace stowage::views
