#include "model/graph/build/recent_streams.h"
#include "model/work/thresholds.h"
#include "tests/support/registry.h"

#include <random>
#include <set>

namespace rankline::test {

class RecentStreamsTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAskingEveryStream()
    {
        std::mt19937 random(1);
        std::vector<DeviceStream> streams(100);
        for (Time time = 0; time < 5000; ++time) // for long stretches, two streams do all the work
            streams[random() % (time / 500 % 2 == 0 ? streams.size() : 2)].tasks.push_back({.reach = time});
        RecentStreams recent(streams, &DeviceTask::reach);
        for (Time time = -1; time < 5100; time += 17) {
            const Time since = time % 2 == 0 ? timeLimit : time - 300;
            std::map<Time, const DeviceStream*, std::greater<>> byLastUse;
            for (const DeviceStream& stream : streams) {
                if (const std::ptrdiff_t last = stream.lastEndedBy(time); last >= 0)
                    byLastUse[stream[last].reach] = &stream;
            }
            std::set<const DeviceStream*> expected;
            for (const auto& [used, stream] : byLastUse) {
                if (expected.size() < threshold::recentStreams || used > since)
                    expected.insert(stream);
            }
            QVERIFY(std::ranges::equal(recent.before(time, since), expected));
        }
    }
};

RANKLINE_TEST(RecentStreamsTest)

} // namespace rankline::test

#include "recent_streams_test.moc"
