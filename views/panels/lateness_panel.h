#pragma once

#include "views/session/job.h"

#include <QWidget>

class QComboBox;

namespace rankline {

class Document;
class LatenessMap;

/// The lateness map, by step or by collective.
class LatenessPanel : public QWidget {
    Q_OBJECT

public:
    explicit LatenessPanel(Document& document, QWidget* parent = nullptr);

private:
    void rebuild();

    Document& m_document;
    QComboBox* m_columns;
    LatenessMap* m_map;
    Job m_job;
};

} // namespace rankline
