#include "model/base/parallel.h"

#include <QScopedValueRollback>
#include <QThreadPool>

#include <condition_variable>
#include <list>
#include <mutex>

namespace rankline {

/// A loop or a queue. Its task begins when a seat of each kind is free. The pool's mutex guards all the counts.
struct PoolClient {
    int* poolSeats = nullptr;
    std::shared_ptr<int> ownSeats;
    int unfinished = 0;
};

namespace {

/// Decides which task may begin. It has a thread for every seat, so a task that may begin never waits for one.
class Pool {
public:
    static Pool& instance()
    {
        static Pool pool;
        return pool;
    }

    int* seatsFor(Urgency urgency) { return urgency == Urgency::Interactive ? &m_interactive : &m_background; }
    int* seatsForLoops() { return &m_loops; }

    void submit(PoolClient& client, std::function<void()> work)
    {
        const std::lock_guard lock(m_mutex);
        ++client.unfinished;
        m_waiting.push_back({&client, std::move(work)});
        seatWaitingTasks();
    }

    void dropWaiting(PoolClient& client)
    {
        std::list<Task> dropped; // what they hold is freed outside the lock
        const std::lock_guard lock(m_mutex);
        for (auto task = m_waiting.begin(); task != m_waiting.end();) {
            if (const auto current = task++; current->client == &client)
                dropped.splice(dropped.end(), m_waiting, current);
        }
        client.unfinished -= int(dropped.size());
        m_finished.notify_all();
    }

    void waitFor(const PoolClient& client)
    {
        std::unique_lock lock(m_mutex);
        m_finished.wait(lock, [&] { return client.unfinished == 0; });
    }

private:
    struct Task {
        PoolClient* client = nullptr;
        std::function<void()> work;
    };

    /// Even on few cores, an import, an analysis, a search and a query run side by side, and some wait for the disk.
    static constexpr int fewestSeats = 8;

    Pool() { m_threads.setMaxThreadCount(m_interactive + m_background + m_loops); }

    void seatWaitingTasks()
    {
        for (auto task = m_waiting.begin(); task != m_waiting.end();) {
            const auto current = task++;
            const PoolClient& client = *current->client;
            if (*client.poolSeats == 0 || *client.ownSeats == 0)
                continue;
            --*client.poolSeats;
            --*client.ownSeats;
            m_seated.splice(m_seated.end(), m_waiting, current);
            m_threads.start([] { instance().runSeatedTask(); });
        }
    }

    void runSeatedTask()
    {
        std::unique_lock lock(m_mutex);
        Task task = std::move(m_seated.front());
        m_seated.pop_front();
        lock.unlock();
        task.work();
        task.work = nullptr;
        lock.lock();
        ++*task.client->poolSeats;
        ++*task.client->ownSeats;
        --task.client->unfinished;
        seatWaitingTasks();
        m_finished.notify_all();
    }

    std::mutex m_mutex;
    std::condition_variable m_finished;
    std::list<Task> m_waiting;
    std::list<Task> m_seated;
    int m_interactive = fewestSeats;
    int m_background = fewestSeats;
    int m_loops = std::max(fewestSeats, availableCores());
    QThreadPool m_threads; // last, so that its threads end before the rest goes
};

/// The seats of the outermost loop that this thread works for.
thread_local const std::shared_ptr<int>* outermostLoopSeats = nullptr;

} // namespace

int availableCores()
{
    return QThread::idealThreadCount();
}

void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work)
{
    Pool& pool = Pool::instance();
    const int helpers = std::max(threads, 1) - 1;
    PoolClient loop{pool.seatsForLoops(), outermostLoopSeats ? *outermostLoopSeats : std::make_shared<int>(helpers)};
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    const auto drain = [&] {
        const QScopedValueRollback<const std::shared_ptr<int>*> nesting(outermostLoopSeats, &loop.ownSeats);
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
    for (std::size_t helper = 1; helper < count && helper <= std::size_t(helpers); ++helper)
        pool.submit(loop, drain);
    drain();
    pool.dropWaiting(loop);
    pool.waitFor(loop);
    if (failure)
        std::rethrow_exception(failure);
}

TaskQueue::TaskQueue(Urgency urgency)
    : m_client(std::make_unique<PoolClient>(PoolClient{Pool::instance().seatsFor(urgency), std::make_shared<int>(1)}))
{
}

TaskQueue::~TaskQueue()
{
    waitForDone();
}

void TaskQueue::submit(std::function<void()> task)
{
    Pool::instance().submit(*m_client, std::move(task));
}

void TaskQueue::dropWaiting()
{
    Pool::instance().dropWaiting(*m_client);
}

void TaskQueue::waitForDone()
{
    Pool::instance().waitFor(*m_client);
}

} // namespace rankline
