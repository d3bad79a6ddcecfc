#include "views/panels/alignment_panel.h"

#include "model/findings/report/tables.h"
#include "views/widgets/data_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>

namespace rankline {

AlignmentPanel::AlignmentPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_analysis(document.analysis()), m_edits(document.edits()),
      m_aligner(document.aligner()), m_messages(document.messages()),
      m_table(new DataTable(m_profile, tr("Alignment"))), m_controls(new QWidget),
      m_reset(new QPushButton(tr("Reset"))), m_offsetLabel(new QLabel), m_offset(new QLineEdit),
      m_candidates(new QComboBox)
{
    auto* automatic = new QPushButton(tr("Align Automatically"));
    auto* anchor = new QPushButton(tr("Choose Anchor…"));
    automatic->setObjectName(u"alignAutomatically"_s);
    m_reset->setObjectName(u"resetAlignment"_s);
    m_reset->setToolTip(tr("Go back to the recorded clocks"));
    m_offset->setObjectName(u"rankOffset"_s);
    m_offset->setPlaceholderText(tr("such as -1.5 ms"));
    m_offset->setToolTip(tr("Type an offset with its unit, and press Enter"));
    m_offsetLabel->setBuddy(m_offset);
    m_candidates->setObjectName(u"candidates"_s);
    m_candidates->setAccessibleName(tr("Candidate offsets"));
    m_candidates->setPlaceholderText(tr("Choose a candidate"));
    m_candidates->setToolTip(
        tr("These clock offsets fit about equally well. Ranks that were aligned to this rank move with it."));

    auto* controls = new QVBoxLayout(m_controls);
    controls->setContentsMargins(8, 6, 8, 6);
    controls->setSpacing(4);
    for (QPushButton* button : {automatic, anchor, m_reset})
        controls->addWidget(button);
    controls->addSpacing(6);
    controls->addWidget(m_offsetLabel);
    controls->addWidget(m_offset);
    controls->addWidget(m_candidates);
    controls->addStretch();
    m_controls->setFixedWidth(std::max(automatic->sizeHint().width(), 22 * fontMetrics().averageCharWidth()) + 24);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_controls);

    connect(automatic, &QPushButton::clicked, &m_aligner, &Aligner::alignAutomatically);
    connect(anchor, &QPushButton::clicked, this, &AlignmentPanel::anchorPickRequested);
    connect(m_reset, &QPushButton::clicked, &m_aligner, &Aligner::resetAlignment);
    connect(m_offset, &QLineEdit::returnPressed, this, &AlignmentPanel::applyTypedOffset);
    connect(m_candidates, &QComboBox::activated, this, [this](int index) {
        m_aligner.chooseCandidate(m_profile.capture()->ranks.at(std::size_t(m_row)).number, index);
    });
    connect(m_table, &DataTable::currentRowChanged, this, &AlignmentPanel::showOffsetOf);
    // A click stays here, so that the rank's offset can be typed.
    connect(m_table->view(), &QTableView::doubleClicked, this, [this, &navigation = document.navigation()] {
        if (const auto place = m_row < 0 ? std::nullopt : m_table->placeOf(m_row))
            navigation.goTo(*place);
    });
    connect(&m_profile, &OpenProfile::captureChanged, this, [this] {
        m_row = -1;
        rebuild();
    });
    connect(&m_edits, &Edits::alignmentChanged, this, &AlignmentPanel::rebuild);
    connect(&m_analysis, &Analysis::analysisChanged, this, &AlignmentPanel::rebuild);
    rebuild();
}

void AlignmentPanel::rebuild()
{
    const Capture& capture = *m_profile.capture();
    const Alignment& alignment = m_edits.alignment();
    m_controls->setEnabled(capture.ranks.size() > 1);
    m_reset->setEnabled(!alignment.ranks.empty());
    if (capture.ranks.empty()) {
        m_table->setSummary({});
        m_table->showMessage(tr("Open a profile to align its ranks."));
    } else {
        // For the recorded clocks, the report knows how well they agree, and which ranks nothing could place.
        const auto& report = m_analysis.report();
        const bool isRecorded = alignment.ranks.empty() && report;
        const bool clocksAgree = isRecorded && report->alignment.method != Alignment::Method::Automatic;
        const Alignment& offered = m_aligner.withCandidates();
        const bool hasTies = std::ranges::any_of(offered.ranks, [](const auto& rank) {
            return rank.second.placement == Placement::Ambiguous && !rank.second.candidates.isEmpty();
        });
        m_table->setContents(alignmentTable(capture, hasTies ? offered : clocksAgree ? report->alignment : alignment));
        m_table->setCurrentRow(m_row);
        QString summary = alignment.description() + u'.';
        if (isRecorded && !clocksAgree)
            summary += u' ' + tr("They disagree, so waits are measured on an automatic alignment.");
        else if (isRecorded && !hasTies)
            summary += u' ' + (report->matchedOps == 0 ? report->whyUnmatched()
                                                       : tr("They agree within what can be measured."));
        if (hasTies)
            summary += u' ' + tr("Select a rank that several offsets fit to choose among them, or choose an anchor.");
        m_table->setSummary(summary);
    }
    showOffsetOf(m_row);
}

void AlignmentPanel::showOffsetOf(int row)
{
    const auto& ranks = m_profile.capture()->ranks;
    m_row = row < std::ssize(ranks) ? row : -1;
    m_offset->setEnabled(m_row >= 0);
    const RankAlignment own =
        m_row < 0 ? RankAlignment() : m_aligner.withCandidates().of(ranks[std::size_t(m_row)].number);
    m_candidates->clear();
    for (const Time offset : own.candidates)
        m_candidates->addItem(formatOffset(offset));
    m_candidates->setCurrentIndex(own.aligned ? int(own.candidates.indexOf(own.clock.offset)) : -1);
    m_candidates->setVisible(!own.candidates.isEmpty());
    if (m_row < 0) {
        m_offsetLabel->setText(tr("Offset of a rank"));
        m_offset->clear();
        return;
    }
    const int rank = ranks[std::size_t(m_row)].number;
    m_offsetLabel->setText(fill(tr("Offset of rank %1"), rank));
    m_offset->setText(formatTime(m_edits.clock(rank).offset));
}

void AlignmentPanel::applyTypedOffset()
{
    try {
        m_aligner.setRankOffset(m_profile.capture()->ranks.at(std::size_t(m_row)).number,
                                parseDuration(m_offset->text()));
    } catch (const Error& error) {
        m_messages.inform(error.message());
        m_offset->selectAll();
    }
}

} // namespace rankline
