#include "views/panels/collectives_panel.h"

#include "views/charts/wait_chart.h"
#include "views/panels/analysis_status.h"
#include "views/widgets/data_table.h"

#include <QScopedValueRollback>

namespace rankline {

CollectivesPanel::CollectivesPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_document(document), m_table(new DataTable(tr("Collectives")))
{
    addWidget(m_table);
    addWidget(new WaitChart(document));
    setChildrenCollapsible(false);
    setSizes({7000, 3000});

    connect(m_table, &DataTable::currentRowChanged, this, [this](int row) {
        const QScopedValueRollback selecting(m_isSelecting, true);
        if (const auto report = m_document.report(); report && row >= 0)
            m_document.select(report->ops.at(std::size_t(row)).last);
    });
    connect(m_table, &DataTable::rowActivated, this, [this](int row) {
        const QScopedValueRollback selecting(m_isSelecting, true);
        if (const auto report = m_document.report())
            m_document.reveal(report->ops.at(std::size_t(row)).last);
    });
    connect(&document, &Document::selectionChanged, this, &CollectivesPanel::followSelection);
    followAnalysis(document, this, &CollectivesPanel::rebuild);
}

void CollectivesPanel::rebuild()
{
    if (const QString why = whyNoMatches(m_document); !why.isEmpty()) {
        m_table->setSummary({});
        return m_table->showMessage(why);
    }
    using Type = TableColumn::Type;
    const QList<TableColumn> columns{
        {tr("Start"), Type::Instant, tr("When the first member arrived")},
        {tr("Step"), Type::Number, {}},
        {tr("Kind"), Type::Text, {}},
        {tr("Group"), Type::Text, {}},
        {tr("Ranks"), Type::Number, tr("How many ranks recorded it")},
        {tr("Elements"), Type::Number, {}},
        {tr("Longest wait"), Type::Duration, {}},
        {tr("Transfer"), Type::Duration, tr("From the last arrival to the end, on the median rank")},
        {tr("Last rank"), Type::Number, tr("The rank that arrived last")},
        {tr("Late by"), Type::Duration, tr("How long after all the others it arrived")}};
    const auto cell = [matching = m_document.matching(), report = m_document.report(),
                       origin = timeOrigin(*m_document.capture(), m_document.report()->alignment)](int row,
                                                                                                   int column) {
        const OpSummary& summary = report->ops[std::size_t(row)];
        const MatchedOp& op = matching->ops()[summary.op];
        const auto known = [](qlonglong value) { return value < 0 ? QVariant() : QVariant(value); };
        return std::array<QVariant, 10>{qlonglong((summary.start - origin) / microsecond * microsecond),
                                        known(summary.step),
                                        op.call().kind,
                                        matching->groupOf(op).name,
                                        int(op.members.size()),
                                        known(op.call().elements),
                                        qlonglong(summary.longestWait),
                                        qlonglong(summary.transfer),
                                        summary.last.rank,
                                        qlonglong(summary.lateness)}
            .at(std::size_t(column));
    };
    const int count = int(m_document.report()->ops.size());
    m_table->setContents(columns, count, cell);
    m_table->setSummary(fill(tr("Matched ops: %1. Groups: %2."), count, m_document.matching()->groups().size()));
    followSelection();
}

void CollectivesPanel::followSelection()
{
    if (m_isSelecting || !whyNoMatches(m_document).isEmpty())
        return;
    const auto& selected = m_document.selection().slice;
    const Matching& matching = *m_document.matching();
    const MatchedOp* op = selected ? matching.find(selected->ref) : nullptr;
    const auto& ops = m_document.report()->ops;
    const auto found = std::find_if(ops.begin(), ops.end(),
                                    [&](const OpSummary& summary) { return &matching.ops()[summary.op] == op; });
    m_table->setCurrentRow(found == ops.end() ? -1 : int(found - ops.begin()));
}

} // namespace rankline
