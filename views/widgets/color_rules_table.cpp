#include "views/widgets/color_rules_table.h"

#include "model/base/text.h"
#include "views/widgets/color_button.h"
#include "views/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>

#include <limits>

namespace rankline {

ColorRulesTable::ColorRulesTable(QWidget* parent) : QTableWidget(0, ColumnCount, parent)
{
    setAccessibleName(tr("Colour rules"));
    setHorizontalHeaderLabels({tr("Pattern"), tr("Applies to"), tr("Matches"), tr("Colour"), tr("Keep for")});
    horizontalHeaderItem(Matches)->setToolTip(tr("The slices of all ranks that the rule colours"));
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setSectionResizeMode(Pattern, QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(fontMetrics().averageCharWidth() * 14);
    horizontalHeader()->setHighlightSections(false);
    setShowGrid(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(ColorButton(Qt::black).sizeHint().height() + 4);
    setSelectionBehavior(QAbstractItemView::SelectRows);
    setSelectionMode(QAbstractItemView::SingleSelection);
    setEditTriggers(QAbstractItemView::NoEditTriggers);
    // The controls in the cells take the focus.
    setTabKeyNavigation(false);
    setFocusPolicy(Qt::NoFocus);
}

QList<ColorRule> ColorRulesTable::rules() const
{
    QList<ColorRule> shown;
    for (int row = 0; row < rowCount(); ++row) {
        shown.append({control<QLineEdit>(row, Pattern).text(), control<ColorButton>(row, Color).color(),
                      ColorRule::Field(control<QComboBox>(row, Field).currentData().toInt()),
                      control<QCheckBox>(row, Kept).isChecked()});
    }
    return shown;
}

void ColorRulesTable::setRules(const QList<ColorRule>& rules, int current)
{
    setRowCount(0);
    setRowCount(int(rules.size()));
    for (int row = 0; row < rules.size(); ++row)
        addControls(row, rules[row]);
    // A cell without a control, which would take the focus from the button that was pressed.
    setCurrentCell(std::min(current, rowCount() - 1), Matches);
    emit patternsChanged();
}

void ColorRulesTable::addControls(int row, const ColorRule& rule)
{
    auto* pattern = new QLineEdit;
    pattern->setMaxLength(std::numeric_limits<int>::max()); // a kernel's signature can be longer than the default
    pattern->setText(rule.pattern);
    pattern->setCursorPosition(0);
    pattern->setPlaceholderText(u"AllReduce*"_s);
    auto* field = new QComboBox;
    field->addItem(tr("Name or label"), int(ColorRule::Field::Name));
    field->addItem(tr("Category"), int(ColorRule::Field::Category));
    field->setCurrentIndex(field->findData(int(rule.field)));
    auto* kept = new QCheckBox(tr("All profiles"));
    kept->setChecked(rule.isKept);
    const auto place = [&](Column column, QWidget* widget, const QString& name) {
        widget->setAccessibleName(fill(name, row + 1));
        setCellWidget(row, column, widget);
    };
    place(Pattern, pattern, tr("Pattern of rule %1"));
    place(Field, field, tr("What rule %1 applies to"));
    place(Color, new ColorButton(rule.color), tr("Colour of rule %1"));
    place(Kept, kept, tr("Keep rule %1 for all profiles"));
    setItem(row, Matches, new QTableWidgetItem);
    item(row, Matches)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(pattern, &QLineEdit::textChanged, this, &ColorRulesTable::patternsChanged);
    connect(field, &QComboBox::currentIndexChanged, this, &ColorRulesTable::patternsChanged);
}

void ColorRulesTable::editPattern(int row)
{
    control<QLineEdit>(row, Pattern).setFocus();
}

void ColorRulesTable::showMatches(int row, const std::optional<PatternMatches>& matches)
{
    QString text;
    if (matches && matches->all == 0)
        text = tr("No match");
    else if (matches && matches->first == matches->all)
        text = QLocale().toString(qlonglong(matches->all));
    else if (matches)
        text = fill(tr("%1 of %2"), QLocale().toString(qlonglong(matches->first)),
                    QLocale().toString(qlonglong(matches->all)));
    QTableWidgetItem& cell = *item(row, Matches);
    cell.setText(text);
    cell.setToolTip(matches && matches->first < matches->all
                        ? tr("The other matching slices are coloured by earlier rules")
                        : QString());
    cell.setData(Qt::ForegroundRole,
                 matches && matches->first == 0 ? QVariant(QBrush(Theme::of(palette()).warning)) : QVariant());
}

QWidgetList ColorRulesTable::controls() const
{
    QWidgetList widgets;
    for (int row = 0; row < rowCount(); ++row) {
        for (const Column column : {Pattern, Field, Color, Kept})
            widgets << cellWidget(row, column);
    }
    return widgets;
}

} // namespace rankline
