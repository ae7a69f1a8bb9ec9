#pragma once

#include "engine/manifest/traces/mapping.hpp"

#include <QWidget>

class QComboBox;
class QGridLayout;

namespace stowage::views {

/// Which column plays each role, and how its cells are to be read.
class CsvMappingForm : public QWidget {
public:
    using Mapping = manifest::traces::Mapping;

    /// `changed` is called after each of the user's changes.
    CsvMappingForm(const manifest::traces::Table& table, Mapping mapping, std::function<void()> changed);

    const Mapping& mapping() const { return m_mapping; }

private:
    void addRole(manifest::traces::Role role, const QStringList& columns);
    void addConventions();
    /// In a new row, or without a caption beside the last.
    QComboBox* addChoice(const QString& caption, const QString& name, const QStringList& choices, int current,
                         std::function<void(int)> choose);

    Mapping m_mapping;
    std::function<void()> m_changed;
    QGridLayout* m_grid;
};

} // namespace stowage::views
