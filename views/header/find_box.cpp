#include "views/header/find_box.hpp"

#include <QAbstractItemView>
#include <QStyledItemDelegate>

namespace stowage::views {

FindBox::FindBox(Session& session) : m_session(session) {
    setAccessibleName("Find");
    setPlaceholderText("Find (Ctrl+K)");
    setToolTip("Find a server, a pool, a pod, a workload or a node label");
    setMinimumWidth(110);
    setMaximumWidth(240);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(12);
    QAbstractItemView* popup = m_completer->popup();
    popup->setProperty("hits", true);
    popup->setItemDelegate(new QStyledItemDelegate(popup));
    popup->setTextElideMode(Qt::ElideMiddle);
    connect(this, &QLineEdit::textEdited, this, &FindBox::lookUp);
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this, &FindBox::choose);
}

void FindBox::lookUp() {
    constexpr std::size_t kMost = 50;
    constexpr int kPopupWidth = 380;
    m_session.ask(
        this,
        [wanted = text().trimmed().toStdString()](const Engine& engine) {
            return search(*engine.frame, wanted, kMost);
        },
        [this](const std::vector<SearchHit>& hits) {
            m_hits = hits;
            QStringList names;
            for (const SearchHit& hit : hits) names += hit.text;
            if (hits.empty() && !text().isEmpty()) names += "Nothing of that name";
            m_names->setStringList(names);
            m_completer->complete({width() - kPopupWidth, 0, kPopupWidth, height() + 2});
            m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
        });
}

void FindBox::choose(const QModelIndex& index) {
    if (!index.isValid() || index.row() >= std::ssize(m_hits)) return;
    m_session.reveal(m_hits[index.row()].target);
    clear();
    Q_EMIT chosen();
}

} // namespace stowage::views
