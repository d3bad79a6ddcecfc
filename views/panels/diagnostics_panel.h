#pragma once

#include "views/session/document.h"

#include <QSplitter>

class QTextBrowser;

namespace rankline {

class DataTable;

/// What import and matching found, gravest first, with the whole text of the chosen one. A click goes to its place.
class DiagnosticsPanel : public QSplitter {
    Q_OBJECT

public:
    explicit DiagnosticsPanel(Document& document, QWidget* parent = nullptr);

signals:
    void countsChanged(int problems, int notes);

private:
    void refresh();
    void explain(int row);

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    DataTable* m_table;
    QTextBrowser* m_explanation;
    Table m_listing;
};

} // namespace rankline
