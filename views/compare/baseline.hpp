#pragma once

#include "engine/analysis/compare/comparison.hpp"
#include "engine/analysis/review/diff.hpp"
#include "views/compare/compared_chart.hpp"
#include "views/compare/other_document.hpp"

namespace stowage::views {

/// Both runs at one moment.
struct SideBySide {
    FramePtr frameOfA;
    analysis::compare::Comparison comparison;
    std::shared_ptr<const std::vector<analysis::review::Difference>> edits;
    Stack chart;
};
using SideBySidePtr = std::shared_ptr<const SideBySide>;

/// A second run, A, in jobs of its own. It follows the clock of the session, whose document is B.
class Baseline : public QObject {
    Q_OBJECT

public:
    explicit Baseline(Session& session);

    /// Makes A of the open document as it is now.
    void fork();
    void open(const QStringList& paths);
    /// `read` is called in a job.
    void load(DocumentReader read, const QString& name);
    void close();
    /// Null while there is no A.
    const DocumentPtr& document() const { return m_document; }
    const QString& name() const { return m_name; }

    /// It works only while someone looks.
    void setWatched(bool isWatched);
    void setPlot(ComparedPlot plot);
    /// Moves the clock to where the longer run ends.
    void seekToEnd();
    void cancel();
    bool idle() const { return m_jobs.idle() && !m_isComparing; }

Q_SIGNALS:
    /// It has a new document, or none.
    void replaced();
    void compared(const stowage::views::SideBySidePtr& both);
    /// A job has taken long enough to notice; an empty text says that it has ended.
    void busy(const QString& text);

private:
    /// Only the jobs touch it.
    struct SideA {
        std::unique_ptr<simulation::Playback> playback;
        manifest::Document document;
        DocumentPtr documentOfB;
        std::shared_ptr<const std::vector<analysis::review::Difference>> edits;
    };
    struct SideB {
        analysis::compare::RunSummary summary;
        FramePtr frame;
        DocumentPtr document; ///< Null unless it has changed.
    };

    void follow();
    /// Null if it was stopped.
    SideBySidePtr compareWith(const RunningJob& job, const SideB& b, ComparedPlot plot);
    simulation::Playback::KeepGoing watchProgress(const RunningJob& job);

    Session& m_session;
    DocumentPtr m_document;
    QString m_name;
    ComparedPlot m_plot = ComparedPlot::Waiting;
    int m_generation = 0; ///< Counts the documents, so that work on an earlier one is dropped.
    bool m_isWatched = false;
    bool m_isComparing = false;
    bool m_isBehind = false;
    bool m_hasNewB = true;
    SideA m_a;
    JobQueue m_jobs;
};

} // namespace stowage::views
