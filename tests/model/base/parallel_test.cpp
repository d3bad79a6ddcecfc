#include "model/base/lazy.h"
#include "model/base/parallel.h"
#include "model/base/parallel_sort.h"
#include "model/base/text.h"
#include "tests/support/registry.h"

#include <QTest>

#include <deque>
#include <latch>
#include <numeric>
#include <random>
#include <thread>

namespace rankline::test {

/// A fault here shows as a wrong count, or as a test that never ends.
class ParallelTest : public QObject {
    Q_OBJECT

    /// Holds every background thread until it is destroyed.
    class BusyBackground {
    public:
        BusyBackground()
        {
            for (int queue = 0; queue < 100; ++queue)
                m_queues.emplace_back(Urgency::Background).submit([this] { m_release.wait(); });
        }
        ~BusyBackground() { m_release.count_down(); }

    private:
        std::latch m_release{1};
        std::deque<TaskQueue> m_queues;
    };

private slots:
    void aParallelSortIsAStableOne()
    {
        std::mt19937 random(5);
        for (const int threads : {1, 2, 3, 8}) {
            // Nearly in order for an odd number of threads, as a lane's slices are.
            std::vector<std::pair<unsigned, unsigned>> values(35'000U * unsigned(threads) / 2);
            for (unsigned n = 0; n < values.size(); ++n)
                values[n] = {random() % 300 + (threads % 2 == 1 ? n : 0), n};
            auto wanted = values;
            std::sort(wanted.begin(), wanted.end());
            parallelSort(values, threads, [](const auto& a, const auto& b) { return a.first < b.first; });
            QVERIFY(values == wanted);
        }
    }

    void nestedLoopsVisitEveryIndexOnce()
    {
        std::vector<std::atomic<int>> visits(40 * 40);
        parallelFor(40, 64, [&](std::size_t outer) {
            parallelFor(40, 64, [&](std::size_t inner) { ++visits[outer * 40 + inner]; });
        });
        QVERIFY(std::all_of(visits.begin(), visits.end(), [](const auto& count) { return count == 1; }));
    }

    void aLoopUsesTheThreadsItIsGiven()
    {
        std::latch together(4);
        std::atomic<int> met = 0;
        parallelFor(4, 4, [&](std::size_t) {
            together.arrive_and_wait();
            ++met;
        });
        QCOMPARE(met.load(), 4);
    }

    void innerLoopsCountAgainstTheOuterOnesThreads()
    {
        for (const int threads : {1, 3}) {
            std::mutex mutex;
            int working = 0;
            int most = 0;
            const auto count = [&](int change) {
                const std::lock_guard lock(mutex);
                working += change;
                most = std::max(most, working);
            };
            parallelFor(2, threads, [&](std::size_t) {
                parallelFor(30, 8, [&](std::size_t) {
                    count(1);
                    std::this_thread::sleep_for(std::chrono::milliseconds(1));
                    count(-1);
                });
            });
            QCOMPARE_LE(most, threads);
        }
    }

    void aFailureReachesTheCaller()
    {
        QVERIFY_THROWS_EXCEPTION(Error, parallelFor(100, 4, [](std::size_t index) {
                                     if (index == 50)
                                         throw Error(u"fifty"_s);
                                 }));
    }

    void aQueueKeepsItsOrder()
    {
        std::vector<int> expected(200);
        std::iota(expected.begin(), expected.end(), 0);
        std::vector<int> seen;
        TaskQueue queue(Urgency::Background);
        for (const int number : expected)
            queue.submit([&seen, number] { seen.push_back(number); });
        queue.waitForDone();
        QCOMPARE(seen, expected);
    }

    void longWorkIsBoundedAndStarvesNothingInteractive()
    {
        const BusyBackground busy;
        std::atomic<bool> ranBeyondTheBound = false;
        TaskQueue background(Urgency::Background);
        background.submit([&] { ranBeyondTheBound = true; });

        std::atomic<int> visits = 0;
        TaskQueue interactive(Urgency::Interactive);
        interactive.submit([&] { parallelFor(10, 4, [&](std::size_t) { ++visits; }); });
        interactive.waitForDone();
        QCOMPARE(visits.load(), 10);

        background.dropWaiting();
        background.waitForDone();
        QVERIFY(!ranBeyondTheBound);
    }

    void aLazyValueIsComputedOnce()
    {
        std::atomic<int> computations = 0;
        const Lazy<int> value([&](const CancelToken&) { return ++computations; });
        QVERIFY(!value.ready());
        parallelFor(64, 8, [&](std::size_t) { value(); });
        QCOMPARE(computations.load(), 1);
        QCOMPARE(value.ready(), &value());
    }

    void eachThreadThatAsksForALazyValueCancelsOnlyItself()
    {
        std::latch begun(1);
        std::latch goOn(1);
        int attempts = 0;
        const Lazy<int> value([&](const CancelToken& cancel) {
            if (++attempts == 1) {
                begun.count_down();
                goOn.wait();
            }
            cancel.check();
            return attempts;
        });
        const CancelToken first;
        TaskQueue queue(Urgency::Background);
        queue.submit([&] {
            try {
                value(first);
            } catch (const Cancelled&) {
            }
        });
        begun.wait();
        first.cancel();
        {
            const auto release = qScopeGuard([&] { goOn.count_down(); });
            QVERIFY(!value.ready());
            QVERIFY_THROWS_EXCEPTION(Cancelled, value(first));
        }
        QCOMPARE(value(), 2);
    }
};

RANKLINE_TEST(ParallelTest)

} // namespace rankline::test

#include "parallel_test.moc"
