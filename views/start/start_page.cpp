#include "views/start/start_page.hpp"

#include "views/start/builtin_documents.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>
#include <QShortcut>

namespace stowage::views {
namespace {

QVBoxLayout* addColumn(QHBoxLayout* row, const QString& heading, int stretch) {
    auto* column = makeLayout<QVBoxLayout>(nullptr, {}, 4);
    column->addWidget(makeHeading(heading));
    row->addLayout(column, stretch);
    return column;
}

/// A click or Enter chooses.
QListWidget* addList(QHBoxLayout* row, const QString& heading, int stretch,
                     const std::function<void(const QListWidgetItem&)>& choose) {
    auto* list = new QListWidget;
    list->setAccessibleName(heading);
    list->setProperty("hits", true);
    list->setStyleSheet("::item { padding: 1px 6px; }");
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setCursor(Qt::PointingHandCursor);
    addColumn(row, heading, stretch)->addWidget(list);
    QObject::connect(list, &QListWidget::itemClicked, list, [choose](const QListWidgetItem* item) { choose(*item); });
    auto* enter = new QShortcut(list);
    enter->setKeys({Qt::Key_Return, Qt::Key_Enter});
    enter->setContext(Qt::WidgetShortcut);
    QObject::connect(enter, &QShortcut::activated, list, [list, choose] {
        if (list->currentItem()) choose(*list->currentItem());
    });
    return list;
}

QListWidget* addBuiltins(QHBoxLayout* row, const QString& heading, const std::vector<BuiltinDocument>& documents,
                         const std::function<void(std::string_view)>& open) {
    QListWidget* list = addList(row, heading, 4, [&documents, open](const QListWidgetItem& item) {
        open(documents[item.listWidget()->row(&item)].path);
    });
    for (const BuiltinDocument& document : documents)
        (new QListWidgetItem(document.folder.isEmpty() ? document.title : document.folder + ": " + document.title,
                             list))
            ->setToolTip(plainTip(document.summary));
    return list;
}

} // namespace

StartPage::StartPage(const Commands& commands) {
    setAccessibleName("Start page");
    setSurface(this, "window", "bottom");
    setFixedHeight(184);
    auto* row = makeLayout<QHBoxLayout>(this, {14, 8, 14, 8}, 14);
    setFocusProxy(addBuiltins(row, "Lessons", builtinLessons(), commands.openBuiltin));
    addBuiltins(row, "Samples", builtinSamples(), commands.openBuiltin);
    m_recent = addList(row, "Recent files", 3, [open = commands.openPaths](const QListWidgetItem& item) {
        if (const QStringList paths = item.data(Qt::UserRole).toStringList(); !paths.isEmpty()) open(paths);
    });
    QVBoxLayout* own = addColumn(row, "Your own", 0);
    for (QAction* action : commands.others) {
        auto* button = new QPushButton(QString(action->text()).remove('&'));
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        own->addWidget(button);
    }
    own->addStretch();
    auto* close = new QPushButton("Explore This Cluster");
    close->setProperty("primary", true);
    connect(close, &QPushButton::clicked, this, &StartPage::dismissed);
    own->addWidget(close);
    setRecent({});
}

void StartPage::setRecent(const QList<QStringList>& recent) {
    m_recent->clear();
    for (const QStringList& paths : recent) {
        const QString name = QFileInfo(paths.front()).fileName();
        auto* item =
            new QListWidgetItem(paths.size() > 1 ? name + qformat(" and {} more", paths.size() - 1) : name, m_recent);
        item->setToolTip(plainTip(paths.join('\n')));
        item->setData(Qt::UserRole, paths);
    }
    if (recent.isEmpty()) (new QListWidgetItem("None yet", m_recent))->setFlags(Qt::NoItemFlags);
}

} // namespace stowage::views
