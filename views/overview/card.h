#pragma once

#include <QWidget>

class QLabel;
class QToolButton;

namespace rankline {

/// A titled box around one part of the Overview, with a link to where there is more of it.
class Card : public QWidget {
    Q_OBJECT

public:
    Card(const QString& title, QWidget* content, QWidget* parent = nullptr);

    /// Both are plain text, and empty for none.
    void setNote(const QString& note);
    void setLink(const QString& text);

signals:
    void linkClicked();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_note;
    QToolButton* m_link;
};

} // namespace rankline
