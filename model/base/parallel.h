#pragma once

#include "model/base/error.h"

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

// All work off the main thread runs on one bounded pool, which only these reach.

namespace rankline {

/// Copies share one flag, so any holder can stop the work of the others.
class CancelToken {
public:
    void cancel() const { *m_flag = true; }
    bool isCancelled() const { return *m_flag; }
    void check() const
    {
        if (isCancelled())
            throw Cancelled();
    }

    /// A copy through which the work also tells how far it is, from 0 to 1. `progress` must outlive it.
    CancelToken reportingTo(std::atomic<double>& progress) const
    {
        CancelToken token;
        token.m_flag = m_flag;
        token.m_progress = &progress;
        return token;
    }
    /// A copy for the part of the work that lies between these shares of it.
    CancelToken part(double from, double to) const
    {
        CancelToken token = *this;
        token.m_from = m_from + from * m_share;
        token.m_share = (to - from) * m_share;
        return token;
    }
    /// As check(), when `done` of `all` are.
    void checkAt(std::size_t done, std::size_t all) const
    {
        check();
        if (m_progress)
            *m_progress = m_from + m_share * double(done) / double(all);
    }

private:
    std::atomic<double>* m_progress = nullptr;
    double m_from = 0;
    double m_share = 1;
    std::shared_ptr<std::atomic<bool>> m_flag = std::make_shared<std::atomic<bool>>(false);
};

int availableCores();

/// Calls `work` for 0 to count - 1 on up to `threads` threads and rethrows the first failure. Loops inside `work`
/// count against the same `threads`. The caller takes part and may be the only one, so a call of `work` may wait for
/// one that has begun, but never for one that has not.
void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

inline void parallelInvoke(int threads, const std::vector<std::function<void()>>& tasks)
{
    parallelFor(tasks.size(), threads, [&](std::size_t n) { tasks[n](); });
}

/// Each has threads of its own in the pool, so that long work never holds up what the user is looking at.
enum class Urgency {
    Interactive, ///< short, such as loading the blocks to draw or saving a setting
    Background   ///< may take minutes, such as an import, an analysis or a query
};

/// Runs tasks on the pool, one after the other. Destroying it waits for them all.
class TaskQueue {
public:
    explicit TaskQueue(Urgency urgency);
    ~TaskQueue();
    Q_DISABLE_COPY_MOVE(TaskQueue)

    /// `task` must not throw.
    void submit(std::function<void()> task);
    /// Forgets the tasks that have not begun.
    void dropWaiting();
    void waitForDone();

private:
    std::unique_ptr<struct PoolClient> m_client;
};

} // namespace rankline
