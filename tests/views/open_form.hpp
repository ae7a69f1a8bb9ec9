#pragma once

#include "tests/views/open_session.hpp"
#include "views/inspector/inspector.hpp"

#include <QLineEdit>
#include <QTest>

namespace stowage::test {

/// An inspector with its form open on a selection.
class OpenForm : public OpenSession {
public:
    OpenForm(const std::string& text, const views::Selection& selection) : OpenSession(text) {
        inspector.show();
        edit(selection);
    }

    void edit(const views::Selection& selection) {
        session.select(selection);
        Q_EMIT session.formWanted();
        settled();
    }

    template <typename Widget>
    Widget& named(const QString& name) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        const QList<Widget*> all = inspector.findChildren<Widget*>();
        const auto found =
            std::ranges::find_if(all, [&](const Widget* each) { return each->accessibleName() == name; });
        REQUIRE(found != all.end());
        return **found;
    }

    const views::Frame& enter(const QString& box, const QString& text) {
        named<QLineEdit>(box).selectAll();
        QTest::keyClick(&named<QLineEdit>(box), Qt::Key_Backspace);
        QTest::keyClicks(&named<QLineEdit>(box), text + '\r');
        return settled();
    }

    bool isFaulty(const QString& box) { return named<QLineEdit>(box).property("faulty").toBool(); }
    std::string yaml() { return named<QPlainTextEdit>("YAML of the selection").toPlainText().toStdString(); }

    views::Inspector inspector{session};
};

} // namespace stowage::test
