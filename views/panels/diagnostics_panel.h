#pragma once

#include "views/session/document.h"

#include <QSplitter>

class QPushButton;
class QTextBrowser;

namespace rankline {

class DataTable;

/// What import and matching found, gravest first, with the whole text of the chosen one.
class DiagnosticsPanel : public QSplitter {
    Q_OBJECT

public:
    explicit DiagnosticsPanel(Document& document, QWidget* parent = nullptr);

private:
    void refresh();
    void explain(int row);

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    DataTable* m_table;
    QTextBrowser* m_explanation;
    QPushButton* m_show;
    Table m_listing;
    std::optional<Destination> m_place; ///< of the chosen one
};

} // namespace rankline
