#pragma once

#include <QWidget>

#include <functional>

namespace stowage::views {

class ElidedLabel;

/// Says what is being worked out beside the open run, with a button that stops it. It is hidden otherwise.
class BusyBar : public QWidget {
public:
    explicit BusyBar(std::function<void()> stop);

    void begin(const QString& text);

private:
    ElidedLabel* m_text;
};

} // namespace stowage::views
