#include "app/desktop/remembered.hpp"

#include <QFileInfo>
#include <QLayout>
#include <QSettings>
#include <QSplitter>

#include <algorithm>

namespace stowage::desktop {
namespace {

QSettings settings() {
    return QSettings(QSettings::IniFormat, QSettings::UserScope, "stowage", "stowage");
}

/// By the path of types down to it, so that a release with other views does not mistake one for another.
QString keyOf(const QSplitter& splitter) {
    QString key;
    for (const QWidget* widget = &splitter; widget->parentWidget(); widget = widget->parentWidget())
        key.prepend(QString("%1%2.")
                        .arg(widget->metaObject()->className())
                        .arg(widget->parentWidget()->layout() ? widget->parentWidget()->layout()->indexOf(widget)
                                                              : widget->parentWidget()->children().indexOf(widget)));
    return QString("splitters/%1").arg(qChecksum(key.toUtf8()));
}

} // namespace

void rememberLayout(const QWidget& window) {
    QSettings saved = settings();
    saved.setValue("window/geometry", window.saveGeometry());
    saved.setValue("window/dark", views::theme().kind == views::ThemeKind::Dark);
    for (const QSplitter* splitter : window.findChildren<QSplitter*>())
        if (const QList<int> sizes = splitter->sizes(); !sizes.contains(0) && !splitter->objectName().isEmpty())
            saved.setValue(splitter->objectName(), splitter->saveState());
}

void restoreLayout(QWidget& window, bool withGeometry) {
    const QSettings saved = settings();
    if (withGeometry) window.restoreGeometry(saved.value("window/geometry").toByteArray());
    for (QSplitter* splitter : window.findChildren<QSplitter*>()) {
        // Named now, since a bar that comes later shifts the path.
        splitter->setObjectName(keyOf(*splitter));
        splitter->restoreState(saved.value(splitter->objectName()).toByteArray());
    }
}

views::ThemeKind rememberedTheme() {
    return settings().value("window/dark").toBool() ? views::ThemeKind::Dark : views::ThemeKind::Light;
}

void rememberOpened(const QStringList& paths) {
    constexpr int kMostRecent = 12;
    QStringList whole;
    for (const QString& path : paths) whole += QFileInfo(path).absoluteFilePath();
    if (whole.isEmpty()) return;
    QStringList recent = settings().value("recent").toStringList();
    recent.removeAll(whole.join('\n'));
    recent.prepend(whole.join('\n'));
    settings().setValue("recent", recent.mid(0, kMostRecent));
}

QList<QStringList> recentlyOpened() {
    QList<QStringList> found;
    for (const QString& entry : settings().value("recent").toStringList())
        if (const QStringList paths = entry.split('\n');
            std::ranges::all_of(paths, [](const QString& path) { return QFileInfo::exists(path); }))
            found += paths;
    return found;
}

} // namespace stowage::desktop
