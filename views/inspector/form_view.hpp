#pragma once

#include "views/inspector/form_fields.hpp"

#include <QGridLayout>
#include <QScrollArea>

namespace stowage::views {

/// Shows the fields of a form.
class FormView : public QScrollArea {
    Q_OBJECT

public:
    FormView();

    /// The focus stays on the box of the same name.
    void setFields(const QString& about, const std::vector<FormField>& fields);
    /// Marks the boxes that these faults name.
    void markFaults(const Notices& faults);
    void focusFirst();

Q_SIGNALS:
    void edited(const stowage::views::FormField& field, const std::string& text);
    /// The user is done with a box: by Enter, or else by leaving it or choosing from its list.
    void finished(bool byEnter);

private:
    QWidget* boxFor(const FormField& field);

    QGridLayout* m_grid = nullptr;
    std::vector<std::pair<std::string, QWidget*>> m_boxes; ///< With their fields' paths.
};

} // namespace stowage::views
