#include "views/review/waiting_pages.hpp"

#include "views/canvas/colouring.hpp"
#include "views/session/frame_queries.hpp"
#include "views/session/gestures.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>

#include <algorithm>

namespace stowage::views {

/// The GPUs that are waited for, in the colours of their causes.
class ShareBar : public QWidget {
public:
    ShareBar() {
        setFixedHeight(26);
        setAccessibleName("Each cause's share of the GPUs that are waited for");
    }

    void setCauses(const std::vector<review::Cause>& causes) {
        m_gpus.assign(theme().series.size() + 1, 0);
        m_all = 0;
        for (std::size_t i = 0; i < causes.size(); ++i) {
            m_gpus[std::min(i, m_gpus.size() - 1)] += causes[i].gpus;
            m_all += causes[i].gpus;
        }
        setVisible(m_all > 0);
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const QRectF room(16, 12, width() - 28, 10);
        double left = room.left();
        for (int i = 0; i < std::ssize(m_gpus) && m_gpus[i] > 0; ++i) {
            const double own = room.width() * m_gpus[i] / m_all;
            paintBox(painter, {left, room.top(), std::max(1.0, own - 2), room.height()}, seriesColour(i), {}, 2);
            left += own;
        }
    }

private:
    std::vector<double> m_gpus;
    double m_all = 0;
};

WaitingPage::WaitingPage(Session& session) : m_session(session), m_shares(new ShareBar) {
    auto* above = new QWidget;
    auto* layout = makeLayout<QVBoxLayout>(above);
    layout->addWidget(m_shares);
    layout->addWidget(m_causes, 1);
    auto* between = new QWidget;
    QLabel* heading = makeHeading("Workloads with this cause");
    heading->setContentsMargins(16, 8, 0, 4);
    auto* column = makeLayout<QVBoxLayout>(between);
    column->addWidget(heading);
    column->addWidget(m_work, 1);
    makeLayout<QVBoxLayout>(this)->addWidget(
        makeSplitter(Qt::Vertical, {{above, 450, 3}, {between, 230, 1}, {m_messages, 180, 1}}));
    setFocusProxy(m_causes);

    connect(&session, &Session::opened, this, [this] {
        m_pattern.clear();
        m_isFresh = true;
    });
    connect(m_causes, &RowList::chosen, this, [this](int row) {
        if (!isItemRow(row, m_review->causes.size())) return;
        m_pattern = m_review->causes[row].pattern;
        showCause();
        selectWork();
    });
    connect(m_work, &RowList::chosen, this, [this](int row) {
        if (!cause() || !isItemRow(row, cause()->work.size())) return;
        m_workload = cause()->work[row].messages.workload;
        showWork();
        selectWork();
    });
    offerGestures(m_work, session);
}

void WaitingPage::showEvent(QShowEvent*) {
    m_isFresh = true;
}

void WaitingPage::selectWork() {
    if (const review::WaitingWork* chosen = work()) m_session.select(Selection::ofObject(chosen->messages.workload));
}

void WaitingPage::followSelection() {
    const api::ObjectKey& key = m_session.selection().key;
    for (const review::Cause& each : m_review->causes)
        if (std::ranges::any_of(each.work, [&key](const auto& work) { return work.messages.workload == key; })) {
            m_pattern = each.pattern;
            m_workload = key;
            return;
        }
}

const review::Cause* WaitingPage::cause() const {
    const auto& causes = m_review->causes;
    const auto chosen = std::ranges::find(causes, m_pattern, &review::Cause::pattern);
    return causes.empty() ? nullptr : chosen == causes.end() ? &causes.front() : &*chosen;
}

const review::WaitingWork* WaitingPage::work() const {
    if (!cause()) return nullptr;
    const auto& all = cause()->work;
    const int chosen = indexWhere(all, [this](const auto& each) { return each.messages.workload == m_workload; });
    return &all[isItemRow(chosen, all.size()) ? chosen : 0];
}

void WaitingPage::setReview(ReviewPtr review) {
    m_review = std::move(review);
    m_shares->setCauses(m_review->causes);
    setCappedRows(*m_causes, m_review->causes.size(),
                  [all = m_review](int row) { return rowOf(all->causes[row], row); });
    const bool isFresh = std::exchange(m_isFresh, false);
    if (isFresh) followSelection();
    showCause();
    if (isFresh && isVisible() && m_session.selection() == Selection()) selectWork();
}

void WaitingPage::showCause() {
    const review::Cause* chosen = cause();
    m_causes->mark(chosen ? static_cast<int>(chosen - m_review->causes.data()) : -1);
    setCappedRows(*m_work, chosen ? chosen->work.size() : 0,
                  [keeper = m_review, chosen](int row) { return rowOf(chosen->work[row], chosen->waitingOn); });
    showWork();
}

void WaitingPage::showWork() {
    const review::WaitingWork* chosen = work();
    m_work->mark(chosen ? static_cast<int>(chosen - cause()->work.data()) : -1);
    m_messages->setMessages(chosen ? &chosen->messages : nullptr);
}

MessagesPage::MessagesPage(Session& session) {
    makeLayout<QVBoxLayout>(this)->addWidget(makeSplitter(Qt::Vertical, {{m_list, 620, 3}, {m_messages, 240, 1}}));
    setFocusProxy(m_list);
    connect(m_list, &RowList::chosen, this, [this, &session](int row) {
        showRow(row);
        if (isItemRow(row, m_review->messages.size())) session.select(selectionOf(m_review->messages[row]));
    });
}

void MessagesPage::setReview(ReviewPtr review) {
    m_review = std::move(review);
    setCappedRows(*m_list, m_review->messages.size(), [all = m_review](int row) { return rowOf(all->messages[row]); });
    const int row = std::max(0, m_list->currentIndex().row());
    m_list->mark(row);
    showRow(row);
}

void MessagesPage::showRow(int row) {
    m_messages->setMessages(isItemRow(row, m_review->messages.size()) ? &m_review->messages[row] : nullptr);
}

} // namespace stowage::views
