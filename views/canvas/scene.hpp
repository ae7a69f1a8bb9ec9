#pragma once

#include "engine/analysis/questions/waiting.hpp"
#include "views/canvas/overview.hpp"

#include <QElapsedTimer>

#include <set>

namespace stowage::views {

/// Remembers which parts changed hands, or health, a moment ago.
class RecentChanges {
public:
    void compare(const Frame& before, const Frame& after);
    void clear() { m_changedAt.clear(); }
    /// Forgets those that have faded. False when none is left.
    bool age();
    /// From 1, when it has just changed, down to 0.
    double freshness(Name server, int part) const;
    bool touches(Name server) const { return !m_changedAt.empty() && m_changedAt.contains(server); }

private:
    QElapsedTimer m_clock;
    qint64 m_now = 0;
    std::unordered_map<Name, std::map<int, qint64>> m_changedAt;
};

/// Held, but doing no work.
inline bool isIdle(const Frame& frame, int pod) {
    return pod < 0 || frame.pods[pod].idle || frame.pods[pod].terminating;
}

/// All that the painters need besides geometry.
struct Scene {
    explicit Scene(FramePtr shown)
        : frame(std::move(shown)), colouring(*frame, ColourBy::Tenant), overview(*frame, colouring) {}

    /// Also after the frame or the theme has changed.
    void recolour(ColourBy mode) {
        colouring = Colouring(*frame, mode);
        overview = Overview(*frame, colouring);
    }

    FramePtr frame;
    Colouring colouring;
    Overview overview;
    Located selected;
    Located hovered;
    RecentChanges changes;

    /// While something is dragged over the canvas, each server's answer.
    std::unordered_map<Name, analysis::ServerAnswer> answers;
    Located dropTarget;
    /// While the selector box holds an expression, the units of each server that match it.
    std::optional<std::unordered_map<Name, std::set<int>>> matches;

    /// Whether the pod is the selection, or belongs to it.
    bool isSelected(int pod) const;
    bool partMatches(const simulation::ServerView& server, int part) const;
    bool isIdle(int pod) const { return views::isIdle(*frame, pod); }
};

} // namespace stowage::views
