#pragma once

#include "views/session/session.hpp"

#include <QDialog>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace stowage::views {

class FormEditor;
class SheetView;
class TimeChart;
struct DemandPreview;

/// Edits the document's last Demand, or a new one, beside a preview of what it draws. It deletes itself when closed.
class GenerateDialog : public QDialog {
public:
    GenerateDialog(Session& session, QWidget* parent);

    FormEditor& form() { return *m_form; }
    void accept() override;

private:
    void askForPreview();
    void showPreview(const DemandPreview& preview);

    Session& m_session;
    manifest::ManifestPtr m_original;
    FormEditor* m_form;
    QLabel* m_summary;
    TimeChart* m_chart;
    QHBoxLayout* m_legend;
    SheetView* m_tenants;
};

} // namespace stowage::views
