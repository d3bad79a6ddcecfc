#include "views/session/job.h"

namespace rankline {

Job::Job(Urgency urgency) : m_queue(urgency) {}

Job::~Job()
{
    m_token.cancel();
    m_queue.dropWaiting();
    m_queue.waitForDone();
}

void Job::post(const CancelToken& token, std::function<void()> deliver)
{
    const auto unlessOutdated = [token, deliver = std::move(deliver)] {
        if (!token.isCancelled())
            deliver();
    };
    QMetaObject::invokeMethod(this, unlessOutdated, Qt::QueuedConnection);
}

void Job::cancel()
{
    m_token.cancel();
    setRunning(false);
}

void Job::run(std::function<Delivery(const CancelToken&)> work)
{
    m_token.cancel();
    m_token = {};
    m_queue.dropWaiting();
    m_queue.submit([this, token = m_token, work = std::move(work)] {
        Delivery deliver = [] {};
        try {
            token.check();
            deliver = work(token);
        } catch (const Cancelled&) {
        } catch (const std::exception& error) {
            deliver = [this, message = toText(error.what())] { emit failed(message); };
        }
        post(token, [this, deliver] {
            setRunning(false);
            deliver();
        });
    });
    setRunning(true);
}

void Job::setRunning(bool isRunning)
{
    if (std::exchange(m_isRunning, isRunning) != isRunning)
        emit runningChanged(isRunning);
}

} // namespace rankline
