#include "views/panels/verdict_panel.h"

#include "model/analysis/tables.h"
#include "views/panels/analysis_status.h"
#include "views/panels/findings_view.h"
#include "views/widgets/data_table.h"
#include "views/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

namespace rankline {
namespace {

/// Shows the worst instance beside a typical rank, with the slice of `cause`, or else the culprit, selected.
void revealStraggler(Navigation& navigation, const Capture& capture, const Alignment& alignment,
                     const Straggler& straggler, const Cause* cause = nullptr)
{
    SliceRef slice = straggler.culprit();
    if (cause)
        slice = cause->slice.id == noSlice ? straggler.worst.late : cause->slice;
    if (straggler.worst.late.id != noSlice)
        navigation.revealBeside(slice, straggler.worst.typical.rank, straggler.scene(capture, alignment, cause));
    else if (slice.id != noSlice) // no op of it could be timed against another rank's
        navigation.reveal(slice);
    else
        navigation.revealRank(straggler.rank);
}

/// The first of the ranks for which the finding gives causes, or null.
const Straggler* stragglerOf(const Report& report, const Finding& finding)
{
    if (finding.kind != Finding::Kind::Straggler && finding.kind != Finding::Kind::SlowStage)
        return nullptr;
    const auto found = std::ranges::find(report.stragglers, finding.ranks.value(0, -1), &Straggler::rank);
    return found == report.stragglers.end() ? nullptr : &*found;
}

void revealFinding(Navigation& navigation, const Capture& capture, const Alignment& alignment, const Report& report,
                   const Finding& finding)
{
    if (const Straggler* straggler = stragglerOf(report, finding)) {
        // A rank can be late for several reasons, and this finding is about one.
        const auto causes = finding.causes.find(straggler->rank);
        const bool hasCause = causes != finding.causes.end() && !causes->second.empty();
        revealStraggler(navigation, capture, alignment, *straggler, hasCause ? &causes->second.front() : nullptr);
    } else if (finding.evidence) {
        navigation.goTo(*finding.evidence);
    }
}

/// The finding of which the verdict speaks: the first that blames, or else the first that has evidence. Null if none.
const Finding* leadingFinding(const Report& report)
{
    const std::vector<Finding>& findings = report.explanation.findings;
    const auto leadsSomewhere = [&](const Finding& finding) {
        return finding.concernsTime() && (finding.evidence || stragglerOf(report, finding));
    };
    auto found = std::ranges::find_if(findings, &Finding::blames);
    if (found == findings.end() || !leadsSomewhere(*found))
        found = std::ranges::find_if(findings, leadsSomewhere);
    return found == findings.end() ? nullptr : &*found;
}

/// Beside the findings there is no room for a table's own bar.
QWidget* captionedTable(QLabel* caption, DataTable* table)
{
    caption->setTextFormat(Qt::PlainText);
    caption->setContentsMargins(8, 5, 4, 5);
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    table->hideBar();
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(caption);
    layout->addWidget(table, 1);
    return column;
}

} // namespace

VerdictBar::VerdictBar(Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_analysis(document.analysis()), m_edits(document.edits()),
      m_navigation(document.navigation()), m_show(new QPushButton(tr("Show Me"))),
      m_details(new QPushButton(tr("Details")))
{
    m_show->setObjectName(u"showCulprit"_s);
    m_show->setToolTip(tr("Go to the evidence in the timeline"));
    m_details->setObjectName(u"verdictDetails"_s);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 3, 8, 4);
    layout->setSpacing(6);
    layout->addStretch();
    layout->addWidget(m_show);
    layout->addWidget(m_details);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(m_show, &QPushButton::clicked, this, &VerdictBar::showEvidence);
    connect(m_details, &QPushButton::clicked, this, &VerdictBar::detailsRequested);
    followAnalysis(m_profile, m_analysis, this, &VerdictBar::rebuild);
}

void VerdictBar::rebuild()
{
    const auto& report = m_analysis.report();
    const bool hasVerdict = report && (report->outcome != Report::Outcome::OneRank ||
                                       !report->explanation.findings.empty() || report->explanation.hasSteps);
    const bool hasEvidence = hasVerdict && leadingFinding(*report);
    m_blames = hasVerdict && report->outcome == Report::Outcome::Blame;
    m_text = hasVerdict ? printable(report->verdict()) : QString();
    setAccessibleName(m_text);
    setToolTip(hasVerdict ? u"<p>"_s + htmlText(m_text) : QString());
    setCursor(hasEvidence ? Qt::PointingHandCursor : Qt::ArrowCursor);
    m_show->setVisible(hasEvidence);
    // Shown without a parent, it would be a window of its own.
    if (!hasVerdict || parentWidget())
        setVisible(hasVerdict);
    update();
}

void VerdictBar::showEvidence()
{
    const auto report = m_analysis.report();
    if (const Finding* finding = report ? leadingFinding(*report) : nullptr)
        revealFinding(m_navigation, *m_profile.capture(), m_edits.alignment(), *report, *finding);
}

void VerdictBar::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        showEvidence();
}

