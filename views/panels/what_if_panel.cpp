#include "views/panels/what_if_panel.h"

#include "views/widgets/data_table.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace rankline {

WhatIfPanel::WhatIfPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_forecast(document.forecast()), m_changes(new QListWidget),
      m_balance(new QPushButton(tr("Balance Ranks"))), m_remove(new QPushButton(tr("Remove"))),
      m_removeAll(new QPushButton(tr("Remove All"))), m_sentence(new QLabel), m_caveats(new QLabel),
      m_showsTimeline(new QCheckBox(tr("Show the predicted timeline"))),
      m_steps(new DataTable(document.profile(), tr("Predicted steps")))
{
    addWidget(makeChangesColumn());
    addWidget(makeOutcomeColumn());
    addWidget(m_steps);
    m_steps->hideBar();
    setChildrenCollapsible(false);
    setSizes({3000, 3800, 3200});
    setFocusProxy(m_changes);

    const auto removeCurrent = [this] { m_forecast.remove(m_changes->currentRow()); };
    m_changes->addAction(tr("Remove"), QKeySequence::Delete, this, removeCurrent)
        ->setShortcutContext(Qt::WidgetShortcut);
    m_balance->setToolTip(tr("Make slow ranks like their peers, and share uneven work out evenly."));
    connect(m_balance, &QPushButton::clicked, this, [this] { m_forecast.add({.kind = Change::Kind::Balance}); });
    connect(m_remove, &QPushButton::clicked, this, removeCurrent);
    connect(m_removeAll, &QPushButton::clicked, &m_forecast, &Forecast::removeAll);
    connect(m_showsTimeline, &QCheckBox::clicked, &m_forecast, &Forecast::setShowsTimeline);
    connect(&m_forecast, &Forecast::forecastChanged, this, &WhatIfPanel::listChanges);
    connect(&m_forecast, &Forecast::forecastChanged, this, &WhatIfPanel::showOutcome);
    connect(m_steps, &DataTable::rowActivated, this, [this, &document](int row) {
        const std::optional<Forecast::Outcome>& outcome = m_forecast.outcome();
        if (!outcome)
            return;
        const auto steps = alignedSteps(*document.profile().capture(), document.edits().state());
        if (const auto step = steps.find(outcome->steps.cell(std::size_t(row), u"step").toInt()); step != steps.end())
            document.navigation().revealRange(step->second);
    });
    listChanges();
    showOutcome();
}

QWidget* WhatIfPanel::makeChangesColumn()
{
    m_changes->setAccessibleName(tr("Changes"));
    m_changes->setTextElideMode(Qt::ElideMiddle);
    m_changes->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_balance);
    buttons->addWidget(m_remove);
    buttons->addWidget(m_removeAll);
    buttons->addStretch();
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->addWidget(m_changes);
    layout->addLayout(buttons);
    return column;
}

QWidget* WhatIfPanel::makeOutcomeColumn()
{
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    for (QLabel* label : {m_sentence, m_caveats}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setMinimumWidth(1); // an error may quote a long name
        layout->addWidget(label);
    }
    m_sentence->setAccessibleName(tr("Prediction"));
    m_caveats->setAccessibleName(tr("Caveats"));
    m_caveats->setForegroundRole(QPalette::PlaceholderText);
    QFont bold = m_sentence->font();
    bold.setWeight(QFont::DemiBold);
    m_sentence->setFont(bold);
    layout->addStretch();
    layout->addWidget(m_showsTimeline);
    return column;
}

void WhatIfPanel::listChanges()
{
    const int count = int(m_forecast.changes().size());
    const int current = count > m_changes->count() ? count - 1 : std::min(m_changes->currentRow(), count - 1);
    m_changes->clear();
    for (const Change& change : m_forecast.changes())
        m_changes->addItem(printable(change.text()));
    m_changes->setCurrentRow(current);
    m_balance->setEnabled(!m_forecast.changes().contains(Change{.kind = Change::Kind::Balance}));
    m_remove->setEnabled(count > 0);
    m_removeAll->setEnabled(count > 0);
}

void WhatIfPanel::showOutcome()
{
    m_showsTimeline->setChecked(m_forecast.showsTimeline());
    if (const std::optional<Forecast::Outcome>& outcome = m_forecast.outcome()) {
        m_sentence->setText(outcome->sentence);
        m_caveats->setText(
            (outcome->caveats + QStringList{tr("This prediction replays the recording. It does not account for "
                                               "resource contention or changes in clock speed.")})
                .join(u'\n'));
        m_steps->setContents(outcome->steps);
        return;
    }
    m_steps->showMessage({});
    if (m_forecast.changes().isEmpty()) {
        m_sentence->setText(tr("No what-if change has been added yet."));
        m_caveats->setText(tr("Right-click a slice, a collective or a rank in the timeline, and choose What If."));
    } else {
        m_sentence->setText(m_forecast.error().isEmpty() ? tr("Predicting…") : tr("There is no prediction."));
        m_caveats->setText(m_forecast.error());
    }
}

} // namespace rankline
