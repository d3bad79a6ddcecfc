// Usage: bench_frames PATH [WORKSPACE]
// Opens a profile in a window of 1920 by 1080 pixels, visits each panel, moves through the timeline, and prints the
// frame times as JSON. The first frame is the first with a rank in it. The workspace keeps the view, as after any use.

#include "app/window/appearance.h"
#include "app/window/main_window.h"
#include "app/window/panel_tabs.h"
#include "app/window/profile_page.h"
#include "views/timeline/interact/timeline_view.h"
#include "views/timeline/timeline_widget.h"

#include <QAction>
#include <QApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTextStream>
#include <QThread>

#include <ctime>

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
    Document& document = view.document();
    const double factor = std::pow(0.1, 1.0 / framesPerMove);
    const double x = view.scale().left + view.scale().width * 0.45;
    while (document.viewport().viewRange().length() > microsecond) {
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
    while (document.viewport().viewRange() != document.viewport().wholeRange())
        clock.frame(u"zoom"_s, [&] { view.zoom(1 / factor, x); });
}

/// The waits and each rank's times follow the analysis. Stalls count meanwhile, and frames once the cores are free.
void awaitRest(FrameClock& clock)
{
    constexpr qint64 periodMs = 200;
    for (double busyMs = periodMs; busyMs > periodMs / 2.0;) {
        const std::clock_t before = std::clock();
        for (const QDeadlineTimer period(periodMs); !period.hasExpired();)
            clock.idle();
        busyMs = 1000.0 * double(std::clock() - before) / CLOCKS_PER_SEC;
    }
}

void visitPanels(PanelTabs& panels, FrameClock& clock)
{
    constexpr int framesPerPanel = 20;
    panels.keepOpen(true);
    for (int index = 0; index < panels.count(); ++index) {
        for (int i = 0; i < framesPerPanel; ++i)
            clock.frame(u"panels"_s, [&] { panels.setCurrentIndex(index); });
    }
    panels.showPanel(Panel::Details);
}

QJsonObject measureFrames(const QString& path, const QString& folder)
{
    QElapsedTimer sinceStart;
    sinceStart.start();
    applyAppearance();
    MainWindow window;
    window.setWindowState(Qt::WindowNoState);
    window.resize(1920, 1080);
    QString failure;
    QObject::connect(&window.loader(), &ProfileLoader::failed, [&](const QString& message) { failure = message; });
    window.open({{path}, folder});
    window.show();

    Document& document = window.document();
    ProfilePage& page = window.profilePage();
    TimelineWidget& widget = page.timeline();
    FrameClock clock(widget);
    while (window.loader().isLoading() && document.profile().capture()->ranks.empty())
        clock.idle();
    window.repaint();
    const double firstFrame = millisecondsOf(sinceStart);
    while (window.loader().isLoading() || widget.isLoading())
        clock.idle();
    if (!failure.isEmpty())
        throw Error(failure);
    const double completeFrame = millisecondsOf(sinceStart);
    while (document.isAnalysing())
        clock.idle();
    const double analysed = millisecondsOf(sinceStart);
    awaitRest(clock);
    visitPanels(page.panels(), clock);
    tour(widget.view(), clock);

    // The hardest frame: every lane unfolded, over the whole window.
    clock.frame(u"unfold"_s, [&] {
        page.panelsToggle()->setChecked(false);
        page.rankListToggle()->setChecked(false);
        widget.view().setFolds({{everyProcessKey, false}});
    });
    if (const Pane pane = widget.view().lanes(); pane.layout->height() <= pane.height) {
        // Taller rows, so that there is something to scroll.
        document.edits().edit({}, [&](UserState& state) {
            for (const Track& track : pane.layout->tracks())
                state.tracks[track.key].rowHeight = 1 + track.rowHeight * (pane.height + 200) / pane.layout->height();
        });
    }
    tour(widget.view(), clock);

    QJsonObject json = clock.results();
    json[u"first_frame_ms"] = firstFrame;
    json[u"first_complete_frame_ms"] = completeFrame;
    json[u"analysed_ms"] = analysed;
    json[u"ranks"] = int(document.profile().capture()->ranks.size());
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
    QCoreApplication::setApplicationName(QStringLiteral("rankline-bench")); // keeps apart from the user's settings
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
