#include "views/theme/raster.hpp"

#include <QImage>

#include <cstring>
#include <map>
#include <vector>

namespace stowage::views {
namespace {

/// How much of a pixel, out of 256, is inside the outline, and how much inside the border.
struct Coverage {
    unsigned outer = 0;
    unsigned inner = 0;
};

/// The top left corner, row by row.
const std::vector<Coverage>& cornerOf(int radius, int border) {
    thread_local std::map<std::pair<int, int>, std::vector<Coverage>> known;
    std::vector<Coverage>& corner = known[{radius, border}];
    for (int at = static_cast<int>(corner.size()); at < radius * radius; ++at) {
        const int row = at / radius;
        const double depth = radius - std::hypot(radius - at % radius - 0.5, radius - row - 0.5) + 0.5;
        const auto share = [](double covered) { return static_cast<unsigned>(std::clamp(covered, 0.0, 1.0) * 256); };
        corner.push_back({share(depth), share(depth - border)});
    }
    return corner;
}

QRgb blended(QRgb under, QRgb over, unsigned share) {
    const auto mix = [&](QRgb mask) { return ((under & mask) * (256 - share) + (over & mask) * share) >> 8 & mask; };
    return 0xff000000 | mix(0xff00ff) | mix(0xff00);
}

} // namespace

Raster::Raster(QPainter& painter) {
    if (painter.device()->devType() != QInternal::Image || !painter.worldTransform().isIdentity() ||
        painter.hasClipping() || painter.opacity() < 1)
        return;
    auto& image = static_cast<QImage&>(*painter.device());
    if (image.format() != QImage::Format_RGB32) return;
    // bits() would count as a change, and cost more than a small box does.
    m_pixels = reinterpret_cast<QRgb*>(const_cast<uchar*>(image.constBits()));
    m_width = image.width();
    m_height = image.height();
    m_stride = image.bytesPerLine() / static_cast<qsizetype>(sizeof(QRgb));
    m_ratio = image.devicePixelRatio();
}

void Raster::fillPixels(Edges edges, QRgb colour) const {
    const int left = std::max(edges.left, 0), width = std::min(edges.right, m_width) - left;
    const int top = std::max(edges.top, 0), rows = std::min(edges.bottom, m_height) - top;
    if (width <= 0 || rows <= 0 || colour == 0) return;
    const QRgb four[] = {colour, colour, colour, colour};
    QRgb* const first = m_pixels + top * m_stride + left;
    for (QRgb* row = first; row != first + rows * m_stride; row += m_stride) {
        if (width < 4) {
            row[0] = row[width / 2] = row[width - 1] = colour;
        } else if (width > 48 && row != first) {
            std::memcpy(row, first, sizeof(QRgb) * static_cast<std::size_t>(width));
        } else {
            for (int x = 0; x < width - 4; x += 4) std::memcpy(row + x, four, sizeof four);
            std::memcpy(row + width - 4, four, sizeof four);
        }
    }
}

void Raster::box(const QRectF& rect, QRgb inside, QRgb border, double radius, double borderWidth) const {
    const auto [left, top, right, bottom] = edgesOf(rect);
    const int half = std::min(right - left, bottom - top) / 2;
    const int line = border ? std::clamp(pixelAt(borderWidth), 1, std::max(1, half)) : 0;
    const int round = radius > 0 ? std::min(std::max(pixelAt(radius), line), half) : 0;
    const int cap = std::max(round, line);

    fillPixels({left + line, top + cap, right - line, bottom - cap}, inside);
    fillPixels({left + round, top + line, right - round, top + cap}, inside);
    fillPixels({left + round, bottom - cap, right - round, bottom - line}, inside);
    if (border) {
        fillPixels({left + round, top, right - round, top + line}, border);
        fillPixels({left + round, bottom - line, right - round, bottom}, border);
        fillPixels({left, top + cap, left + line, bottom - cap}, border);
        fillPixels({right - line, top + cap, right, bottom - cap}, border);
    }
    if (round <= 0) return;

    const Coverage* cover = cornerOf(round, line).data();
    const auto paint = [&](int x, int y) {
        if (x < 0 || y < 0 || x >= m_width || y >= m_height) return;
        QRgb& pixel = m_pixels[y * m_stride + x];
        if (border) pixel = blended(pixel, border, inside ? cover->outer : cover->outer - cover->inner);
        if (inside) pixel = blended(pixel, inside, cover->inner);
    };
    for (int down = 0; down < round; ++down)
        for (int along = 0; along < round; ++along, ++cover) {
            paint(left + along, top + down);
            paint(right - 1 - along, top + down);
            paint(left + along, bottom - 1 - down);
            paint(right - 1 - along, bottom - 1 - down);
        }
}

} // namespace stowage::views
