#pragma once

#include "model/base/parallel.h"

#include <QScopeGuard>

#include <condition_variable>
#include <mutex>

namespace rankline {

/// A value that the first thread to ask computes, and that never changes afterwards.
template <class Value>
class Lazy {
public:
    explicit Lazy(std::function<Value(const CancelToken&)> compute) : m_compute(std::move(compute)) {}

    /// Computes the value, or waits for the thread that does. If that one fails or is cancelled, the next tries again.
    const Value& operator()(const CancelToken& cancel = {}) const
    {
        if (const Value* value = ready())
            return *value;
        awaitTurn(cancel);
        const auto endTurn = qScopeGuard([this] {
            const std::lock_guard lock(m_mutex);
            m_isComputing = false;
            m_turnEnded.notify_all();
        });
        if (!m_value) {
            cancel.check();
            m_value.reset(new const Value(m_compute(cancel)));
            m_ready = m_value.get();
        }
        return *m_value;
    }

    /// Null until it is computed. Never blocks, so the GUI thread may ask.
    const Value* ready() const { return m_ready; }

private:
    void awaitTurn(const CancelToken& cancel) const
    {
        constexpr std::chrono::milliseconds cancelDelay(20); // a token wakes nobody
        std::unique_lock lock(m_mutex);
        while (!m_turnEnded.wait_for(lock, cancelDelay, [this] { return !m_isComputing; }))
            cancel.check();
        m_isComputing = true;
    }

    std::function<Value(const CancelToken&)> m_compute;
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_turnEnded;
    mutable bool m_isComputing = false;
    mutable std::unique_ptr<const Value> m_value;
    mutable std::atomic<const Value*> m_ready = nullptr;
};

} // namespace rankline
