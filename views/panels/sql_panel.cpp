#include "views/panels/sql_panel.h"

#include "model/query/sql/query_table.h"
#include "views/panels/schema_tree.h"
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
        {Text::tr("Step durations"), u"select rank, step, ts, dur\nfrom steps\norder by step, rank"_s},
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
    : QSplitter(parent), m_profile(document.profile()), m_edits(document.edits()),
      m_editor(new QPlainTextEdit(sqlExamples().front().sql)), m_runButton(new QPushButton(tr("Run"))),
      m_table(new DataTable(m_profile, tr("Query result")))
{
    m_editor->setAccessibleName(tr("SQL query"));
    m_editor->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_editor->setFrameShape(QFrame::NoFrame);
    m_editor->setTabChangesFocus(true);
    m_editor->moveCursor(QTextCursor::End);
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
    auto* schema = new SchemaTree;
    addWidget(schema);
    addWidget(left);
    addWidget(m_table);
    setSizes({2100, 3100, 4800});

    connect(schema, &SchemaTree::nameChosen, this, &SqlPanel::insertName);
    connect(m_runButton, &QPushButton::clicked, this, [this] { m_job.isRunning() ? reset() : run(); });
    connect(&m_job, &Job::runningChanged, this,
            [this](bool isRunning) { m_runButton->setText(isRunning ? tr("Stop") : tr("Run")); });
    connect(&m_job, &Job::failed, m_table, &DataTable::showMessage);
    m_table->leadTo(document.navigation());
    connect(&m_profile, &OpenProfile::opened, this, &SqlPanel::reset);
    connect(&m_profile, &OpenProfile::ranksReplaced, this, &SqlPanel::reset);
    reset();
}

void SqlPanel::reset()
{
    m_job.cancel();
    m_table->showMessage(tr("Double-click a table or a column to insert its name.\nIf the query returns the columns "
                            "rank and id, click a row to go to its slice."));
}

void SqlPanel::insertName(const QString& identifier)
{
    const QTextCursor cursor = m_editor->textCursor();
    const auto spaceBeside = [this](int position) {
        const QChar neighbour = m_editor->document()->characterAt(position);
        return neighbour.isLetterOrNumber() || neighbour == u'_' || neighbour == u'"' ? u" "_s : QString();
    };
    m_editor->insertPlainText(spaceBeside(cursor.selectionStart() - 1) + identifier +
                              spaceBeside(cursor.selectionEnd()));
    m_editor->setFocus();
}

void SqlPanel::run()
{
    m_table->showMessage(tr("Running…"));
    m_job.start(
        [source = QuerySource{m_profile.run(), m_edits.alignment()}, sql = m_editor->toPlainText(),
         rank = m_edits.shownRanks().value(0)](const CancelToken& cancel) {
            return queryTable(source, sql, mostSqlRows, rank, cancel);
        },
        [this](const QueryAnswer& answer) {
            m_table->setContents(answer.table);
            m_table->setSummary(fill(
                answer.isCut ? tr("The first %1 rows. The command \"rankline query\" gives them all.") : tr("Rows: %1"),
                QLocale().toString(answer.table.rowCount)));
        });
}

} // namespace rankline
