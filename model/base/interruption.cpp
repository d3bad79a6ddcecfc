#include "model/base/interruption.h"

#include <array>
#include <csignal>
#include <mutex>
#include <thread>

namespace rankline {
namespace {

constexpr std::array endingSignals{
    SIGINT,
    SIGTERM,
#ifdef SIGBREAK
    SIGBREAK,
#endif
#ifdef SIGHUP
    SIGHUP,
#endif
};

// A handler may touch nothing but atomics, so the guards form a list that it can walk without the mutex.
std::atomic<InterruptionGuard*> newestGuard = nullptr;
std::atomic<int> caughtSignal = 0;
std::atomic<int> runningHandlers = 0;
std::mutex guardListMutex;
std::array<void (*)(int), endingSignals.size()> earlierHandlers{};

} // namespace

InterruptionGuard::InterruptionGuard(CancelToken cancel) : m_cancel(std::move(cancel))
{
    const std::lock_guard lock(guardListMutex);
    m_older = newestGuard.load();
    newestGuard = this;
    if (caughtSignal != 0)
        m_cancel.cancel();
    if (m_older)
        return;
    for (std::size_t i = 0; i < endingSignals.size(); ++i) {
        earlierHandlers[i] = std::signal(endingSignals[i], onSignal);
        if (earlierHandlers[i] == SIG_IGN) // as under nohup
            std::signal(endingSignals[i], SIG_IGN);
    }
}

InterruptionGuard::~InterruptionGuard()
{
    const std::lock_guard lock(guardListMutex);
    std::atomic<InterruptionGuard*>* link = &newestGuard;
    while (*link != this)
        link = &link->load()->m_older;
    *link = m_older.load();
    const bool isLast = newestGuard == nullptr;
    for (std::size_t i = 0; isLast && i < endingSignals.size(); ++i)
        std::signal(endingSignals[i], earlierHandlers[i]);
    while (runningHandlers > 0)
        std::this_thread::yield();
    if (isLast && caughtSignal != 0)
        std::raise(caughtSignal.exchange(0));
}

void InterruptionGuard::onSignal(int number)
{
    ++runningHandlers;
    std::signal(number, onSignal); // Windows forgets a handler once it has called it
    caughtSignal = number;
    for (const InterruptionGuard* guard = newestGuard; guard; guard = guard->m_older)
        guard->m_cancel.cancel();
    --runningHandlers;
}

} // namespace rankline
