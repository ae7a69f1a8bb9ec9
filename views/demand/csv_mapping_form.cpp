#include "views/demand/csv_mapping_form.hpp"

#include "engine/core/text.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QComboBox>
#include <QGridLayout>

namespace stowage::views {
namespace {

using namespace manifest::traces;

bool appliesTo(Format format, Role role) {
    if (format == Format::Nodes)
        return role == Role::Gpus || role == Role::Model || role == Role::Cpus || role == Role::Memory;
    return format == Format::Slurm ? role != Role::GpuShare : role < Role::Tres;
}

} // namespace

CsvMappingForm::CsvMappingForm(const manifest::traces::Table& table, Mapping mapping, std::function<void()> changed)
    : m_mapping(std::move(mapping)), m_changed(std::move(changed)),
      m_grid(makeLayout<QGridLayout>(this, {0, 0, 10, 0}, 4)) {
    m_grid->setColumnStretch(1, 1);
    m_grid->setHorizontalSpacing(8);
    QStringList columns{"–"};
    for (std::size_t i = 0; i < table.header.size(); ++i)
        columns += table.header[i].empty() ? qformat("Column {}", i + 1) : qstr(printable(table.header[i])).left(60);
    for (std::size_t role = 0; role < kRoles.size(); ++role)
        if (appliesTo(m_mapping.format, static_cast<Role>(role))) addRole(static_cast<Role>(role), columns);
    addConventions();
    m_grid->setRowStretch(m_grid->rowCount(), 1);
}

QComboBox* CsvMappingForm::addChoice(const QString& caption, const QString& name, const QStringList& choices,
                                     int current, std::function<void(int)> choose) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setProperty("small", true);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(5);
    box->addItems(choices);
    box->setCurrentIndex(current);
    connect(box, &QComboBox::currentIndexChanged, this, [this, choose = std::move(choose)](int index) {
        choose(index);
        m_changed();
    });
    if (!caption.isEmpty()) m_grid->addWidget(makeLabel(caption, Tone::Muted), m_grid->rowCount(), 0);
    m_grid->addWidget(box, m_grid->rowCount() - 1, caption.isEmpty() ? 2 : 1);
    return box;
}

void CsvMappingForm::addRole(Role role, const QStringList& columns) {
    const QString title = qstr(infoOf(role).title);
    QComboBox* column = addChoice(title, title, columns, m_mapping[role].index + 1,
                                  [this, role](int index) { m_mapping[role].index = index - 1; });
    QStringList units{"unit"};
    for (const std::string_view unit : unitsOf(infoOf(role).measure)) units += qstr(unit);
    if (units.size() == 1 || role == Role::Pods) return;
    QComboBox* unit = addChoice({}, "Unit of " + title, units, 0, [this, role, units](int index) {
        m_mapping[role].unit = index == 0 ? "" : units[index].toStdString();
    });
    if (column->currentIndex() == 0) unit->hide();
    connect(column, &QComboBox::currentIndexChanged, unit, [unit](int index) { unit->setVisible(index > 0); });
}

void CsvMappingForm::addConventions() {
    const auto addOne = [this](const QString& name, const QStringList& choices, int current,
                               std::function<void(int)> choose) {
        addChoice(name, name, choices, current, std::move(choose));
    };
    m_grid->setRowMinimumHeight(m_grid->rowCount(), 6);
    addOne("Decimal mark", {"as found", "1,234.5", "1.234,5"}, 0, [this](int index) {
        m_mapping.decimalMark = index == 0 ? std::nullopt : std::optional(index == 1 ? '.' : ',');
    });
    if (m_mapping.format == Format::Nodes) return;
    addOne("Dates", {"as found", "day first", "month first"}, 0, [this](int index) {
        m_mapping.dates = index == 0 ? std::nullopt : std::optional(static_cast<DateOrder>(index - 1));
    });
    addOne("Amounts are", {"the job's", "each pod's"}, m_mapping.amountsArePerPod,
           [this](int index) { m_mapping.amountsArePerPod = index == 1; });
    const QStringList sizes{"1", "2", "4", "8", "16"};
    addOne("GPUs in a node", sizes, static_cast<int>(sizes.indexOf(QString::number(m_mapping.gpusPerNode))),
           [this, sizes](int index) { m_mapping.gpusPerNode = sizes[index].toInt(); });
    addOne("Part of a GPU", {"is shared", "is rounded up"}, m_mapping.wholeGpus,
           [this](int index) { m_mapping.wholeGpus = index == 1; });
}

} // namespace stowage::views
