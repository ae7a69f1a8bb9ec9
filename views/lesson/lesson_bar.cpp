#include "views/lesson/lesson_bar.hpp"

#include "engine/analysis/figures/expectations.hpp"
#include "engine/simulation/run_input.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QKeySequence>

#include <utility>

namespace stowage::views {
namespace {

using manifest::Lesson;

/// Empty if all hold.
QString firstMiss(const std::vector<analysis::Outcome>& outcomes) {
    const auto miss = std::ranges::find(outcomes, false, &analysis::Outcome::holds);
    if (miss == outcomes.end()) return {};
    if (miss->expectation.title.empty()) return qformat("Not yet. Wanted: {}. Found: {}.", miss->expected, miss->found);
    return qformat("Not yet: {} (found: {}).", miss->expectation.title, miss->found);
}

} // namespace

LessonBar::LessonBar(Session& session)
    : m_session(session), m_title(makeLabel({})), m_progress(makeLabel({}, Tone::Muted)),
      m_body(makeLayout<QVBoxLayout>(nullptr, {}, 6)) {
    setAccessibleName("Lesson");
    setSurface(this, "panel", "bottom");
    m_title->setMinimumWidth(1);
    auto* top = makeLayout<QHBoxLayout>(nullptr, {}, 6);
    top->addWidget(m_title);
    top->addSpacing(6);
    top->addWidget(m_progress, 1);
    for (const auto& [action, keys] : {std::pair(m_reset, "R"), {m_back, "PgUp"}, {m_next, "PgDown"}}) {
        action->setShortcut(QKeySequence(keys));
        m_nextButton = addButton(top, action->iconText(), std::bind_front(&QAction::trigger, action));
        m_nextButton->setToolTip(qformat("Key: {}", keys));
        connect(action, &QAction::enabledChanged, m_nextButton, &QWidget::setEnabled);
    }
    m_nextButton->setProperty("primary", true);
    auto* layout = makeLayout<QVBoxLayout>(this, {14, 8, 14, 10}, 4);
    layout->addLayout(top);
    layout->addLayout(m_body);

    connect(m_next, &QAction::triggered, this, &LessonBar::next);
    connect(m_back, &QAction::triggered, this, [this] { goTo(m_position.step - 1); });
    connect(m_reset, &QAction::triggered, this, &LessonBar::reset);
    connect(m_solve, &QAction::triggered, this, &LessonBar::showSolution);
    connect(&session, &Session::opened, this, &LessonBar::open);
    connect(&session, &Session::reloaded, this, [this] {
        if (m_lesson || manifest::lessonOf(m_session.document())) open();
    });
    connect(&session, &Session::documentChanged, this,
            [this] { m_lesson && !manifest::lessonOf(m_session.document()) ? open() : judge(); });
    connect(&session.undoStack(), &QUndoStack::indexChanged, this, &LessonBar::followUndoStack);
    open();
}

void LessonBar::fillMenu(QMenu& menu) {
    menu.addActions({m_next, m_back, m_reset, m_solve});
    QMenu* answers = menu.addMenu("&Answer");
    for (int choice = 0; choice < 6; ++choice) {
        QAction* action =
            answers->addAction(qformat("Choice &{}", choice + 1), this, [this, choice] { answer(choice); });
        action->setShortcut(Qt::Key_1 + choice);
    }
}

void LessonBar::setLargeType(bool isLarge) {
    m_pixels = isLarge ? 22 : 14;
    if (m_lesson) showStep();
}

void LessonBar::open() {
    m_lesson = manifest::lessonOf(m_session.document());
    m_start = m_lesson ? m_session.document() : manifest::Document();
    m_position = {};
    m_positionAfter.clear();
    for (QAction* action : {m_next, m_back, m_reset, m_solve}) action->setEnabled(m_lesson != nullptr);
    setVisible(m_lesson != nullptr);
    goTo(0);
}

const QUndoCommand* LessonBar::lastCommand() const {
    return m_session.undoStack().command(m_session.undoStack().index() - 1);
}

void LessonBar::followUndoStack() {
    if (!m_lesson) return;
    const QUndoStack& stack = m_session.undoStack();
    // The address of a command that is gone may be used again.
    std::erase_if(m_positionAfter, [&stack](const auto& entry) {
        for (int i = 0; i < stack.count(); ++i)
            if (stack.command(i) == entry.first) return false;
        return entry.first != nullptr;
    });
    const auto [entry, isNewEdit] = m_positionAfter.try_emplace(lastCommand(), m_position);
    if (isNewEdit) entry->second.needsRebuilding = true;
    m_position = entry->second;
    if (isNewEdit) return;
    m_isGoalMet = false;
    m_verdict.clear();
    showStep();
    judge();
}

void LessonBar::goTo(int step) {
    if (!m_lesson) return;
    m_position.step = std::clamp(step, 0, static_cast<int>(m_lesson->steps.size()));
    m_position.choice.reset();
    m_showsHint = m_isGoalMet = false;
    m_verdict.clear();
    turnTo(isAtGoal() ? m_lesson->goalScene : m_lesson->steps[m_position.step].scene);
}

void LessonBar::next() {
    m_lesson->steps[m_position.step].choices.empty() || m_position.choice ? goTo(m_position.step + 1) : answer(-1);
}

void LessonBar::answer(int choice) {
    if (!m_lesson || isAtGoal() || m_position.choice) return;
    const Lesson::Step& step = m_lesson->steps[m_position.step];
    if (step.choices.empty() || choice >= std::ssize(step.choices)) return;
    m_position.choice = choice;
    turnTo(step.revealed);
}

void LessonBar::showSolution() {
    m_position.step = static_cast<int>(m_lesson->steps.size());
    m_position.choice = -1;
    m_position.needsRebuilding = true;
    turnTo(m_lesson->solved);
}

void LessonBar::reset() {
    m_position.needsRebuilding = true;
    goTo(0);
}

void LessonBar::turnTo(const Lesson::Scene& scene) {
    showStep();
    int changes = 0;
    for (const Lesson::Scene* each : m_lesson->scenes()) {
        changes += !each->change.isNull();
        if (each == &scene) break;
    }
    if (std::exchange(m_position.changesMade, changes) == changes && !m_position.needsRebuilding) {
        m_positionAfter[lastCommand()] = m_position;
        judge();
        return look(scene);
    }
    const auto rebuild = [start = m_start, lesson = m_lesson, &scene](const manifest::Document&, Time) {
        return documentAt(start, *lesson, scene);
    };
    // The clock goes back first, or an edit past the Scenario's `until` would move that.
    m_session.seek(Time{0});
    const bool losesNothing = m_session.paths().isEmpty() || m_session.undoStack().isClean();
    m_session.edit(changes == 0 ? "Reset the lesson" : "Change the lesson's cluster", rebuild,
                   [this, lesson = m_lesson, &scene, changes, losesNothing] {
                       if (lesson != m_lesson) return;
                       m_positionAfter[lastCommand()].needsRebuilding = m_position.needsRebuilding = false;
                       // These changes are the lesson's own, so leaving it need not ask to save them.
                       if (losesNothing) m_session.undoStack().setClean();
                       if (changes == m_position.changesMade) look(scene);
                   });
}

void LessonBar::look(const Lesson::Scene& scene) {
    Q_EMIT sceneWanted(qstr(scene.view), qstr(scene.devices));
    m_session.seek(scene.at);
    m_wanted = scene.select;
    selectOnceThere();
}

void LessonBar::selectOnceThere() {
    // Its answer comes after that of every seek before it.
    m_session.ask(
        this, [](const Engine&) { return true; },
        [this](bool) {
            if (m_session.seeking()) return selectOnceThere();
            const Selection selection =
                parseSelection(*m_session.frame(), m_session.document(), m_wanted).value_or(Selection());
            m_session.reveal(selection);
            Q_EMIT focusWanted(!selection.server.empty());
        });
}

void LessonBar::judge() {
    if (!m_lesson || !isAtGoal()) return;
    const auto work = [this, lesson = m_lesson,
                       document = m_session.document()](const RunningJob& job) -> JobQueue::Reply {
        const auto runInput = simulation::makeRunInput(document, {});
        const auto outcomes = runInput ? analysis::runAndCheck(document, *runInput, lesson->goalExpectations,
                                                               [&job] { return !job.isCancelled(); })
                                       : std::vector<analysis::Outcome>();
        if (outcomes.empty()) return {};
        return [this, lesson, miss = firstMiss(outcomes)] {
            if (lesson != m_lesson || !isAtGoal()) return;
            m_isGoalMet = miss.isEmpty();
            m_verdict = m_isGoalMet ? "✓ The goal is met. Play on to watch it happen." : miss;
            showStep();
        };
    };
    m_jobs.post(work, this);
}

QPushButton* LessonBar::addButton(QBoxLayout* row, const QString& text, const std::function<void()>& command) {
    auto* button = new QPushButton(plainCaption(text));
    connect(button, &QPushButton::clicked, this, command);
    row->addWidget(button);
    return button;
}

void LessonBar::showStep() {
    const int count = static_cast<int>(m_lesson->steps.size());
    m_title->setFont(fontOf(m_pixels + 1, true));
    m_title->setText(qstr(m_lesson->title));
    m_progress->setFont(fontOf(m_pixels - 1));
    m_progress->setText(isAtGoal() ? "Your turn" : qformat("Step {} of {}", m_position.step + 1, count));
    m_back->setEnabled(m_position.step > 0);
    m_next->setEnabled(!isAtGoal());
    if (isAncestorOf(window()->focusWidget())) Q_EMIT focusGivenUp();
    clearLayout(m_body);
    const bool asks = !isAtGoal() && !m_lesson->steps[m_position.step].choices.empty();
    m_nextButton->setText(asks && !m_position.choice ? "Reveal" : "Next");
    if (isAtGoal()) return showGoal();
    m_body->addWidget(makeParagraph(qstr(m_lesson->steps[m_position.step].text),
                                    asks && m_position.choice ? Tone::Muted : Tone::Plain, m_pixels));
    if (asks) showQuestion(m_lesson->steps[m_position.step]);
}

void LessonBar::showQuestion(const Lesson::Step& step) {
    if (m_position.choice) {
        const bool isWrong = *m_position.choice >= 0 && *m_position.choice != step.answer;
        const QString right = qformat("{}The answer is “{}”.",
                                      *m_position.choice == step.answer ? "✓ Right. "
                                      : isWrong                         ? "✗ Not so. "
                                                                        : "",
                                      step.choices[step.answer]);
        QLabel* verdict = makeParagraph(right, isWrong ? Tone::Warning : Tone::Good);
        verdict->setFont(fontOf(m_pixels, true));
        m_body->addWidget(verdict);
        m_body->addWidget(makeParagraph(qstr(step.reveal), Tone::Plain, m_pixels));
        return;
    }
    int needed = 0;
    for (const std::string& choice : step.choices)
        needed += QFontMetrics(fontOf(m_pixels)).horizontalAdvance(qstr(choice)) + 70;
    auto* choices = new QWidget;
    choices->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = makeLayout<QHBoxLayout>(choices, {}, 6);
    if (needed > width()) row->setDirection(QBoxLayout::TopToBottom);
    for (int i = 0; i < std::ssize(step.choices); ++i) {
        QPushButton* button = addButton(row, qformat("{}.  {}", i + 1, step.choices[i]), [this, i] { answer(i); });
        button->setFont(fontOf(m_pixels));
        row->setAlignment(button, Qt::AlignLeft);
    }
    row->addStretch();
    m_body->addWidget(choices);
}

void LessonBar::showGoal() {
    m_body->addWidget(makeParagraph(qstr(m_lesson->goal), Tone::Plain, m_pixels));
    if (m_position.choice || m_showsHint)
        m_body->addWidget(makeParagraph(m_position.choice ? qformat("Solution: {}", m_lesson->solution)
                                                          : qformat("Hint: {}", m_lesson->hint),
                                        Tone::Accent, m_pixels));
    auto* line = new QWidget;
    auto* row = makeLayout<QHBoxLayout>(line, {}, 6);
    QLabel* verdict = makeParagraph(m_verdict, m_isGoalMet ? Tone::Good : Tone::Warning);
    verdict->setFont(fontOf(m_pixels, true));
    verdict->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    row->addWidget(verdict, 1);
    if (!m_position.choice && !m_showsHint && !m_lesson->hint.empty() && !m_isGoalMet)
        addButton(row, "Hint", [this] {
            m_showsHint = true;
            showStep();
        });
    if (!m_position.choice) addButton(row, "Show the Solution", [this] { showSolution(); });
    m_body->addWidget(line);
}

} // namespace stowage::views
