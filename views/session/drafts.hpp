#pragma once

#include "views/session/session.hpp"

#include <QMap>

namespace stowage::views {

inline constexpr const char* kPlanDraft = "the Plan";

/// What has been typed into a form or the YAML tab, and is not in the document yet.
class Drafts : public QObject {
    Q_OBJECT

public:
    struct Draft {
        QString base; ///< The YAML that it was begun from.
        QString text;
    };
    /// By what each is of, as `--select` would name that.
    using All = QMap<QString, Draft>;

    /// A session has one, made when it is first wanted. It is emptied when another document is opened.
    static Drafts& of(Session& session);

    const All& all() const { return m_drafts; }
    /// One that is there already keeps its base.
    void keep(const QString& subject, const Draft& draft);
    void drop(const QString& subject);
    void replaceAll(All drafts);
    /// Selects what the first is of, and brings up its form.
    void reveal();

Q_SIGNALS:
    void changed();
    /// Not by typing, so the forms should look again.
    void replaced();
    /// The view that has its form should come up.
    void wanted(const QString& subject);

private:
    explicit Drafts(Session& session);

    Session& m_session;
    All m_drafts;
};

} // namespace stowage::views
