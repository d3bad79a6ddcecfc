#pragma once

#include "model/analysis/tables.h"

#include <QSplitter>

class QComboBox;

namespace rankline {

class DataTable;
class Document;
class StackedBars;

/// Computing, Communication, Not Overlapped and Free by rank or by step, as a table and as stacked bars.
class BreakdownPanel : public QSplitter {
    Q_OBJECT

public:
    explicit BreakdownPanel(Document& document, QWidget* parent = nullptr);

private:
    void rebuild();
    /// The bars compare all ranks, over the whole capture or in the step of `row`.
    void chartPeersOf(int row);
    void reveal(const BreakdownRow& row);

    Document& m_document;
    QComboBox* m_scope;
    DataTable* m_table;
    StackedBars* m_bars;
    std::vector<BreakdownRow> m_rows;
    std::vector<BreakdownRow> m_charted;
};

} // namespace rankline
