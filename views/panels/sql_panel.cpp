#include "views/panels/sql_panel.h"

#include "model/sql/query.h"
#include "views/widgets/data_table.h"

#include <QFontDatabase>
#include <QHBoxLayout>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

namespace rankline {
namespace {

constexpr std::size_t mostSqlRows = 100000;

} // namespace

QList<SqlExample> sqlExamples()
{
    return {
        {Text::tr("Longest slices"), u"select rank, id, name, dur\nfrom slices\norder by dur desc\nlimit 100"_s},
        {Text::tr("Time by name"),
         u"select name, count(*) as calls, sum(dur) as total_ns\nfrom slices\ngroup by name\norder by total_ns desc"_s},
        {Text::tr("Step durations"),
         u"select rank, id, name, dur\nfrom slices\nwhere name glob 'ProfilerStep#*'\norder by name, rank"_s},
        {Text::tr("Longest waits in collectives"),
         u"select rank, slice, kind, group_name, wait_ns\nfrom collectives\norder by wait_ns desc\nlimit 100"_s},
        {Text::tr("Delay from launch to start"),
         u"select f.rank, t.id, t.name, t.ts - s.ts as delay_ns\nfrom flows f\n"
         "join slices s on s.rank = f.rank and s.id = f.source\njoin slices t on t.rank = f.rank and t.id = f.target\n"
         "order by delay_ns desc\nlimit 100"_s},
        {Text::tr("Slices with an argument"),
         u"select rank, id, name, args ->> 'Input Dims' as dims\nfrom slices\nwhere dims is not null\nlimit 100"_s},
        {Text::tr("Counter peaks"),
         u"select rank, name, aligned_ts, max(value) as peak\nfrom counters\ngroup by rank, name"_s},
        {Text::tr("Lanes"), u"select *\nfrom lanes\norder by rank, position"_s},
    };
}

SqlPanel::SqlPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_document(document), m_editor(new QPlainTextEdit(sqlExamples().front().sql)),
      m_runButton(new QPushButton(tr("Run"))), m_table(new DataTable(tr("Query result")))
{
    m_editor->setAccessibleName(tr("SQL query"));
    m_editor->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_editor->setFrameShape(QFrame::NoFrame);
    m_editor->setTabChangesFocus(true);
    m_editor->addAction(tr("Run"), Qt::CTRL | Qt::Key_Return, this, &SqlPanel::run)
        ->setShortcutContext(Qt::WidgetShortcut);
    m_runButton->setToolTip(tr("Ctrl+Enter"));

    auto* examples = new QPushButton(tr("Examples"));
    examples->setMenu(new QMenu(examples));
    for (const SqlExample& example : sqlExamples()) {
        examples->menu()->addAction(example.title, this, [this, sql = example.sql] {
            // Unlike setPlainText(), this can be undone.
            m_editor->selectAll();
            m_editor->insertPlainText(sql);
            run();
        });
    }
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(8, 3, 8, 3);
    buttons->setSpacing(6);
    buttons->addWidget(m_runButton);
    buttons->addWidget(examples);
    buttons->addStretch();
    auto* left = new QWidget;
    auto* layout = new QVBoxLayout(left);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(buttons);
    layout->addWidget(m_editor);
    addWidget(left);
    addWidget(m_table);
    setSizes({3500, 6500});

    connect(m_runButton, &QPushButton::clicked, this, [this] { m_job.isRunning() ? reset() : run(); });
    connect(&m_job, &Job::runningChanged, this,
            [this](bool isRunning) { m_runButton->setText(isRunning ? tr("Stop") : tr("Run")); });
    connect(&m_job, &Job::failed, m_table, &DataTable::showMessage);
    connect(m_table, &DataTable::rowActivated, this, &SqlPanel::revealRow);
    connect(&document, &Document::opened, this, &SqlPanel::reset);
    reset();
}

void SqlPanel::reset()
{
    m_job.cancel();
    m_table->showMessage(tr("The tables are slices, lanes, instants, counters, flows and collectives.\n"
                            "Select rank and id, and a click on a row goes to its slice."));
}

void SqlPanel::run()
{
    m_table->showMessage(tr("Running…"));
    m_job.start(
        [source = QuerySource{std::make_shared<Run>(m_document.capture()), m_document.alignment()},
         sql = m_editor->toPlainText()](const CancelToken& cancel) {
            Answer answer;
            const auto addRow = [&](const QVariantList& row) {
                answer.isCut = answer.rows.size() == mostSqlRows;
                if (!answer.isCut)
                    answer.rows.push_back(row);
                return !answer.isCut;
            };
            runQuery(source, sql, {[&](const QStringList& columns) { answer.columns = columns; }, addRow}, cancel);
            return answer;
        },
        [this](Answer answer) { showAnswer(std::move(answer)); });
}

void SqlPanel::showAnswer(Answer answer)
{
    m_answer = std::make_shared<Answer>(std::move(answer));
    QList<TableColumn> columns;
    for (const QString& title : m_answer->columns) {
        const bool isText =
            m_answer->rows.empty() || m_answer->rows.front().value(columns.size()).typeId() == QMetaType::QString;
        columns << TableColumn{title, isText ? TableColumn::Type::Text : TableColumn::Type::Number};
    }
    m_table->setContents(columns, int(m_answer->rows.size()),
                         [all = m_answer](int row, int column) { return all->rows[row].value(column); });
    m_table->setSummary(
        fill(m_answer->isCut ? tr("The first %1 rows. The command \"rankline query\" gives them all.") : tr("Rows: %1"),
             QLocale().toString(qlonglong(m_answer->rows.size()))));
}

void SqlPanel::revealRow(int row)
{
    const auto cell = [&](const QString& column) -> std::optional<qlonglong> {
        const QVariant value = m_answer->rows[row].value(m_answer->columns.indexOf(column));
        return value.typeId() == QMetaType::LongLong ? std::optional(value.toLongLong()) : std::nullopt;
    };
    const auto number = cell(u"rank"_s);
    const Rank* rank = number ? m_document.capture()->find(int(*number)) : nullptr;
    // In the tables of lanes and collectives, `id` is no slice.
    const bool idIsSlice = !m_answer->columns.contains(u"kind") && !m_answer->columns.contains(u"thread");
    for (const auto slice : {cell(u"slice"_s), cell(u"target"_s), idIsSlice ? cell(u"id"_s) : std::nullopt}) {
        if (rank && slice) {
            m_document.reveal({rank->number, SliceId(*slice)});
            return;
        }
    }
    const auto within = [](qlonglong time) { return Time(std::clamp<qlonglong>(time, -timeLimit / 2, timeLimit / 2)); };
    std::optional<Time> time = cell(u"aligned_ts"_s);
    if (const auto recorded = cell(u"ts"_s); !time && recorded && rank)
        time = m_document.clock(rank->number).toAligned(within(*recorded));
    TimeRange range;
    if (time && m_document.extent().contains(*time)) {
        const Time duration = std::clamp<Time>(cell(u"dur"_s).value_or(0), 0, m_document.extent().length());
        range = TimeRange{*time, *time + duration}.widened(duration > 0 ? duration / 4 : millisecond);
    }
    m_document.revealRange(range, rank ? std::optional(rank->number) : std::nullopt);
}

} // namespace rankline
