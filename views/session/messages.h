#pragma once

#include <QObject>

namespace rankline {

/// What the user should be told, as plain text for the window's banners.
class Messages : public QObject {
    Q_OBJECT

public:
    void inform(const QString& message) { emit notice(message); }
    void warn(const QString& message) { emit errorOccurred(message); }

signals:
    void notice(const QString& message);
    void errorOccurred(const QString& message);
};

} // namespace rankline
