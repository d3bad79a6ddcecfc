#pragma once

#include "model/base/parallel.h"
#include "model/base/text.h"

#include <QObject>

#include <deque>
#include <mutex>

namespace rankline {

/// Background work of one purpose. Starting it again outdates the run before, so a slow answer to an old question
/// is never shown. Destroying it cancels the run and waits for it.
class Job : public QObject {
    Q_OBJECT

public:
    explicit Job(Urgency urgency = Urgency::Background);
    ~Job() override;

    /// Runs `work(cancelToken)` on the thread pool, then `done(result)` on this one. Let `work` capture by value.
    template <class Work, class Done>
    void start(Work work, Done done)
    {
        run([work = std::move(work), done = std::move(done)](const CancelToken& token) -> Delivery {
            auto result = std::make_shared<decltype(work(token))>(work(token));
            return [done, result] { done(std::move(*result)); };
        });
    }
    /// For `work` to hand over progress or a first result: calls `deliver` on this thread unless outdated by then.
    void post(const CancelToken& token, std::function<void()> deliver);
    void cancel();
    bool isRunning() const { return m_isRunning; }

signals:
    void runningChanged(bool isRunning);
    void failed(const QString& message);

protected:
    void customEvent(QEvent* event) override;

private:
    using Delivery = std::function<void()>;
    void run(std::function<Delivery(const CancelToken&)> work);
    void setRunning(bool isRunning);

    CancelToken m_token;
    bool m_isRunning = false;
    // Not in Qt's queue, whose lock ThreadSanitizer cannot see. That only wakes this thread.
    std::mutex m_postedMutex;
    std::deque<std::pair<CancelToken, Delivery>> m_posted;
    TaskQueue m_queue;
};

} // namespace rankline
