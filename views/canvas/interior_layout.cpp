#include "views/canvas/interior_layout.hpp"

#include "views/theme/text.hpp"

#include <cmath>

namespace stowage::views {
namespace {

constexpr double kWidestColumn = 190;

struct Root {
    Name name;
    std::vector<int> gpus;
    std::vector<int> others;

    double columns() const {
        return gpus.empty() ? std::clamp(static_cast<double>(others.size()) / 6, 1.0, 4.0) : double(gpus.size());
    }
};

struct NumaNode {
    std::vector<Root> roots;

    double columns() const {
        double sum = 0;
        for (const Root& root : roots) sum += root.columns();
        return sum;
    }
};

std::map<int, NumaNode> groupParts(const topology::ServerLayout& server) {
    std::map<int, NumaNode> nodes;
    for (int index = 0; index < std::ssize(server.parts); ++index) {
        const topology::Part& part = server.parts[index];
        std::vector<Root>& roots = nodes[part.numaNode].roots;
        auto root = std::ranges::find(roots, part.pcieRoot, &Root::name);
        if (root == roots.end()) root = roots.insert(root, {.name = part.pcieRoot});
        (part.kind == topology::PartKind::Gpu ? root->gpus : root->others).push_back(index);
    }
    return nodes;
}

/// Cuts a rectangle into columns, in proportion to their weights.
class ColumnSplitter {
public:
    ColumnSplitter(const QRectF& rect, std::size_t count, double total, double gap)
        : m_next(rect), m_gap(gap), m_unit((rect.width() - gap * (static_cast<double>(count) - 1)) / total) {}

    QRectF take(double weight) {
        const QRectF taken(m_next.topLeft(), QSizeF(weight * m_unit, m_next.height()));
        m_next.translate(taken.width() + m_gap, 0);
        return taken;
    }

private:
    QRectF m_next;
    double m_gap;
    double m_unit;
};

/// Returns the height that they take.
double placeSmallParts(InteriorLayout& layout, const std::vector<int>& parts, const QRectF& room) {
    if (parts.empty()) return 0;
    const int count = static_cast<int>(parts.size());
    const int columns = std::clamp(static_cast<int>(room.width() / 64), 1, count);
    const int rows = (count + columns - 1) / columns;
    const QSizeF pitch((room.width() + 3) / columns, std::min(30.0, room.height() / rows));
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        layout.parts[parts[i]] = {room.topLeft() + QPointF(i % columns * pitch.width(), row * pitch.height()),
                                  pitch - QSizeF(3, std::min(3.0, pitch.height() / 4))};
    }
    return rows * pitch.height();
}

void placeRoot(InteriorLayout& layout, const Root& root, const QRectF& rect, bool roomy) {
    layout.roots.push_back({rect, qstr(root.name)});
    QRectF room = root.name.empty() ? rect : rect.adjusted(5, roomy ? 24 : 19, -5, -6);
    const double share = root.gpus.empty() ? 1 : 0.3;
    const double taken =
        placeSmallParts(layout, root.others, {room.topLeft(), QSizeF(room.width(), room.height() * share)});
    const bool linked = taken > 0 && !root.name.empty() && roomy;
    const double linkTop = room.top() + taken - 3;
    room.setTop(room.top() + taken + (linked ? 10 : 0) + InteriorLayout::kGpuLabelHeight);

    ColumnSplitter splitter(room, root.gpus.size(), root.columns(), 8);
    for (const int gpu : root.gpus) {
        const QRectF& placed = layout.parts[gpu] = splitter.take(1);
        const double x = std::round(placed.center().x());
        if (linked) layout.links.emplace_back(x, linkTop, x, placed.top() - InteriorLayout::kGpuLabelHeight + 2);
        if (!layout.peerLink.isEmpty()) layout.links.emplace_back(x, placed.bottom() + 1, x, layout.peerLink.top());
    }
}

} // namespace

int InteriorLayout::partAt(QPointF point) const {
    return indexWhere(parts, [point](const QRectF& rect) { return rect.contains(point); });
}

InteriorLayout layOutInterior(const topology::ServerLayout& server, const QRectF& frame) {
    const bool roomy = frame.height() > 400;
    InteriorLayout layout{.frame = frame};
    layout.header = {frame.left() + 14, frame.top() + 4, frame.width() - 28, 42};
    layout.body = frame.adjusted(12, 48, -12, -12);
    layout.parts.resize(server.parts.size());

    const std::map<int, NumaNode> nodes = groupParts(server);
    double columns = 0;
    for (const auto& [number, node] : nodes) columns += node.columns();
    if (nodes.empty()) return layout;

    QRectF room = layout.body;
    const double spare = std::max(0.0, room.width() - columns * kWidestColumn) / 2;
    room.adjust(spare, 0, -spare, 0);
    if (!server.peerLink.empty() && server.gpuCount > 1) {
        layout.peerLink = room.adjusted(0, room.height() - (roomy ? 32 : 22), 0, 0);
        room.setBottom(layout.peerLink.top() - (roomy ? 14 : 6));
    }

    ColumnSplitter nodeSplitter(room, nodes.size(), columns, 8);
    for (const auto& [number, node] : nodes) {
        const QRectF rect = nodeSplitter.take(node.columns());
        layout.numaNodes.push_back({rect, number < 0 ? QString() : qformat("NUMA {}", number)});
        const QRectF inner = number < 0 ? rect : rect.adjusted(6, roomy ? 30 : 22, -6, -6);
        ColumnSplitter rootSplitter(inner, node.roots.size(), node.columns(), 4);
        for (const Root& root : node.roots) placeRoot(layout, root, rootSplitter.take(root.columns()), roomy);
    }
    return layout;
}

QRectF segmentRect(const QRectF& gpu, double from, double to) {
    constexpr double kGap = 2;
    const double height = gpu.height() + kGap;
    return {gpu.left(), gpu.top() + from * height, gpu.width(), std::max(1.0, (to - from) * height - kGap)};
}

} // namespace stowage::views
