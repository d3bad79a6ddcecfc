#pragma once

#include "views/session/document.h"
#include <QSplitter>

class QLabel;
class QPushButton;

namespace rankline {

class DataTable;
class FindingsView;

/// The verdict in one line, for the top of the window. It hides while there is nothing to say.
class VerdictBar : public QWidget {
    Q_OBJECT

public:
    explicit VerdictBar(Document& document, QWidget* parent = nullptr);

    QString text() const { return m_text; }

signals:
    /// The user wants the VerdictPanel.
    void detailsRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void rebuild();
    void showEvidence();

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    Edits& m_edits;
    Navigation& m_navigation;
    QString m_text;
    bool m_blames = false;
    QPushButton* m_show;
    QPushButton* m_details;
};

/// The findings, each rank's delay and waits, and the causes of the chosen straggler.
class VerdictPanel : public QSplitter {
    Q_OBJECT

public:
    explicit VerdictPanel(Document& document, QWidget* parent = nullptr);

private:
    void rebuild();
    /// Shows the causes of a straggler beside the ranks; -1 for none.
    void chooseRank(int rank);
    void showCausesOf(int row);

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    Edits& m_edits;
    Navigation& m_navigation;
    FindingsView* m_findings;
    DataTable* m_ranks;
    DataTable* m_causes;
    QLabel* m_causesCaption;
    int m_straggler = -1; ///< in Report::stragglers
};

} // namespace rankline
