#pragma once

#include "model/base/error.h"

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>

// All work off the main thread runs on one bounded pool, which only these two reach.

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

private:
    std::shared_ptr<std::atomic<bool>> m_flag = std::make_shared<std::atomic<bool>>(false);
};

int availableCores();

/// Calls `work` for 0 to count - 1 on up to `threads` threads and rethrows the first failure. Loops inside `work`
/// count against the same `threads`. The caller takes part and may be the only one, so a call of `work` may wait for
/// one that has begun, but never for one that has not.
void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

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
