#include "views/session/job.h"

#include <QCoreApplication>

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
    const std::lock_guard lock(m_postedMutex);
    m_posted.emplace_back(token, std::move(deliver));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Job::customEvent(QEvent* /*event*/)
{
    std::unique_lock lock(m_postedMutex);
    const auto [token, deliver] = std::move(m_posted.front());
    m_posted.pop_front();
    lock.unlock();
    if (!token.isCancelled())
        deliver();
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
