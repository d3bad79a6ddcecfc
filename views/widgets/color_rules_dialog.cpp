#include "views/widgets/color_rules_dialog.h"

#include "views/widgets/color_button.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>

namespace rankline {

ColorRulesDialog::ColorRulesDialog(Edits& edits, QWidget* parent) : QDialog(parent), m_table(new QTableWidget(0, 3))
{
    setWindowTitle(tr("Colour Rules"));
    resize(640, 380);
    m_table->setAccessibleName(tr("Colour rules"));
    m_table->setHorizontalHeaderLabels({tr("Pattern"), tr("Matches"), tr("Colour")});
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->horizontalHeader()->setDefaultSectionSize(110);
    m_table->verticalHeader()->hide();
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    showRules(edits.state().colorRules, 0);

    auto* tools = new QVBoxLayout;
    const auto addTool = [&](const QString& text, const std::function<void()>& use) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, use);
        tools->addWidget(button);
    };
    addTool(tr("&Add"), [this] {
        showRules(QList<ColorRule>{{{}, QColor(0x0f8a6a)}} + rules(), 0);
        m_table->editItem(m_table->item(0, 0));
    });
    addTool(tr("&Remove"), [this] { m_table->removeRow(m_table->currentRow()); });
    addTool(tr("Move &Up"), [this] { moveCurrent(-1); });
    addTool(tr("Move &Down"), [this] { moveCurrent(1); });
    addTool(tr("Re&set"), [this] { showRules({}, -1); });
    tools->addStretch();

    auto* hint = new QLabel(tr("The first rule that matches colours a slice. In a pattern, * stands for any text and ? "
                               "for one character. Slices that no rule matches keep their default colour."));
    hint->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* grid = new QGridLayout(this);
    grid->addWidget(hint, 0, 0, 1, 2);
    grid->addWidget(m_table, 1, 0);
    grid->addLayout(tools, 1, 1);
    grid->addWidget(buttons, 2, 0, 1, 2);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this, &edits] {
        edits.edit(tr("Edit Colour Rules"), [this](UserState& state) {
            state.colorRules = rules();
            state.colorRules.removeIf([](const ColorRule& rule) { return rule.pattern.isEmpty(); });
        });
    });
}

QList<ColorRule> ColorRulesDialog::rules() const
{
    QList<ColorRule> rules;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        rules.append({m_table->item(row, 0)->text(), static_cast<ColorButton*>(m_table->cellWidget(row, 2))->color(),
                      ColorRule::Field(static_cast<QComboBox*>(m_table->cellWidget(row, 1))->currentIndex())});
    }
    return rules;
}

void ColorRulesDialog::showRules(const QList<ColorRule>& rules, int current)
{
    m_table->setRowCount(int(rules.size()));
    for (int row = 0; row < rules.size(); ++row) {
        auto* field = new QComboBox;
        field->addItems({tr("Name"), tr("Category")});
        field->setCurrentIndex(int(rules[row].field));
        m_table->setItem(row, 0, new QTableWidgetItem(rules[row].pattern));
        m_table->setCellWidget(row, 1, field);
        m_table->setCellWidget(row, 2, new ColorButton(rules[row].color));
    }
    m_table->setCurrentCell(current, 0);
}

void ColorRulesDialog::moveCurrent(int direction)
{
    QList<ColorRule> moved = rules();
    const int from = m_table->currentRow();
    if (const int to = from + direction; from >= 0 && to >= 0 && to < moved.size()) {
        moved.move(from, to);
        showRules(moved, to);
    }
}

} // namespace rankline
