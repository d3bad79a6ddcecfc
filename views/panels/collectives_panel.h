#pragma once

#include <QSplitter>

namespace rankline {

class DataTable;
class Document;

/// Every matched op with its waits, and the wait chart of the selected one.
class CollectivesPanel : public QSplitter {
    Q_OBJECT

public:
    explicit CollectivesPanel(Document& document, QWidget* parent = nullptr);

private:
    void rebuild();
    void followSelection();

    Document& m_document;
    DataTable* m_table;
    bool m_isSelecting = false;
};

} // namespace rankline
