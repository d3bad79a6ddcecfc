#include "app/window/compare_chooser.h"

#include "app/window/preferences.h"
#include "app/window/profile_prompts.h"
#include "views/widgets/wrapped_label.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QShowEvent>

namespace rankline {
namespace {

QLabel* newChooserHeading(const QString& text, double scale)
{
    QLabel* label = newWrappedLabel(text, QPalette::WindowText);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QStringList numberedTexts(const QString& pattern, const QList<int>& numbers)
{
    QStringList texts;
    for (const int number : numbers)
        texts << fill(pattern, number);
    return texts;
}

} // namespace

CompareChooser::CompareChooser(const Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_analysis(document.analysis()),
      m_otherTitle(newWrappedLabel({})), m_recentTitle(newWrappedLabel(tr("Or a recent one:"))),
      m_recent(new QListWidget), m_back(new QPushButton(tr("Back to the Comparison")))
{
    m_recent->setAccessibleName(tr("Recent profiles to compare with"));
    m_recent->setFrameShape(QFrame::NoFrame);
    m_recent->viewport()->setAutoFillBackground(false);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->viewport()->setCursor(Qt::PointingHandCursor);

    auto* parts = new QGridLayout;
    m_steps = addPartRow(*parts, tr("Steps"), tr("Compare Steps"),
                         [](SideChoice& side, int step) { side.scope.steps = {step}; });
    m_ranks = addPartRow(*parts, tr("Ranks"), tr("Compare Ranks"),
                         [](SideChoice& side, int rank) { side.scope.ranks = QList{rank}; });
    m_captures = addPartRow(*parts, tr("Captures"), tr("Compare Captures"),
                            [](SideChoice& side, int capture) { side.capture = capture; });

    constexpr int columnWidth = 640;
    constexpr int gap = 14;
    auto* column = new QWidget;
    column->setMaximumWidth(columnWidth);
    auto* layout = new QVBoxLayout(column);
    layout->addStretch(2);
    layout->addWidget(newChooserHeading(tr("What changed?"), 1.7));
    layout->addWidget(
        newWrappedLabel(tr("A comparison says how the step time changed, whether that is more than noise, "
                           "and which work moved it. It shows both sides on one timeline.")));
    layout->addSpacing(gap);
    layout->addWidget(newChooserHeading(tr("Another profile"), 1.1));
    layout->addWidget(m_otherTitle);
    layout->addLayout(newProfileButtons());
    layout->addWidget(m_recentTitle);
    layout->addWidget(m_recent);
    layout->addSpacing(gap);
    layout->addWidget(newChooserHeading(tr("Two parts of this profile"), 1.1));
    layout->addLayout(parts);
    layout->addSpacing(gap);
    layout->addWidget(m_back, 0, Qt::AlignLeft);
    layout->addStretch(3);
    (new QHBoxLayout(this))->addWidget(column);

    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(m_recent, signal, this, [this](const QListWidgetItem* item) {
            if (isVisible())
                emit profileChosen(item->data(Qt::UserRole).toStringList());
        });
    }
    connect(m_back, &QPushButton::clicked, this, &CompareChooser::backRequested);
    connect(&m_analysis, &Analysis::analysisChanged, this, &CompareChooser::listParts);
}

QLayout* CompareChooser::newProfileButtons()
{
    auto* row = new QHBoxLayout;
    for (const auto& entry : {std::pair(tr("Folder or Workspace…"), &askForProfileFolder),
                              std::pair(tr("Trace Files…"), &askForTraceFiles)}) {
        auto* button = new QPushButton(entry.first);
        button->setMinimumWidth(button->sizeHint().width() + 20);
        row->addWidget(button);
        if (!focusProxy())
            setFocusProxy(button);
        connect(button, &QPushButton::clicked, this, [this, ask = entry.second] {
            if (const QStringList paths = ask(this, tr("Compare with a Profile")); !paths.isEmpty())
                emit profileChosen(paths);
        });
    }
    row->addWidget(newWrappedLabel(tr("or drop it on the window")), 1);
    return row;
}

CompareChooser::PartRow CompareChooser::addPartRow(QGridLayout& grid, const QString& title, const QString& buttonText,
                                                   const std::function<void(SideChoice&, int)>& narrow)
{
    const PartRow row{{new QComboBox, new QComboBox}, new QPushButton(buttonText)};
    row.boxes.base->setAccessibleName(fill(tr("%1: base"), title));
    row.boxes.next->setAccessibleName(fill(tr("%1: new"), title));
    row.button->setMinimumWidth(row.button->sizeHint().width() + 20);
    const int line = grid.rowCount();
    grid.addWidget(row.boxes.base, line, 0);
    grid.addWidget(new QLabel(u"→"_s), line, 1);
    grid.addWidget(row.boxes.next, line, 2);
    grid.addWidget(row.button, line, 3);
    for (const Which which : bothSides) {
        grid.setColumnStretch(which == Which::Base ? 0 : 2, 1);
        row.boxes[which]->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(row.boxes[which], &QComboBox::currentIndexChanged, this, [row] { row.enableButton(); });
    }
    connect(row.button, &QPushButton::clicked, this, [this, row, narrow] {
        CompareChoice pairing;
        for (const Which which : bothSides) {
            pairing.sides[which].capture = m_profile.captureIndex();
            narrow(pairing.sides[which], row.boxes[which]->currentData().toInt());
        }
        emit partsChosen(pairing);
    });
    return row;
}

void CompareChooser::PartRow::offer(const QStringList& texts, const QList<int>& numbers, int base, int next) const
{
    for (const Which which : bothSides) {
        QComboBox& box = *boxes[which];
        box.clear();
        for (qsizetype n = 0; n < numbers.size(); ++n)
            box.addItem(printable(texts[n]), numbers[n]);
        box.setCurrentIndex(box.findData(which == Which::Base ? base : next));
        box.setEnabled(numbers.size() > 1);
    }
    enableButton();
}

void CompareChooser::PartRow::enableButton() const
{
    button->setEnabled(boxes.base->currentIndex() != boxes.next->currentIndex());
}

void CompareChooser::setCanGoBack(bool canGoBack)
{
    m_back->setVisible(canGoBack);
}

void CompareChooser::showEvent(QShowEvent* event)
{
    if (event->spontaneous())
        return;
    listRecentProfiles();
    listParts();
}

void CompareChooser::listRecentProfiles()
{
    const auto& workspace = m_profile.workspace();
    if (!workspace)
        return;
    m_otherTitle->setText(fill(tr("%1 is the base, and the other is the new run. You can swap them afterwards."),
                               printable(workspace->name())));
    m_recent->clear();
    const int rowHeight = fontMetrics().height() + 8;
    for (const QStringList& paths : Preferences().recentProfiles()) {
        if (paths == workspace->inputs() || paths == QStringList{workspace->folder()})
            continue;
        auto* item = new QListWidgetItem(describePaths(paths), m_recent);
        item->setData(Qt::UserRole, paths);
        item->setForeground(palette().link());
        item->setSizeHint({0, rowHeight});
    }
    m_recent->setFixedHeight(m_recent->count() * rowHeight + 2 * m_recent->frameWidth());
    m_recent->setVisible(m_recent->count() > 0);
    m_recentTitle->setVisible(m_recent->count() > 0);
}

void CompareChooser::listParts()
{
    if (!isVisible() || !m_profile.workspace())
        return;
    const Report* report = m_analysis.report().get();
    const JobGraph* graph = report ? m_profile.run()->graph.ready() : nullptr;
    QList<int> steps;
    if (graph && graph->steps().areRecorded)
        steps = {graph->steps().numbers.begin(), graph->steps().numbers.end()};
    const QList<int> usual =
        graph && report->explanation.judgedSteps.size() > 1 ? report->explanation.judgedSteps : steps;
    for (const Which which : bothSides)
        m_steps.boxes[which]->setPlaceholderText(report ? tr("No steps are marked") : tr("Finding the steps…"));
    m_steps.offer(numberedTexts(tr("Step %1"), steps), steps, usual.value(0), usual.value(usual.size() - 1));

    // A rank that is to blame is what one wants to hold against another.
    const QList<int> ranks = m_profile.capture()->rankNumbers();
    const int next =
        report && !report->stragglers.empty() ? report->stragglers.front().rank : ranks.value(ranks.size() - 1);
    m_ranks.offer(numberedTexts(tr("Rank %1"), ranks), ranks,
                  ranks.value(0) == next ? ranks.value(1, next) : ranks.value(0), next);

    const QStringList names = m_profile.workspace()->captureNames();
    QList<int> captures(names.size());
    std::iota(captures.begin(), captures.end(), 0);
    const int open = m_profile.captureIndex();
    const int base = std::max(open - 1, 0);
    m_captures.offer(names, captures, base, std::min(base + 1, int(names.size()) - 1));
}

} // namespace rankline
