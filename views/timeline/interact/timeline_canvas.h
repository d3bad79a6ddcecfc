#pragma once

#include "views/timeline/interact/timeline_view.h"

namespace rankline {

/// The picture of the timeline without what follows the mouse and the selection. It is drawn from blocks in memory
/// only; what is missing loads in the background, and then it is drawn again.
class TimelineCanvas : public QObject {
    Q_OBJECT

public:
    explicit TimelineCanvas(TimelineView& view);

    void setPixelRatio(double ratio);
    /// From its second showing on, a picture comes from an image, so that hovering is cheap.
    void paint(QPainter& painter);
    bool isLoading();
    /// Null for a strip that is not on the screen.
    const StripDrawing* drawingAt(const Hit& hit);
    /// The box at `x`, or a thin one close to it.
    const Box* boxAt(const Hit& hit, double x);
    /// The slice that the box at `x` stands for. It may read a few blocks.
    std::optional<SliceRef> sliceAt(const Hit& hit, double x);
    /// The time at `x` on the common clock, drawn to the edge of a slice near it.
    Time snappedTime(const Hit& hit, double x);
    /// In the widget's coordinates.
    QRectF rectOf(const Hit& hit, const Box& box) const;
    double columnAt(double x) const;

signals:
    void changed();

private:
    void invalidate();
    void build();
    void load();
    void prefetch();
    void loadDeferredWaits();
    void paintPicture(QPainter& painter);
    void paintTop(QPainter& painter);

    TimelineView& m_view;
    double m_pixelRatio = 1;
    QImage m_frame;
    bool m_isBuilt = false;
    int m_timesShown = 0;
    /// Of the overview, the pinned tracks and the lanes.
    std::array<DrawList, 3> m_lists;
    /// Loading is tried once for each picture, since a failure or a full cache would repeat it without end.
    bool m_hasLoaded = false;
    quint64 m_changes = 0;
    QString m_lastError;
    Job m_loadJob{Urgency::Interactive};
    Job m_waitsJob{Urgency::Interactive};
    Job m_prefetchJob{Urgency::Interactive};
};

} // namespace rankline
