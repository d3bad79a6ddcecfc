#include "model/base/text.h"
#include "model/store/codec.h"
#include "tests/support/inspection.h"

#include <random>

namespace rankline::test {

class CallListTest : public QObject {
    Q_OBJECT

    static std::vector<CallDescription> randomCalls(unsigned seed)
    {
        std::mt19937_64 random(seed);
        const auto maybe = [&](std::int64_t value, unsigned seeds) { return seed % seeds == 0 ? -1 : value; };
        const QStringList kinds{u"allreduce"_s, u"send"_s, u"broadcast"_s};
        std::vector<CallDescription> calls;
        for (int n = 0; n < 500; ++n) {
            const QString& kind = kinds[qsizetype(random() % 3)];
            const Time start = 1'790'000'000 * second + n * millisecond;
            calls.push_back({.slice = SliceId(n * 37 % 500 * 2),
                             .range = {start, start + Time(random() % 9999)},
                             .name = fill(u"%1__271_%2_1"_s, kind, n),
                             .kind = kind,
                             .elements = 1 << random() % 2,
                             .sequence = maybe(std::int64_t(random() >> 1), 2),
                             .counter = maybe(n, 3),
                             .step = n / 100 - 1,
                             .awaitedPeer = int(random() % 3) - 1,
                             .awaited = Time(random() % 2) * hour});
        }
        return calls;
    }

private slots:
    void everyCallComesBackAsItWasDescribed()
    {
        for (unsigned seed = 0; seed < 6; ++seed) {
            const std::vector<CallDescription> described = randomCalls(seed);
            const CallList packed(described);
            std::vector<CallType> types;
            for (std::size_t n = 0; n < packed.typeCount(); ++n)
                types.push_back(packed.type(n));
            const CallList calls(types, packed.size(), [&] {
                return decodeBlock<StoredCall>(decompress(encodeBlock<StoredCall>(packed.stored()).toStdString()));
            });
            QCOMPARE(calls.size(), described.size());
            for (const Collective& call : calls) {
                const CallDescription& own = described[call.index()];
                QVERIFY(std::tuple(call.slice, call.range, call.name(), call.kind(), call.elements(), call.sequence(),
                                   call.counter(), call.step, call.awaitedPeer(), call.awaited()) ==
                        std::tie(own.slice, own.range, own.name, own.kind, own.elements, own.sequence, own.counter,
                                 own.step, own.awaitedPeer, own.awaited));
                QCOMPARE(call.endsTogether(), own.kind == u"allreduce");
                QCOMPARE(calls.find(own.slice), &call);
                QVERIFY(!calls.find(own.slice + 1));
            }
        }
    }

    void namesThatCountTheirCallsShareAType() { QCOMPARE_LT(CallList(randomCalls(1)).typeCount(), 20U); }

    void aCallOfNoKnownTypeIsRefused()
    {
        QVERIFY_THROWS_EXCEPTION(
            Error, CallList(std::vector<CallType>(1), 1, [] { return std::vector{StoredCall{.type = 1}}; }).unpack());
    }
};

RANKLINE_TEST(CallListTest)

} // namespace rankline::test

#include "call_list_test.moc"
