#pragma once

#include "views/forms/form.hpp"

#include <QGridLayout>
#include <QScrollArea>

#include <set>

namespace stowage::views {

/// Shows the fields of one page, for a FormEditor.
class FormView : public QScrollArea {
    Q_OBJECT

public:
    FormView();

    /// The focus stays on the box of the same field.
    void setFields(const QString& about, const std::vector<FormField>& fields);
    /// By their places among the fields.
    void markFaulty(const std::set<int>& boxes);
    void focusFirst();

Q_SIGNALS:
    void edited(const stowage::views::FormField& field, const std::string& text);
    /// The user is done with a box: by Enter, or else by leaving it or choosing from its list.
    void finished(bool byEnter);

private:
    QWidget* boxFor(const FormField& field);

    QGridLayout* m_grid = nullptr;
    std::vector<QWidget*> m_boxes;
};

} // namespace stowage::views
