#include "views/compare/busy_bar.hpp"

#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace stowage::views {

BusyBar::BusyBar(std::function<void()> stop) : m_text(new ElidedLabel(Tone::Muted, 12)) {
    setSurface(this, "panel", "bottom");
    auto* progress = new QProgressBar;
    progress->setAccessibleName("Progress");
    progress->setRange(0, 0);
    progress->setTextVisible(false);
    progress->setFixedWidth(120);
    auto* button = new QPushButton("Stop");
    auto* layout = makeLayout<QHBoxLayout>(this, {16, 5, 14, 6}, 10);
    layout->addWidget(m_text, 1);
    layout->addWidget(progress);
    layout->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, stop = std::move(stop)] {
        hide();
        stop();
    });
    hide();
}

void BusyBar::begin(const QString& text) {
    m_text->setText(text);
    show();
}

} // namespace stowage::views
