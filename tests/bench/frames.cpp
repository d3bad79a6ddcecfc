// Usage: bench_frames PATH [WORKSPACE]
// Opens a profile in a timeline of 1920 by 1080 pixels, moves through it, and prints the frame times as JSON.
// As in the window, ranks appear while they are imported or opened: the first frame is the first with a rank in it.

#include "views/timeline/timeline_view.h"
#include "views/timeline/timeline_widget.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTextStream>
#include <QThread>

namespace rankline {
namespace {

double millisecondsOf(const QElapsedTimer& timer)
{
    return std::round(double(timer.nsecsElapsed()) / 1e4) / 100;
}

/// Times frames as a user would get them: one every 16 ms, whether or not the blocks have arrived.
class FrameClock {
public:
    explicit FrameClock(TimelineWidget& widget) : m_widget(widget) {}

    /// A frame is the move and the painting.
    void frame(const QString& kind, const std::function<void()>& move)
    {
        QElapsedTimer timer;
        timer.start();
        move();
        m_widget.viewport()->repaint();
        m_times[kind].push_back(millisecondsOf(timer));
        m_longestStall = std::max(m_longestStall, millisecondsOf(timer));
        do
            idle();
        while (timer.elapsed() < 16);
    }

    /// Repaints for blocks that have arrived happen here.
    void idle()
    {
        QThread::msleep(1);
        QElapsedTimer timer;
        timer.start();
        QCoreApplication::processEvents();
        m_longestStall = std::max(m_longestStall, millisecondsOf(timer));
    }

    QJsonObject results() const
    {
        QJsonObject json{{u"longest_stall_ms"_s, m_longestStall}};
        std::vector<double> all;
        for (const auto& [kind, times] : m_times) {
            json[kind] = percentiles(times);
            all.insert(all.end(), times.begin(), times.end());
        }
        json[u"all"] = percentiles(all);
        return json;
    }

private:
    static QJsonObject percentiles(std::vector<double> times)
    {
        std::sort(times.begin(), times.end());
        return {{u"frames"_s, int(times.size())},
                {u"p50_ms"_s, times[times.size() / 2]},
                {u"p95_ms"_s, times[times.size() * 95 / 100]},
                {u"worst_ms"_s, times.back()}};
    }

    TimelineWidget& m_widget;
    std::map<QString, std::vector<double>> m_times;
    double m_longestStall = 0;
};

/// From the whole capture down to a microsecond and back, with a pan and a scroll at every tenfold zoom.
void tour(TimelineView& view, FrameClock& clock)
{
    constexpr int framesPerMove = 10;
    const Document& document = view.document();
    const double factor = std::pow(0.1, 1.0 / framesPerMove);
    const double x = view.scale().left + view.scale().width * 0.45;
    while (document.viewRange().length() > microsecond) {
        for (int i = 0; i < framesPerMove; ++i)
            clock.frame(u"zoom"_s, [&] { view.zoom(factor, x); });
        for (int i = 0; i < framesPerMove; ++i)
            clock.frame(u"pan"_s, [&] { view.pan(60); });
        for (int i = 0; i < framesPerMove; ++i) {
            const Pane pane = view.lanes();
            const bool isAtEnd = pane.scroll + pane.height >= pane.layout->height();
            if (pane.layout->height() > pane.height)
                clock.frame(u"scroll"_s, [&] { view.scrollTo(isAtEnd ? 0 : pane.scroll + 120); });
        }
    }
    while (document.viewRange() != document.wholeRange())
        clock.frame(u"zoom"_s, [&] { view.zoom(1 / factor, x); });
}

void startOpening(Job& job, Document& document, const QString& path, const QString& folder)
{
    job.start(
        [&job, &document, path, folder](const CancelToken& cancel) {
            Workspace workspace({path}, folder);
            QDeadlineTimer nextArrival(0);
            const auto showRanks = [&](const ImportProgress& progress) {
                if (progress.sourcesDone == 0 || !nextArrival.hasExpired())
                    return;
                nextArrival.setRemainingTime(250);
                job.post(cancel, [&document, capture = workspace.capture(0)] { document.setCapture(capture, false); });
            };
            workspace.import({.cancel = cancel, .progress = showRanks});
            return workspace.capture(0);
        },
        [&document](const std::shared_ptr<const Capture>& capture) { document.setCapture(capture); });
}

QJsonObject measureFrames(const QString& path, const QString& folder)
{
    QElapsedTimer sinceStart;
    sinceStart.start();
    // The document gets no workspace, so that the tour neither uses nor changes the user's saved view.
    Document document;
    TimelineWidget widget(document);
    widget.resize(1920, 1080);
    widget.show();
    QString failure;
    Job job;
    QObject::connect(&job, &Job::failed, [&](const QString& message) { failure = message; });
    startOpening(job, document, path, folder);

    FrameClock clock(widget);
    while (job.isRunning() && document.capture()->ranks.empty())
        clock.idle();
    widget.viewport()->repaint();
    const double firstFrame = millisecondsOf(sinceStart);
    while (job.isRunning() || widget.isLoading())
        clock.idle();
    if (!failure.isEmpty())
        throw Error(failure);
    const double completeFrame = millisecondsOf(sinceStart);
    tour(widget.view(), clock);
    clock.frame(u"unfold"_s, [&] { widget.view().setFolds({{everyProcessKey, false}}); });
    if (const Pane pane = widget.view().lanes(); pane.layout->height() <= pane.height) {
        // Taller rows, so that there is something to scroll.
        document.edit({}, [&](UserState& state) {
            for (const Track& track : pane.layout->tracks())
                state.tracks[track.key].rowHeight = 1 + track.rowHeight * (pane.height + 200) / pane.layout->height();
        });
    }
    tour(widget.view(), clock);

    QJsonObject json = clock.results();
    json[u"first_frame_ms"] = firstFrame;
    json[u"first_complete_frame_ms"] = completeFrame;
    json[u"ranks"] = int(document.capture()->ranks.size());
    json[u"platform"] = QGuiApplication::platformName();
    return json;
}

} // namespace
} // namespace rankline

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QCoreApplication::setApplicationName(QStringLiteral("rankline"));
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() < 2) {
        QTextStream(stderr) << "Usage: bench_frames PATH [WORKSPACE]\n";
        return 2;
    }
    try {
        QTextStream(stdout) << QJsonDocument(rankline::measureFrames(arguments[1], arguments.value(2))).toJson();
        return 0;
    } catch (const std::exception& error) {
        QTextStream(stderr) << error.what() << '\n';
        return 1;
    }
}
