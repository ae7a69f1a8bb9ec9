#include "views/canvas/selector_box.hpp"

#include "views/theme/text.hpp"

#include <QHideEvent>
#include <QShowEvent>
#include <QVBoxLayout>

namespace stowage::views {

SelectorBox::SelectorBox(Session& session, Canvas& canvas) : m_session(session), m_canvas(canvas) {
    m_expression->setAccessibleName("CEL device selector");
    m_expression->setFont(codeFont());
    m_expression->setText(R"(device.driver == "gpu.nvidia.com" && device.attributes["gpu.nvidia.com"].type == "mig")");
    setFocusProxy(m_expression);

    auto* layout = makeLayout<QVBoxLayout>(this, {14, 0, 14, 4}, 2);
    layout->addWidget(m_expression);
    layout->addWidget(m_verdict);
    connect(m_expression, &QLineEdit::textChanged, this, &SelectorBox::evaluate);
    connect(&session, &Session::frameChanged, this, &SelectorBox::evaluate);
}

void SelectorBox::showEvent(QShowEvent*) {
    evaluate();
}

void SelectorBox::hideEvent(QHideEvent*) {
    m_canvas.setMatches(nullptr);
}

void SelectorBox::say(const QString& text, Tone tone) {
    m_verdict->setText(text);
    m_verdict->setTone(tone);
}

void SelectorBox::evaluate() {
    if (!isVisible()) return;
    const auto question = [text = m_expression->text().toStdString()](const Engine& engine) {
        return analysis::findDevices(engine.playback->simulation(), text);
    };
    m_session.ask(this, question, [this](const Result<analysis::DeviceMatches, cel::CompileError>& found) {
        m_canvas.setMatches(found && isVisible() ? &*found : nullptr);
        if (m_expression->text().trimmed().isEmpty())
            return say("Type a CEL expression, as in a claim's selectors", Tone::Muted);
        if (!found) return say(qformat("Column {}: {}", found.error().column, found.error().message), Tone::Bad);
        const QString count =
            qformat("{} of {} devices match", spokenNumber(static_cast<double>(found->matches.size())),
                    spokenNumber(found->devices));
        if (found->errors == 0) return say(count, Tone::Muted);
        say(count + qformat("; it fails on {}, which would stop a scheduler: {}", found->errors, found->firstError),
            Tone::Warning);
    });
}

} // namespace stowage::views
