#pragma once

#include "model/base/error.h"

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>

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

/// Calls `work` for 0 to count - 1 on up to `threads` threads, the caller's included, and rethrows the first failure.
void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

} // namespace rankline
