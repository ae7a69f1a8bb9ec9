#include "views/lesson/caption.hpp"

#include "views/canvas/hints.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

namespace stowage::views {
namespace {

QString sentenceAbout(const Frame& frame, const Located& what) {
    if (what.workload >= 0) {
        const simulation::WorkloadView& workload = frame.workloads[what.workload];
        if (workload.state == cluster::WorkloadState::Waiting)
            return qformat("{} waits. {}", workload.key.name, workload.why->plainly());
        return dotted({workload.key.name.view(), toString(workload.state), spokenCount(workload.runningPods, "pod"),
                       spokenGpus(workload.gpus)});
    }
    if (what.server >= 0) return hintFor(frame, what).replace('\n', " · ");
    return qformat("{} of {} in use · {} waiting", spokenNumber(frame.summary.gpusAllocated),
                   spokenGpus(frame.summary.gpus), frame.summary.waitingWorkloads);
}

} // namespace

QWidget* makeCaption(Session& session) {
    QLabel* caption = makeParagraph({}, Tone::Plain, 22);
    caption->setAccessibleName("Caption");
    caption->setContentsMargins(14, 8, 14, 8);
    setSurface(caption, "panel");
    const auto refresh = [caption, &session] {
        const Frame& frame = *session.frame();
        caption->setText(breakable(sentenceAbout(frame, locate(frame, session.selection())).left(240)));
    };
    QObject::connect(&session, &Session::frameChanged, caption, refresh);
    QObject::connect(&session, &Session::selectionChanged, caption, refresh);
    refresh();
    return caption;
}

} // namespace stowage::views
