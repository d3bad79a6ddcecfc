#pragma once

#include "model/base/error.h"
#include "model/run/stored_results.h"

#include <QCborArray>

namespace rankline {

/// Keeps the results of one capture in a folder, under a key of its rank files, the analysis and the language. The
/// folder is only a help: whatever cannot be read or written there is computed again.
class ResultCache {
public:
    /// Without a folder it keeps nothing.
    ResultCache(QString folder, const Capture& capture) : m_folder(std::move(folder)), m_capture(capture) {}

    // The RunResults have the empty question.

    template <class Value>
    std::optional<Value> load(const QCborArray& question = {}) const
    {
        try {
            return fromStored<Value>(read(question));
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    template <class Value>
    void save(const Value& value, const QCborArray& question = {}) const
    {
        if (m_folder.isEmpty() || m_capture.ranks.empty())
            return;
        // A member without a stored field must cost time, and never change an answer.
        if (const QByteArray cbor = toStored(value).toCbor(); fromStored<Value>(QCborValue::fromCbor(cbor)) == value)
            write(question, cbor);
    }

private:
    QString pathOf(const QCborArray& question) const;
    /// Undefined if there is none.
    QCborValue read(const QCborArray& question) const;
    void write(const QCborArray& question, const QByteArray& cbor) const;

    QString m_folder;
    const Capture& m_capture;
};

} // namespace rankline
