#include "tests/views/timeline/timeline_fixture.h"

#include <QApplication>
#include <QMenu>
#include <QWheelEvent>

namespace rankline::test {

TraceText& TraceText::slice(const QByteArray& name, Time start, Time duration, int thread, const QByteArray& more)
{
    return event(R"("ph":"X","pid":1,"name":")" + name + R"(","tid":)" + QByteArray::number(thread) + R"(,"ts":)" +
                 formatDecimal(start, microsecond).toLatin1() + R"(,"dur":)" +
                 formatDecimal(duration, microsecond).toLatin1() + (more.isEmpty() ? more : QByteArray(',' + more)));
}

TraceText& TraceText::event(const QByteArray& members)
{
    m_events += (m_events.isEmpty() ? "{" : ",\n{") + members + '}';
    return *this;
}

QString TraceText::write(const QString& path) const
{
    return writeFile(path, '[' + m_events + ']');
}

SliceRef sliceNamed(const Capture& capture, int rank, const QString& name)
{
    const RankFile& file = *capture.at(rank).file;
    const Block<Label> labels = file.labels();
    SliceRef found{rank};
    for (const Lane& lane : file.summary().lanes) {
        std::vector<Row> rows = lane.kind == LaneKind::Counter ? std::vector<Row>() : lane.rows;
        if (lane.instants)
            rows.push_back(*lane.instants);
        for (const Row& row : rows) {
            file.scan(row, TimeRange::all(), Fetch::Load, [&](SliceId id, const Slice& slice) {
                if (found.id == noSlice && labels->at(slice.label).name == name)
                    found.id = id;
                return found.id == noSlice;
            });
        }
    }
    return found;
}

ShownTimeline::ShownTimeline(const QString& path, QSize size) : profile(path)
{
    document.open(profile.workspace);
    document.setCapture(profile.capture);
    widget.resize(size);
    widget.show();
    widget.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&widget));
    widget.setFocus();
    settle();
}

void ShownTimeline::settle()
{
    QCoreApplication::processEvents();
    QVERIFY(QTest::qWaitFor([this] { return !document.isAnalysing() && !widget.isLoading(); }, 60'000));
}

void ShownTimeline::key(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    widget.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&widget));
    QTest::keyClick(&widget, key, modifiers);
    settle();
}

void ShownTimeline::click(QPoint point)
{
    QTest::mouseClick(widget.viewport(), Qt::LeftButton, {}, point);
    settle();
}

void ShownTimeline::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(widget.viewport(), Qt::LeftButton, modifiers, from);
    QTest::mouseMove(widget.viewport(), (from + to) / 2);
    QTest::mouseMove(widget.viewport(), to);
    QTest::mouseRelease(widget.viewport(), Qt::LeftButton, modifiers, to);
    settle();
}

void ShownTimeline::wheel(QPoint point, int notches, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent event(point, widget.viewport()->mapToGlobal(point), {}, {0, notches * 120}, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(widget.viewport(), &event);
    settle();
}

bool ShownTimeline::choose(QPoint point, const QStringList& entries)
{
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget.viewport()->mapToGlobal(point));
    QApplication::sendEvent(widget.viewport(), &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    for (const QString& entry : entries) {
        const QList<QAction*> actions = menu ? menu->actions() : QList<QAction*>();
        const auto found =
            std::ranges::find_if(actions, [&](const QAction* action) { return action->text().startsWith(entry); });
        if (found == actions.end())
            return false;
        QMenu* inner = (*found)->menu();
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
        if (inner && !QTest::qWaitFor([inner] { return inner->isVisible(); }))
            return false;
        menu = inner;
    }
    settle();
    return true;
}

const Track* ShownTimeline::track(const QString& name) const
{
    const std::vector<Track>& tracks = view().lanes().layout->tracks();
    const auto found = std::ranges::find(tracks, name, &Track::name);
    return found == tracks.end() ? nullptr : &*found;
}

QPoint ShownTimeline::labelOf(const Track& track, bool inFirstColumn) const
{
    return {(inFirstColumn ? 0 : view().gutter().split) + 30, view().lanes().toScreen(track.top) + 6};
}

QStringList ShownTimeline::trackNames() const
{
    QStringList names;
    for (const Track& each : view().lanes().layout->tracks()) {
        if (each.heading == Track::Heading::None)
            names << each.name;
    }
    return names;
}

QColor ShownTimeline::colorAt(QPoint point)
{
    widget.overlay().setPointer({});
    return widget.viewport()->grab().toImage().pixelColor(point);
}

std::optional<SliceRef> ShownTimeline::selected() const
{
    return document.selection().slice() ? std::optional(document.selection().slice()->ref.inRun()) : std::nullopt;
}

} // namespace rankline::test
