#include "model/base/parallel.h"

#include <QThread>

#include <mutex>
#include <thread>
#include <vector>

namespace rankline {

int availableCores()
{
    return QThread::idealThreadCount();
}

void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    const auto drain = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                work(index);
        } catch (...) {
            next = count;
            const std::lock_guard lock(failureMutex);
            if (!failure)
                failure = std::current_exception();
        }
    };
    {
        // Threads of its own, because these loops nest and would starve each other in a shared pool.
        std::vector<std::jthread> helpers;
        for (std::size_t i = 1; i < std::min(count, static_cast<std::size_t>(threads)); ++i)
            helpers.emplace_back(drain);
        drain();
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace rankline
