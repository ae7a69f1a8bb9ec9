#pragma once

#include "engine/manifest/document/lesson.hpp"
#include "views/session/session.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QWidget>

#include <map>

namespace stowage::views {

/// Leads through the open document's lesson, a step at a time. It is hidden if there is none.
class LessonBar : public QWidget {
    Q_OBJECT

public:
    explicit LessonBar(Session& session);

    void fillMenu(QMenu& menu);
    void setLargeType(bool isLarge);

    /// From 0. The goal comes after the last step.
    void goTo(int step);
    /// Reveals the answer to the step's question; -1 for no choice.
    void answer(int choice);
    void showSolution();
    /// As it was opened. Undo brings the learner's work back.
    void reset();
    bool isGoalMet() const { return m_isGoalMet; }
    bool hasChangedCluster() const { return m_lesson && m_position.changesMade > 0; }
    bool idle() const { return m_jobs.idle(); }

Q_SIGNALS:
    /// For what a session does not hold: the view, and the devices to light up.
    void sceneWanted(const QString& view, const QString& devices);
    /// The canvas should go into the server that is selected, or else show all.
    void focusWanted(bool onServer);
    /// The button that has the keyboard's focus is about to go.
    void focusGivenUp();

private:
    /// How far the lesson has come. Undo and Redo take it along with the document, or its words would be false.
    struct LessonPosition {
        int step = 0;
        std::optional<int> choice; ///< Set once the answer, or at the goal the solution, is on show.
        int changesMade = 0;
        bool needsRebuilding = false; ///< As after an edit of the learner's, even if no change is due.
    };

    const QUndoCommand* lastCommand() const;
    void followUndoStack();
    void open();
    void next();
    bool isAtGoal() const { return m_position.step == std::ssize(m_lesson->steps); }
    void turnTo(const manifest::Lesson::Scene& scene);
    void look(const manifest::Lesson::Scene& scene);
    void selectOnceThere();
    void judge();
    void showStep();
    void showQuestion(const manifest::Lesson::Step& step);
    void showGoal();
    QPushButton* addButton(QBoxLayout* row, const QString& text, const std::function<void()>& command);

    Session& m_session;
    std::shared_ptr<const manifest::Lesson> m_lesson;
    manifest::Document m_start;
    LessonPosition m_position;
    std::map<const QUndoCommand*, LessonPosition> m_positionAfter;
    bool m_showsHint = false;
    bool m_isGoalMet = false;
    QString m_verdict;
    std::string m_wanted; ///< To select.
    int m_pixels = 14;

    QAction* m_next = new QAction("&Next", this);
    QAction* m_back = new QAction("&Back", this);
    QAction* m_reset = new QAction("&Reset", this);
    QAction* m_solve = new QAction("Show the &Solution", this);
    QLabel* m_title;
    QLabel* m_progress;
    QPushButton* m_nextButton = nullptr;
    QVBoxLayout* m_body;
    /// The goal takes a run of its own.
    JobQueue m_jobs;
};

} // namespace stowage::views
