#pragma once

#include "views/session/document.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace rankline {

/// How far the analysis is, with Cancel and Resume. It shows only while that takes long enough to be noticed.
class AnalysisProgress : public QWidget {
    Q_OBJECT

public:
    explicit AnalysisProgress(Document& document, QWidget* parent = nullptr);

private:
    void followAnalysis();
    void showProgress();

    Document& m_document;
    QLabel* m_text;
    QProgressBar* m_bar;
    QPushButton* m_button;
    QTimer m_ticks;
};

} // namespace rankline
