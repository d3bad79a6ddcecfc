#include "views/compare/paired_bar.h"

#include "model/base/text.h"
#include "model/compare/timeline/side_rank.h"
#include "views/compare/change_colors.h"
#include "views/compare/paired_scene.h"
#include "views/widgets/color_button.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace rankline {

PairedBar::PairedBar(const QList<QAction*>& lineUpActions, QWidget* parent)
    : QWidget(parent), m_steps{new QComboBox(this), new QComboBox(this)}, m_ranks(new QLineEdit(this)),
      m_coloring(new QCheckBox(tr("Colour by change"), this))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 8, 4);
    row->addWidget(new QLabel(tr("Line up"), this));
    for (const Which which : bothSides) {
        QComboBox* box = m_steps[which];
        box->setObjectName(which == Which::Base ? u"baseStep"_s : u"newStep"_s);
        box->setAccessibleName(which == Which::Base ? tr("Step of the base") : tr("Step of the new run"));
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setMinimumWidth(90);
        connect(box, &QComboBox::activated, this,
                [this] { emit stepsChosen(m_steps.base->currentData().toInt(), m_steps.next->currentData().toInt()); });
        row->addWidget(box);
    }
    for (QAction* action : lineUpActions) {
        auto* button = new QToolButton(this);
        button->setDefaultAction(action);
        row->addWidget(button);
    }
    row->addStretch();

    auto* label = new QLabel(tr("Ranks"), this);
    label->setBuddy(m_ranks);
    m_ranks->setObjectName(u"shownRanks"_s);
    m_ranks->setMaximumWidth(110);
    m_ranks->setToolTip(tr("Such as 0,4-7. Each stands beside its partner. Empty for the ranks that show the causes."));
    connect(m_ranks, &QLineEdit::editingFinished, this, [this] {
        if (m_ranks->isModified()) {
            m_ranks->setModified(false);
            emit ranksTyped(m_ranks->text().trimmed());
        }
    });
    m_coloring->setObjectName(u"colorByChange"_s);
    m_coloring->setToolTip(tr(
        "Colour each slice by how the time per step of all slices with its name changed between the two paired ranks"));
    connect(m_coloring, &QCheckBox::clicked, this, &PairedBar::coloringChosen);
    row->addWidget(label);
    row->addWidget(m_ranks);
    row->addWidget(m_coloring);
    showSteps(nullptr);
}

void PairedBar::showSteps(const PairedRuns* pairing)
{
    setEnabled(pairing != nullptr);
    for (const Which which : bothSides) {
        QComboBox& box = *m_steps[which];
        box.clear();
        if (!pairing)
            continue;
        const Comparison& comparison = *pairing->comparison;
        const JobSteps& steps = stepsOfSide(comparison, which);
        const QIcon icon = colorSwatch(sideColor(Theme::of(palette()), which));
        // A side that is named after its steps would say "step" twice.
        const bool isNamedByStep = comparison.sides.base.scope.steps != comparison.sides.next.scope.steps;
        const QString name = printable(shortSideNames(comparison)[which]);
        for (const int number : steps.numbers) {
            box.addItem(icon,
                        !steps.areRecorded ? name
                        : isNamedByStep    ? fill(tr("Step %1"), number)
                                           : fill(tr("%1, step %2"), name, number),
                        number);
        }
        box.setCurrentIndex(pairing->steps[which]);
    }
}

void PairedBar::showRanks(const QString& text)
{
    m_ranks->setText(text);
}

void PairedBar::showColoring(bool isByChange)
{
    m_coloring->setChecked(isByChange);
}

} // namespace rankline
