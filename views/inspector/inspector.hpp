#pragma once

#include "views/inspector/selection_draft.hpp"
#include "views/inspector/sheet_view.hpp"
#include "views/theme/widgets.hpp"

#include <QTabWidget>
#include <QWidget>

namespace stowage::views {

/// All about the selection.
class Inspector : public QWidget {
public:
    explicit Inspector(Session& session);

    void showDetails();

private:
    void refresh();

    Session& m_session;
    ElidedLabel* m_title = new ElidedLabel(Tone::Plain, 17, true);
    ElidedLabel* m_subtitle = new ElidedLabel(Tone::Muted, 12);
    QTabWidget* m_tabs = new QTabWidget;
    SheetView* m_details;
    SheetView* m_history;
    SelectionDraft* m_draft;
};

} // namespace stowage::views
