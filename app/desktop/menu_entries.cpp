#include "app/desktop/menu_entries.hpp"

#include <QActionGroup>

namespace stowage::desktop {

QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& command) {
    QAction* action = menu->addAction(text);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, menu, command);
    return action;
}

void addChoice(QMenu* parent, const QString& title, const QStringList& names, const std::function<int()>& current,
               const std::function<void(int)>& choose) {
    QMenu* menu = parent->addMenu(title);
    auto* group = new QActionGroup(menu);
    for (int i = 0; i < names.size(); ++i)
        group->addAction(add(menu, names[i], {}, [choose, i] { choose(i); }))->setCheckable(true);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [group, current] {
        if (QAction* ticked = group->actions().value(current())) ticked->setChecked(true);
    });
}

} // namespace stowage::desktop
