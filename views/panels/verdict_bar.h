#pragma once

#include "views/session/document.h"

#include <QWidget>

class QPushButton;

namespace rankline {

/// The verdict in one line, for the top of the window. It hides while there is nothing to say.
class VerdictBar : public QWidget {
    Q_OBJECT

public:
    explicit VerdictBar(Document& document, QWidget* parent = nullptr);

    QString text() const { return m_text; }

signals:
    /// The user wants the Overview.
    void detailsRequested();
    void evidenceShown();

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

} // namespace rankline
