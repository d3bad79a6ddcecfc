#include "views/panels/breakdown_panel.h"

#include "views/charts/stacked_bars.h"
#include "views/session/document.h"
#include "views/widgets/data_table.h"

#include <QComboBox>

namespace rankline {

BreakdownPanel::BreakdownPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_document(document), m_scope(new QComboBox), m_table(new DataTable(tr("Breakdown"))),
      m_bars(new StackedBars(document, tr("Breakdown chart"),
                             {{tr("Computing"), &Theme::computing},
                              {tr("Not Overlapped"), &Theme::notOverlapped},
                              {tr("Free"), &Theme::free}}))
{
    m_scope->addItems({tr("By rank"), tr("By rank and step")});
    m_scope->setAccessibleName(tr("Rows of the breakdown"));
    m_table->addBarWidget(m_scope);
    addWidget(m_table);
    addWidget(m_bars);
    setChildrenCollapsible(false);
    setSizes({5000, 5000});

    connect(m_scope, &QComboBox::currentIndexChanged, this, &BreakdownPanel::rebuild);
    connect(&document, &Document::captureChanged, this, &BreakdownPanel::rebuild);
    connect(m_table, &DataTable::currentRowChanged, this, &BreakdownPanel::chartPeersOf);
    connect(m_table, &DataTable::rowActivated, this, [this](int row) { reveal(m_rows.at(std::size_t(row))); });
    connect(m_bars, &StackedBars::barActivated, this, [this](int bar) {
        m_bars->highlight(bar);
        reveal(m_charted.at(std::size_t(bar)));
    });
    rebuild();
}

void BreakdownPanel::rebuild()
{
    const Capture& capture = *m_document.capture();
    m_rows = m_scope->currentIndex() == 0 ? breakdownByRank(capture) : breakdownByStep(capture);
    const auto isMeasured = [](const BreakdownRow& row) {
        return row.breakdown.computing > 0 || row.breakdown.communication > 0;
    };
    if (std::none_of(m_rows.begin(), m_rows.end(), isMeasured)) {
        if (capture.ranks.empty())
            m_table->showMessage(tr("Open a profile to see how its ranks spent their time."));
        else
            m_table->showMessage(m_rows.empty() ? tr("No steps were recorded.")
                                                : tr("No computing or communication was recorded."));
        m_bars->hide();
        return;
    }
    Table table = breakdownTable(m_rows);
    m_table->setContents(table.columns, table.cellRows());
    m_bars->show();
    chartPeersOf(-1);
}

void BreakdownPanel::chartPeersOf(int row)
{
    if (m_rows.empty())
        return;
    const BreakdownRow& current = m_rows.at(std::size_t(std::max(row, 0)));
    m_charted.clear();
    std::vector<StackedBars::Bar> bars;
    int highlighted = -1;
    for (const BreakdownRow& peer : m_rows) {
        if (peer.step != current.step)
            continue;
        if (row >= 0 && peer.rank == current.rank)
            highlighted = int(bars.size());
        m_charted.push_back(peer);
        bars.push_back({peer.rank, {peer.breakdown.computing, peer.breakdown.notOverlapped, peer.breakdown.free}});
    }
    m_bars->setBars(current.step ? fill(tr("Step %1"), *current.step) : tr("Whole capture"), tr("Rank"),
                    std::move(bars));
    m_bars->highlight(highlighted);
}

void BreakdownPanel::reveal(const BreakdownRow& row)
{
    m_document.revealRange(row.step ? m_document.clock(row.rank).toAligned(row.range) : TimeRange(), row.rank);
}

} // namespace rankline
