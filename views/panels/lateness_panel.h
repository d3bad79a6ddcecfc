#pragma once

#include "views/session/document.h"
#include "views/session/job.h"

#include <QWidget>

class QComboBox;

namespace rankline {

class LatenessMap;

/// The lateness map, by step or by collective.
class LatenessPanel : public QWidget {
    Q_OBJECT

public:
    explicit LatenessPanel(Document& document, QWidget* parent = nullptr);

private:
    void rebuild();

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    QComboBox* m_columns;
    LatenessMap* m_map;
    Job m_job;
};

} // namespace rankline
