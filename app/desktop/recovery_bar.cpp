#include "app/desktop/recovery_bar.hpp"

#include "views/session/autosave.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QLocale>
#include <QPushButton>

namespace stowage::desktop {
namespace {

using namespace views;

class RecoveryBar : public QWidget {
public:
    RecoveryBar(Session& session, const QString& folder, const std::function<bool()>& mayDiscard)
        : m_autosave(session, folder) {
        setSurface(this, "panel", "bottom");
        auto* later = new QPushButton("Not Now");
        auto* layout = makeLayout<QHBoxLayout>(this, {14, 6, 14, 6}, 6);
        layout->addWidget(m_text, 1);
        for (QPushButton* button : {m_recover, m_discard, later}) layout->addWidget(button);

        connect(later, &QPushButton::clicked, this, &QWidget::hide);
        connect(m_recover, &QPushButton::clicked, this, [this, mayDiscard] {
            if (!mayDiscard()) return;
            m_autosave.recover(m_offered);
            hide();
        });
        connect(m_discard, &QPushButton::clicked, this, [this] {
            Autosave::discard(m_offered);
            offer();
        });
        connect(&m_autosave, &Autosave::failed, this, [this, folder](const QString& why) {
            say("Your changes are not being autosaved, since " + folder + " cannot be written to: " + why, false);
        });
        offer();
    }

private:
    void offer() {
        const std::vector<Autosave::Leftover> found = m_autosave.leftovers();
        if (found.empty()) return hide();
        m_offered = found.front();
        say("Stowage ended with unsaved changes to " + m_offered.title + ", last made on " +
                QLocale().toString(m_offered.when, QLocale::ShortFormat) + ".",
            true);
    }

    void say(const QString& text, bool offers) {
        m_text->setText(text);
        for (QPushButton* button : {m_recover, m_discard}) button->setVisible(offers);
        if (parentWidget()) show();
    }

    Autosave m_autosave;
    Autosave::Leftover m_offered;
    ElidedLabel* m_text = new ElidedLabel(Tone::Warning, 13, true);
    QPushButton* m_recover = new QPushButton("Rec&over");
    QPushButton* m_discard = new QPushButton("Discard");
};

} // namespace

QWidget* makeRecoveryBar(Session& session, const QString& folder, const std::function<bool()>& mayDiscard) {
    return new RecoveryBar(session, folder, mayDiscard);
}

} // namespace stowage::desktop
