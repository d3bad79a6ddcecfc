#include "views/panels/collectives_panel.h"

#include "model/run/listings.h"
#include "views/charts/wait_chart.h"
#include "views/panels/analysis_status.h"
#include "views/widgets/data_table.h"

#include <QScopedValueRollback>

namespace rankline {

CollectivesPanel::CollectivesPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_profile(document.profile()), m_analysis(document.analysis()),
      m_selection(document.selection()), m_navigation(document.navigation()),
      m_table(new DataTable(m_profile, tr("Collectives")))
{
    addWidget(m_table);
    addWidget(new WaitChart(document));
    setChildrenCollapsible(false);
    setSizes({7000, 3000});

    connect(m_table, &DataTable::currentRowChanged, this, [this](int row) {
        const QScopedValueRollback selecting(m_isSelecting, true);
        if (const auto place = m_table->placeOf(row); place && place->slice)
            m_selection.select({place->rank, *place->slice});
    });
    connect(m_table, &DataTable::rowActivated, this, [this](int row) {
        const QScopedValueRollback selecting(m_isSelecting, true);
        if (const auto place = m_table->placeOf(row))
            m_navigation.goTo(*place);
    });
    connect(&m_selection, &Selection::selectionChanged, this, &CollectivesPanel::followSelection);
    connect(&m_job, &Job::failed, m_table, &DataTable::showMessage);
    followAnalysis(m_profile, m_analysis, this, &CollectivesPanel::rebuild);
}

void CollectivesPanel::rebuild()
{
    m_job.cancel();
    m_ops.reset();
    m_table->setSummary({});
    if (const QString why = whyNoMatches(m_profile, m_analysis); !why.isEmpty())
        return m_table->showMessage(why);
    m_table->showMessage(tr("Summing up…"));
    const auto& matching = m_analysis.matching();
    const auto& report = m_analysis.report();
    m_job.start(
        [matching, report](const CancelToken& cancel) { return summariseOps(*matching, report->alignment, cancel); },
        [this, matching, report](std::vector<OpSummary> ops) {
            m_ops = std::make_shared<const std::vector<OpSummary>>(std::move(ops));
            m_table->setContents(matchedOpListing(matching, m_ops, timeOrigin(matching->capture(), report->alignment)));
            m_table->setSummary(fill(tr("Matched ops: %1. Groups: %2."), m_ops->size(), matching->groups().size()));
            followSelection();
        });
}

void CollectivesPanel::followSelection()
{
    if (m_isSelecting || !m_ops)
        return;
    const auto& selected = m_selection.slice();
    const Matching& matching = *m_analysis.matching();
    const MatchedOp* op = selected ? matching.find(selected->ref.inRun()) : nullptr;
    const auto& ops = *m_ops;
    const auto found = std::find_if(ops.begin(), ops.end(),
                                    [&](const OpSummary& summary) { return &matching.ops()[summary.op] == op; });
    m_table->setCurrentRow(found == ops.end() ? -1 : int(found - ops.begin()));
}

} // namespace rankline
