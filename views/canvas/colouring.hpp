#pragma once

#include "views/session/selection.hpp"

#include <QColor>
#include <QString>

namespace stowage::views {

enum class ColourBy : std::uint8_t { Tenant, Workload, Use, Health, Pool };
constexpr std::array<const char*, 5> kColourByNames{"tenant", "workload", "use", "health", "pool"};

struct LegendEntry {
    enum class Mark : std::uint8_t { Solid, Idle, Failed, Dashed, None };

    QString label;
    QColor colour;
    Mark mark = Mark::Solid;
};

/// Those past the palette's end share one grey.
QColor seriesColour(int index);
/// The same in every view, and from frame to frame.
QColor tenantColour(const Frame& frame, Name tenant);

/// What colour means on the canvas, for one frame.
class Colouring {
public:
    Colouring(const Frame& frame, ColourBy mode);

    QColor ofHold(const simulation::ServerView& server, const simulation::HoldView& hold) const;
    QColor ofPod(const simulation::ServerView& server, int pod) const;
    QColor ofFree(const simulation::ServerView& server) const;
    /// What the colours mean, then the marks.
    std::vector<LegendEntry> legend() const;

private:
    QColor ofPool(Name pool) const;
    std::vector<LegendEntry> colourEntries() const;

    const Frame* m_frame;
    ColourBy m_mode;
    std::vector<QColor> m_ofWorkload;
    std::vector<Name> m_pools;
};

} // namespace stowage::views