void VerdictBar::paintEvent(QPaintEvent*)
{
    const Theme theme = Theme::of(palette());
    const QColor mark = m_blames ? theme.blame : theme.mutedText;
    QPainter painter(this);
    painter.fillRect(rect(), m_blames ? QColor(blend(theme.background.rgb(), mark.rgb(), 0.1)) : theme.panel);
    painter.fillRect(0, height() - 1, width(), 1, theme.border);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(mark);
    painter.drawEllipse(QPointF(16, height() / 2.0), 4, 4);

    QFont bold = font();
    bold.setWeight(m_blames ? QFont::DemiBold : QFont::Normal);
    const QRect room(28, 0, (m_show->isHidden() ? m_details : m_show)->x() - 36, height());
    painter.setFont(bold);
    painter.setPen(theme.text);
    painter.drawText(room, Qt::AlignVCenter, painter.fontMetrics().elidedText(m_text, Qt::ElideRight, room.width()));
}

VerdictPanel::VerdictPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_profile(document.profile()), m_analysis(document.analysis()), m_edits(document.edits()),
      m_navigation(document.navigation()), m_findings(new FindingsView),
      m_ranks(new DataTable(m_profile, tr("Delays and waits"))), m_causes(new DataTable(m_profile, tr("Causes"))),
      m_causesCaption(new QLabel)
{
    m_ranks->setObjectName(u"waits"_s);
    m_causes->setObjectName(u"causes"_s);
    addWidget(m_findings);
    addWidget(captionedTable(new QLabel(tr("Who waited, and for whom")), m_ranks));
    addWidget(captionedTable(m_causesCaption, m_causes));
    setChildrenCollapsible(false);
    setSizes({4900, 2300, 2800});
    setFocusProxy(m_findings);
    connect(m_findings, &FindingsView::currentFindingChanged, this, [this](int index) {
        const Report& report = *m_analysis.report();
        if (const Straggler* straggler = stragglerOf(report, report.explanation.findings.at(std::size_t(index))))
            chooseRank(straggler->rank);
    });
    connect(m_findings, &FindingsView::findingActivated, this, [this](int index) {
        const auto report = m_analysis.report();
        revealFinding(m_navigation, *m_profile.capture(), m_edits.alignment(), *report,
                      report->explanation.findings.at(std::size_t(index)));
    });
    connect(m_ranks, &DataTable::currentRowChanged, this, &VerdictPanel::showCausesOf);
    connect(m_ranks, &DataTable::rowActivated, this, [this](int row) {
        showCausesOf(row);
        const auto report = m_analysis.report();
        if (m_straggler >= 0)
            revealStraggler(m_navigation, *m_profile.capture(), m_edits.alignment(),
                            report->stragglers.at(std::size_t(m_straggler)));
        else
            m_navigation.revealRank(report->ranks.at(std::size_t(row)).rank);
    });
    connect(m_causes, &DataTable::rowActivated, this, [this](int row) {
        const auto report = m_analysis.report();
        const Straggler& straggler = report->stragglers.at(std::size_t(m_straggler));
        revealStraggler(m_navigation, *m_profile.capture(), m_edits.alignment(), straggler,
                        &straggler.causes.at(std::size_t(row)));
    });
    followAnalysis(m_profile, m_analysis, this, &VerdictPanel::rebuild);
}

void VerdictPanel::rebuild()
{
    const auto& report = m_analysis.report();
    m_ranks->parentWidget()->setVisible(report && !report->ops.empty());
    m_causes->parentWidget()->setVisible(report && !report->stragglers.empty());
    if (!report) {
        m_ranks->showMessage({});
        m_causes->showMessage({});
        return m_findings->showMessage(m_profile.capture()->ranks.empty()
                                           ? tr("Open a profile to see why its steps take as long as they do.")
                                           : tr("Following what each step waited for…"));
    }
    m_findings->setReport(*report);
    m_ranks->setContents(waitsTable(*report));
    m_ranks->sortBy(1, Qt::DescendingOrder);
    chooseRank(report->stragglers.empty() ? -1 : report->stragglers.front().rank);
}

void VerdictPanel::chooseRank(int rank)
{
    const std::vector<RankWaits>& ranks = m_analysis.report()->ranks;
    const auto found = std::ranges::find(ranks, rank, &RankWaits::rank);
    const int row = found == ranks.end() ? -1 : int(found - ranks.begin());
    m_ranks->setCurrentRow(row);
    showCausesOf(row);
}

void VerdictPanel::showCausesOf(int row)
{
    m_straggler = -1;
    m_causesCaption->setText(tr("Causes"));
    if (!m_analysis.report())
        return;
    const Report& report = *m_analysis.report();
    if (row < 0)
        return m_causes->showMessage({});
    const int rank = report.ranks.at(std::size_t(row)).rank;
    const auto found = std::find_if(report.stragglers.begin(), report.stragglers.end(),
                                    [&](const Straggler& straggler) { return straggler.rank == rank; });
    if (found == report.stragglers.end())
        return m_causes->showMessage(fill(tr("Rank %1 does not stand out as keeping the others waiting."), rank));

    m_straggler = int(found - report.stragglers.begin());
    m_causesCaption->setText(fill(tr("What took longer on rank %1 than on a typical rank"), rank));
    if (found->causes.empty())
        return m_causes->showMessage(found->sentence());
    m_causes->setContents(causesTable(*found));
}

} // namespace rankline
