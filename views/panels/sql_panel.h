#pragma once

#include "views/session/document.h"

#include <QSplitter>

class QPlainTextEdit;
class QPushButton;

namespace rankline {

class DataTable;

struct SqlExample {
    QString title;
    QString sql;
};

QList<SqlExample> sqlExamples();

/// Read-only SQL over the open capture. Rows with a rank and a slice id, or with a time, lead to the timeline.
class SqlPanel : public QSplitter {
    Q_OBJECT

public:
    explicit SqlPanel(Document& document, QWidget* parent = nullptr);

private:
    struct Answer {
        QStringList columns;
        std::vector<QVariantList> rows;
        bool isCut = false;
    };

    void run();
    void reset();
    void showAnswer(Answer answer);
    void revealRow(int row);

    Document& m_document;
    QPlainTextEdit* m_editor;
    QPushButton* m_runButton;
    DataTable* m_table;
    std::shared_ptr<const Answer> m_answer;
    Job m_job;
};

} // namespace rankline
