#pragma once

#include "views/canvas/canvas.hpp"
#include "views/theme/widgets.hpp"

#include <QLineEdit>

namespace stowage::views {

/// A CEL device selector that lights up its matches on the canvas as it is typed.
class SelectorBox : public QWidget {
public:
    SelectorBox(Session& session, Canvas& canvas);

    void setExpression(const QString& text) { m_expression->setText(text); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void evaluate();
    void say(const QString& text, Tone tone);

    Session& m_session;
    Canvas& m_canvas;
    QLineEdit* m_expression = new QLineEdit;
    ElidedLabel* m_verdict = new ElidedLabel(Tone::Muted, 12);
};

} // namespace stowage::views
