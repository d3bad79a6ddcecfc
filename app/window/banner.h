#pragma once

#include <QWidget>

#include <functional>

class QLabel;
class QPushButton;

namespace rankline {

/// A message above the timeline that stays until it is closed, perhaps with one button.
class Banner : public QWidget {
    Q_OBJECT

public:
    enum class Tone { Information, Warning };

    Banner(const QString& name, Tone tone, QWidget* parent = nullptr);
    /// `message` is plain text. The button also closes the banner.
    void announce(const QString& message, const QString& buttonText = {}, std::function<void()> action = {});

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
    QLabel* m_message;
    QPushButton* m_button;
    std::function<void()> m_action;
};

} // namespace rankline
