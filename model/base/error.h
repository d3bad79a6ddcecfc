#pragma once

#include <QString>

#include <exception>
#include <utility>

namespace rankline {

/// A failure with a translated message for the user.
class Error : public std::exception {
public:
    explicit Error(QString message) : m_message(std::move(message)), m_utf8(m_message.toUtf8()) {}
    const QString& message() const { return m_message; }
    const char* what() const noexcept override { return m_utf8.constData(); }

private:
    QString m_message;
    QByteArray m_utf8;
};

/// The user asked for something in the wrong words.
class UsageError : public Error {
public:
    using Error::Error;
};

/// The workspace cannot be written. Unlike a bad source, this stops the import of every rank.
class StorageError : public Error {
public:
    using Error::Error;
};

/// A file comes from a later release and must be left untouched.
class NewerFormatError : public Error {
public:
    using Error::Error;
};

class Cancelled : public std::exception {};

} // namespace rankline
