#pragma once

#include "views/canvas/canvas.hpp"

namespace stowage::views {

enum class PictureFormat : std::uint8_t { Svg, Png };

/// The canvas as it is on show, over its legend, as the bytes of a file. A PNG has twice the screen's resolution.
std::string pictureOf(Canvas& canvas, PictureFormat format);

} // namespace stowage::views
