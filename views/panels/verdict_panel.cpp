#include "views/panels/verdict_panel.h"

#include "model/analysis/tables.h"
#include "views/panels/analysis_status.h"
#include "views/widgets/data_table.h"
#include "views/widgets/theme.h"

#include <QBoxLayout>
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
    navigation.revealBeside(slice, straggler.worst.typical.rank, straggler.scene(capture, alignment, cause));
}

} // namespace

VerdictBar::VerdictBar(Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_analysis(document.analysis()), m_edits(document.edits()),
      m_navigation(document.navigation()), m_show(new QPushButton(tr("Show Me"))),
      m_details(new QPushButton(tr("Details")))
{
    m_show->setObjectName(u"showCulprit"_s);
    m_show->setToolTip(tr("Show the worst instance beside a typical rank"));
    m_details->setObjectName(u"verdictDetails"_s);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 3, 8, 4);
    layout->setSpacing(6);
    layout->addStretch();
    layout->addWidget(m_show);
    layout->addWidget(m_details);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(m_show, &QPushButton::clicked, this, &VerdictBar::showWorst);
    connect(m_details, &QPushButton::clicked, this, &VerdictBar::detailsRequested);
    followAnalysis(m_profile, m_analysis, this, &VerdictBar::rebuild);
}

void VerdictBar::rebuild()
{
    const auto& report = m_analysis.report();
    const bool hasVerdict = report && report->outcome != Report::Outcome::OneRank;
    const bool hasCulprit = hasVerdict && !report->stragglers.empty();
    m_text = hasVerdict ? printable(report->verdict()) : QString();
    setAccessibleName(m_text);
    setToolTip(hasVerdict ? u"<p>"_s + htmlText(m_text) : QString());
    setCursor(hasCulprit ? Qt::PointingHandCursor : Qt::ArrowCursor);
    m_show->setVisible(hasCulprit);
    // Shown without a parent, it would be a window of its own.
    if (!hasVerdict || parentWidget())
        setVisible(hasVerdict);
    update();
}

void VerdictBar::showWorst()
{
    if (const auto report = m_analysis.report(); report && !report->stragglers.empty())
        revealStraggler(m_navigation, *m_profile.capture(), m_edits.alignment(), report->stragglers.front());
}

void VerdictBar::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        showWorst();
}

void VerdictBar::paintEvent(QPaintEvent*)
{
    const Theme theme = Theme::of(palette());
    const bool hasCulprit = !m_show->isHidden();
    const QColor mark = hasCulprit ? theme.notOverlapped : theme.mutedText;
    QPainter painter(this);
    painter.fillRect(rect(), hasCulprit ? QColor(blend(theme.background.rgb(), mark.rgb(), 0.1)) : theme.panel);
    painter.fillRect(0, height() - 1, width(), 1, theme.border);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(mark);
    painter.drawEllipse(QPointF(16, height() / 2.0), 4, 4);

    QFont bold = font();
    bold.setWeight(hasCulprit ? QFont::DemiBold : QFont::Normal);
    const QRect room(28, 0, (hasCulprit ? m_show : m_details)->x() - 36, height());
    painter.setFont(bold);
    painter.setPen(theme.text);
    painter.drawText(room, Qt::AlignVCenter, painter.fontMetrics().elidedText(m_text, Qt::ElideRight, room.width()));
}

VerdictPanel::VerdictPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_profile(document.profile()), m_analysis(document.analysis()), m_edits(document.edits()),
      m_navigation(document.navigation()), m_ranks(new DataTable(m_profile, tr("Delays and waits"))),
      m_causes(new DataTable(m_profile, tr("Causes")))
{
    addWidget(m_ranks);
    addWidget(m_causes);
    setChildrenCollapsible(false);
    setSizes({4000, 6000});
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
    const QString why = whyNoMatches(m_profile, m_analysis);
    m_causes->setVisible(why.isEmpty());
    if (!why.isEmpty()) {
        m_ranks->setSummary({});
        return m_ranks->showMessage(why);
    }
    const Report& report = *m_analysis.report();
    m_ranks->setContents(waitsTable(report));
    m_ranks->sortBy(1, Qt::DescendingOrder);
    m_ranks->setSummary(tr("Who waited, and for whom"));
    const auto worst = std::find_if(report.ranks.begin(), report.ranks.end(), [&](const RankWaits& rank) {
        return !report.stragglers.empty() && rank.rank == report.stragglers.front().rank;
    });
    const int row = worst == report.ranks.end() ? -1 : int(worst - report.ranks.begin());
    m_ranks->setCurrentRow(row);
    showCausesOf(row);
}

void VerdictPanel::showCausesOf(int row)
{
    m_straggler = -1;
    m_causes->setSummary({});
    if (!m_analysis.report())
        return;
    const Report& report = *m_analysis.report();
    if (row < 0)
        return m_causes->showMessage(report.verdict());
    const int rank = report.ranks.at(std::size_t(row)).rank;
    const auto found = std::find_if(report.stragglers.begin(), report.stragglers.end(),
                                    [&](const Straggler& straggler) { return straggler.rank == rank; });
    if (found == report.stragglers.end())
        return m_causes->showMessage(fill(tr("Rank %1 does not stand out as keeping the others waiting."), rank));

    m_straggler = int(found - report.stragglers.begin());
    m_causes->setSummary(fill(tr("What took longer on rank %1 than on a typical rank"), rank));
    if (found->causes.empty())
        return m_causes->showMessage(found->sentence());
    m_causes->setContents(causesTable(*found));
}

} // namespace rankline
