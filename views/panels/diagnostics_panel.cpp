#include "views/panels/diagnostics_panel.h"

#include "model/match/matching.h"
#include "views/widgets/data_table.h"

#include <QFileInfo>
#include <QTextBrowser>

namespace rankline {
namespace {

QString severityWord(Severity severity)
{
    if (severity == Severity::Note)
        return Text::tr("Note");
    return severity == Severity::Warning ? Text::tr("Warning") : Text::tr("Error");
}

} // namespace

DiagnosticsPanel::DiagnosticsPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_document(document), m_table(new DataTable(tr("Diagnostics"))),
      m_explanation(new QTextBrowser)
{
    m_explanation->setAccessibleName(tr("Explanation"));
    m_explanation->setFrameShape(QFrame::NoFrame);
    m_explanation->document()->setDocumentMargin(8);
    addWidget(m_table);
    addWidget(m_explanation);
    setSizes({6500, 3500});
    connect(&document, &Document::captureChanged, this, &DiagnosticsPanel::refresh);
    connect(&document, &Document::analysisChanged, this, &DiagnosticsPanel::refresh);
    connect(m_table, &DataTable::currentRowChanged, this, &DiagnosticsPanel::explain);
    connect(m_table, &DataTable::rowActivated, this, &DiagnosticsPanel::revealPlace);
    refresh();
}

void DiagnosticsPanel::refresh()
{
    m_diagnostics = m_document.capture()->diagnostics;
    if (const auto& matching = m_document.matching())
        m_diagnostics.insert(m_diagnostics.end(), matching->diagnostics().begin(), matching->diagnostics().end());
    std::stable_sort(m_diagnostics.begin(), m_diagnostics.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.severity() > b.severity(); });
    std::vector<QVariantList> rows;
    int problems = 0;
    for (const Diagnostic& diagnostic : m_diagnostics) {
        problems += diagnostic.severity() == Severity::Note ? 0 : 1;
        rows.push_back({severityWord(diagnostic.severity()), diagnostic.rank ? *diagnostic.rank : QVariant(),
                        diagnostic.code(), QFileInfo(diagnostic.source).fileName(), diagnostic.message()});
    }
    const int notes = int(rows.size()) - problems;
    m_explanation->setVisible(!rows.empty());
    if (rows.empty()) {
        m_table->showMessage(tr("Nothing was repaired or set aside, and nothing is inconsistent."));
    } else {
        m_table->setContents(
            {{tr("Severity")}, {tr("Rank"), TableColumn::Type::Number}, {tr("Code")}, {tr("File")}, {tr("Message")}},
            std::move(rows));
        m_table->setSummary(fill(tr("Errors and warnings: %1 · Notes: %2"), problems, notes));
        m_table->setCurrentRow(0);
        explain(0);
    }
    emit countsChanged(problems, notes);
}

void DiagnosticsPanel::explain(int row)
{
    const Diagnostic& diagnostic = m_diagnostics[row];
    const QString place =
        diagnostic.offset ? fill(tr("%1, first at byte %2"), diagnostic.source, *diagnostic.offset) : diagnostic.source;
    m_explanation->setHtml(fill(u"<p><b>%1: %2</b></p><p>%3</p><p>%4</p>"_s, severityWord(diagnostic.severity()),
                                diagnostic.code(), htmlText(diagnostic.message()), htmlText(place)));
}

void DiagnosticsPanel::revealPlace(int row)
{
    const Diagnostic& diagnostic = m_diagnostics[row];
    const Rank* rank = diagnostic.rank ? m_document.capture()->find(*diagnostic.rank) : nullptr;
    if (!rank)
        return;
    TimeRange range;
    // A time that was set aside as impossible is no place to go.
    if (diagnostic.time && rank->summary().range.contains(*diagnostic.time)) {
        const Time time = m_document.clock(rank->number).toAligned(*diagnostic.time);
        range =
            TimeRange{time, time}.widened(std::clamp(rank->summary().range.length() / 100, microsecond, millisecond));
    }
    m_document.revealRange(range, rank->number);
}

} // namespace rankline
