#include "views/panels/breakdown_panel.h"

#include "views/charts/stacked_bars.h"
#include "views/widgets/data_table.h"

#include <QComboBox>

namespace rankline {

BreakdownPanel::BreakdownPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_profile(document.profile()), m_navigation(document.navigation()), m_scope(new QComboBox),
      m_table(new DataTable(m_profile, tr("Breakdown"))),
      m_bars(new StackedBars(m_profile, tr("Breakdown chart"),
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
    connect(&m_profile, &OpenProfile::captureChanged, this, &BreakdownPanel::rebuild);
    connect(m_table, &DataTable::currentRowChanged, this, &BreakdownPanel::chartPeersOf);
    m_table->leadTo(m_navigation);
    connect(m_bars, &StackedBars::barActivated, this, [this](int bar) {
        m_bars->highlight(bar);
        if (const auto place = m_table->placeOf(m_charted.at(std::size_t(bar))))
            m_navigation.goTo(*place);
    });
    rebuild();
}

void BreakdownPanel::rebuild()
{
    const Capture& capture = *m_profile.capture();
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
    m_table->setContents(breakdownTable(m_rows));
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
        m_charted.push_back(int(&peer - m_rows.data()));
        bars.push_back({peer.rank, {peer.breakdown.computing, peer.breakdown.notOverlapped, peer.breakdown.free}});
    }
    m_bars->setBars(current.step ? fill(tr("Step %1"), *current.step) : tr("Whole capture"), tr("Rank"),
                    std::move(bars));
    m_bars->highlight(highlighted);
}

} // namespace rankline
