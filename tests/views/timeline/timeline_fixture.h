#pragma once

#include "tests/support/profiles.h"
#include "views/timeline/interact/timeline_overlay.h"
#include "views/timeline/timeline_widget.h"

#include <QAction>

namespace rankline::test {

/// A Chrome trace, put together event by event. Times are in nanoseconds.
class TraceText {
public:
    TraceText& slice(const QByteArray& name, Time start, Time duration, int thread = 1, const QByteArray& more = {});
    TraceText& event(const QByteArray& members);
    /// Returns `path`.
    QString write(const QString& path) const;

private:
    QByteArray m_events;
};

/// The first slice of that name on a rank.
SliceRef sliceNamed(const Capture& capture, int rank, const QString& name);

/// A profile in a timeline on the screen, driven as a user would.
struct ShownTimeline {
    explicit ShownTimeline(const QString& path, QSize size = {1200, 700});

    TimelineView& view() const { return widget.view(); }
    SliceRef slice(const QString& name, int rank = 0) const { return sliceNamed(*profile.capture, rank, name); }
    /// Waits for the analysis and for the blocks of the picture.
    void settle();
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void click(QPoint point);
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    void wheel(QPoint point, int notches, Qt::KeyboardModifiers modifiers = {});
    /// Opens the context menu and chooses the entries that begin with these texts, from submenu to submenu.
    bool choose(QPoint point, const QStringList& entries);
    QPoint middleOf(SliceRef slice) const { return widget.sliceRect(slice).center(); }
    /// The first track with that name, or null.
    const Track* track(const QString& name) const;
    QPoint labelOf(const Track& track, bool inFirstColumn = false) const;
    QStringList trackNames() const;
    QColor colorAt(QPoint point);
    std::optional<SliceRef> selected() const;

    OpenedProfile profile;
    Document document;
    TimelineWidget widget{document};
};

} // namespace rankline::test
