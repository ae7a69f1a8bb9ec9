#include "views/palette/palette.hpp"

#include "views/palette/card_list.hpp"
#include "views/theme/widgets.hpp"

#include <QVBoxLayout>

namespace stowage::views {

Palette::Palette(Session& session) {
    setObjectName("palette");
    setAccessibleName("Things to drag in");
    setSurface(this, "window");
    auto* workloads = new CardList(session, "Workloads to add");
    auto* machines = new CardList(session, "Machines to add");
    workloads->setCards(workloadCards());
    for (const auto& [list, name] : {std::pair(workloads, "Workloads"), {machines, "Machines"}}) {
        auto* page = new QWidget;
        makeLayout<QVBoxLayout>(page, {0, 10, 0, 0})->addWidget(list);
        addTab(page, name);
    }

    connect(&session, &Session::frameChanged, this, [this, &session, machines] {
        const auto& catalogue = session.frame()->catalogue;
        if (catalogue && std::exchange(m_catalogue, catalogue) != catalogue)
            machines->setCards(machineCards(*catalogue));
    });
    connect(&session, &Session::opened, this, [this, &session] {
        if (session.frame()->site->domainOfServer.empty()) setCurrentIndex(1);
    });
}

} // namespace stowage::views
