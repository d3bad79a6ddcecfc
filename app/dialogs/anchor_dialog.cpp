#include "app/dialogs/anchor_dialog.h"

#include "app/dialogs/keyboard_focus.h"
#include "model/run/listings.h"
#include "views/widgets/data_table.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

namespace rankline {

AnchorDialog::AnchorDialog(Document& document, QWidget* parent)
    : QDialog(parent), m_profile(document.profile()), m_analysis(document.analysis()), m_edits(document.edits()),
      m_aligner(document.aligner()), m_viewport(document.viewport()), m_capture(m_profile.capture()),
      m_rank(new QComboBox), m_edge(new QComboBox), m_table(new DataTable(m_profile, tr("Communication ops")))
{
    setWindowTitle(tr("Align on a Collective"));
    m_rank->setAccessibleName(tr("Reference rank"));
    for (const Rank& rank : m_capture->ranks)
        m_rank->addItem(fill(tr("Rank %1"), rank.number));
    m_edge->setAccessibleName(tr("Edge"));
    m_edge->addItems({tr("Align the ends"), tr("Align the starts")});
    m_table->addBarWidget(m_rank);
    m_table->view()->setFrameShape(QFrame::StyledPanel);
    auto* advice = new QLabel(tr("This rank stays put, and the others move to it. The members of a collective start at "
                                 "different times but end together, so ends are the safer choice."));
    advice->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_alignButton = buttons->addButton(tr("Align"), QDialogButtonBox::AcceptRole);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_edge);
    bottom->addWidget(buttons, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(advice);
    layout->addWidget(m_table, 1);
    layout->addLayout(bottom);
    m_alignButton->setDefault(true);
    resize(900, 500);

    connect(m_rank, &QComboBox::activated, this, &AnchorDialog::listCollectives);
    connect(m_table, &DataTable::currentRowChanged, this,
            [this](int row) { m_anchor.id = m_capture->at(m_anchor.rank).summary().collectives[row].slice; });
    connect(m_table->view(), &QTableView::doubleClicked, this, &AnchorDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, &AnchorDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    listCollectives();
    m_table->setFocus();
}

void AnchorDialog::listCollectives()
{
    const Rank& rank = m_capture->ranks[m_rank->currentIndex()];
    const auto& calls = rank.summary().collectives;
    m_alignButton->setEnabled(!calls.empty());
    m_anchor = {rank.number, calls.empty() ? noSlice : calls.front().slice};
    if (calls.empty()) {
        m_table->showMessage(
            tr("This rank recorded no communication ops. Right-click any slice in the timeline to align on it."));
        return;
    }
    m_table->setContents(callListing(rank, m_analysis.matching(), m_edits.clock(rank.number), m_viewport.origin()));
    m_table->setCurrentRow(0);
}

bool AnchorDialog::focusNextPrevChild(bool next)
{
    return focusNextInLayout(*this, next);
}

void AnchorDialog::accept()
{
    if (m_anchor.id != noSlice)
        m_aligner.alignOn(m_anchor, m_edge->currentIndex() == 0 ? Edge::End : Edge::Start);
    QDialog::accept();
}

} // namespace rankline
