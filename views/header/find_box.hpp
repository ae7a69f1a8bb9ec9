#pragma once

#include "views/header/search.hpp"
#include "views/session/session.hpp"

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace stowage::views {

class FindBox : public QLineEdit {
    Q_OBJECT

public:
    explicit FindBox(Session& session);

Q_SIGNALS:
    void chosen();

private:
    void lookUp();
    void choose(const QModelIndex& index);

    Session& m_session;
    QStringListModel* m_names = new QStringListModel(this);
    QCompleter* m_completer = new QCompleter(m_names, this);
    std::vector<SearchHit> m_hits;
};

} // namespace stowage::views
