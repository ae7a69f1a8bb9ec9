#pragma once

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace stowage::views {

/// Writes boxes straight into the image under a painter. QPainter takes ten times as long over a small rectangle, and
/// a hundred times over a rounded one.
class Raster {
public:
    /// It is false unless the painter is on an opaque image, with no transform, clip or fading.
    explicit Raster(QPainter& painter);
    explicit operator bool() const { return m_pixels != nullptr; }

    /// Of an opaque colour.
    void fill(const QRectF& rect, QRgb colour) const { fillPixels(edgesOf(rect), colour); }
    /// Either colour may be 0, for none. The border lies inside the rectangle.
    void box(const QRectF& rect, QRgb inside, QRgb border, double radius, double borderWidth) const;

private:
    /// In the image's pixels. Right and bottom are outside.
    struct Edges {
        int left, top, right, bottom;
    };

    int pixelAt(double position) const {
        // Far enough out to be clipped, and near enough for an int. Truncation rounds down once it is positive.
        constexpr int kFar = 1 << 20;
        return static_cast<int>(std::clamp(position * m_ratio + kFar + 0.5, 0.0, 2.0 * kFar)) - kFar;
    }
    Edges edgesOf(const QRectF& rect) const {
        return {pixelAt(rect.left()), pixelAt(rect.top()), pixelAt(rect.right()), pixelAt(rect.bottom())};
    }
    void fillPixels(Edges edges, QRgb colour) const;

    QRgb* m_pixels = nullptr;
    int m_width = 0;
    int m_height = 0;
    qsizetype m_stride = 0;
    double m_ratio = 1;
};

} // namespace stowage::views
