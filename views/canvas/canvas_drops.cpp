#include "views/canvas/canvas.hpp"

#include "views/theme/text.hpp"

#include <QDragEnterEvent>
#include <QDragLeaveEvent>
#include <QDragMoveEvent>
#include <QDropEvent>

namespace stowage::views {

void Canvas::dragEnterEvent(QDragEnterEvent* event) {
    const std::optional<ManifestSource> source = ManifestSource::from(*event->mimeData());
    if (!source) return;
    m_drag = Drag{.source = *source};
    hover({});
    askForPreview();
    dragMoveEvent(event);
}

void Canvas::dragMoveEvent(QDragMoveEvent* event) {
    if (!m_drag) return;
    aimDrop(event->position());
    // A move would tell a file manager to remove the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void Canvas::dragLeaveEvent(QDragLeaveEvent*) {
    endDrag();
}

void Canvas::dropEvent(QDropEvent* event) {
    if (!m_drag) return;
    aimDrop(event->position());
    applyManifests(m_session, m_drag->source, selectionOf(*m_scene.frame, m_scene.dropTarget));
    endDrag();
    setFocus();
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void Canvas::askForPreview() {
    const auto question = [source = m_drag->source](const Engine& engine) {
        if (source.hasTables()) return analysis::DropPreview{.summary = "It is a table: you will see its jobs first"};
        const auto dropped = source.read(engine.document);
        if (!dropped) return analysis::DropPreview{.summary = toString(dropped.error().front())};
        if (!source.files.isEmpty() && isWholeCluster(*dropped))
            return analysis::DropPreview{.summary = "It is a whole cluster, and will be opened"};
        if (const auto pool = api::as<api::NodePool>(dropped->manifests().front()->object); pool && source.makesPool)
            return analysis::DropPreview{
                .summary = dotted({fmt::format("{} × {}", pool->replicas, pool->machine),
                                   pool->pricePerHour > 0 ? spokenRate(pool->replicas * pool->pricePerHour) : ""})
                               .toStdString()};
        return analysis::previewDrop(engine.playback->simulation(), *dropped);
    };
    m_session.ask(this, question, [this](const analysis::DropPreview& preview) {
        if (!m_drag) return;
        m_drag->summary = qstr(preview.summary);
        m_scene.answers.clear();
        for (const analysis::ServerAnswer& answer : preview.servers) m_scene.answers.emplace(answer.server, answer);
        update();
    });
}

void Canvas::aimDrop(QPointF pointer) {
    // Blocks and zones cover nearly all of the view, so they count as open canvas. From afar, everything does.
    const Located under = m_viewport.isClose() ? m_viewport.at(pointer) : Located();
    const bool onRack = under.domain >= 0 && m_scene.frame->site->domains[under.domain].tier == topology::Tier::Rack;
    m_scene.dropTarget = {.domain = onRack ? under.domain : -1, .server = under.server};
    if (m_drag->source.makesPool) m_scene.dropTarget = {.domain = zoneForPool(*m_scene.frame, m_viewport.at(pointer))};
    m_drag->pointer = pointer;
    update();
}

void Canvas::endDrag() {
    m_drag.reset();
    m_scene.answers.clear();
    m_scene.dropTarget = {};
    update();
}

} // namespace stowage::views
