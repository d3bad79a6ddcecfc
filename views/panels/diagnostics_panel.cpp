#include "views/panels/diagnostics_panel.h"

#include "model/run/listings.h"
#include "views/widgets/data_table.h"

#include <QPushButton>
#include <QTableView>
#include <QTextBrowser>

namespace rankline {

DiagnosticsPanel::DiagnosticsPanel(Document& document, QWidget* parent)
    : QSplitter(parent), m_profile(document.profile()), m_analysis(document.analysis()),
      m_table(new DataTable(m_profile, tr("Diagnostics"))), m_explanation(new QTextBrowser),
      m_show(new QPushButton(tr("Show in Timeline")))
{
    m_explanation->setAccessibleName(tr("Explanation"));
    m_explanation->setFrameShape(QFrame::NoFrame);
    m_explanation->document()->setDocumentMargin(8);
    addWidget(m_table);
    addWidget(m_explanation);
    setSizes({6500, 3500});
    connect(&m_profile, &OpenProfile::captureChanged, this, &DiagnosticsPanel::refresh);
    connect(&m_analysis, &Analysis::analysisChanged, this, &DiagnosticsPanel::refresh);
    connect(m_table, &DataTable::currentRowChanged, this, &DiagnosticsPanel::explain);
    // A click stays here, or the explanation could not be read.
    m_table->addBarWidget(m_show);
    connect(m_table->view(), &QTableView::doubleClicked, m_show, &QPushButton::click);
    connect(m_show, &QPushButton::clicked, this, [this, &navigation = document.navigation()] {
        if (m_place)
            navigation.goTo(*m_place);
    });
    setFocusProxy(m_table);
    refresh();
}

void DiagnosticsPanel::refresh()
{
    const std::vector<Diagnostic>& diagnostics = m_analysis.diagnostics();
    const auto notes = int(std::ranges::count(diagnostics, Severity::Note, &Diagnostic::severity));
    const int problems = int(diagnostics.size()) - notes;
    m_listing = diagnosticListing(diagnostics);
    m_explanation->setVisible(!diagnostics.empty());
    m_show->setVisible(!diagnostics.empty());
    if (diagnostics.empty()) {
        m_table->setSummary({});
        m_table->showMessage(tr("Nothing was repaired or set aside, and nothing is inconsistent."));
    } else {
        m_table->setContents(m_listing);
        m_table->setSummary(fill(tr("Errors and warnings: %1 · Notes: %2"), problems, notes));
        m_table->setCurrentRow(0);
        explain(0);
    }
}

void DiagnosticsPanel::explain(int row)
{
    m_place = m_listing.rows.at(std::size_t(row)).place;
    m_show->setEnabled(m_place && m_profile.capture()->find(m_place->rank));
    const auto text = [&](QStringView key) { return m_listing.cell(std::size_t(row), key).toString(); };
    const QString offset = text(u"byte_offset");
    const QString place =
        offset.isEmpty() ? text(u"source") : fill(tr("%1, first at byte %2"), text(u"source"), offset);
    m_explanation->setHtml(fill(u"<p><b>%1: %2</b></p><p>%3</p><p>%4</p>"_s, text(u"severity_text"), text(u"code"),
                                htmlText(text(u"message")), htmlText(place)));
}

} // namespace rankline
