#include "views/timeline/interact/timeline_canvas.h"

#include "views/timeline/paint/slice_painter.h"

namespace rankline {

TimelineCanvas::TimelineCanvas(TimelineView& view) : m_view(view)
{
    connect(&view, &TimelineView::changed, this, [this] {
        ++m_changes;
        m_hasLoaded = false;
        invalidate();
    });
    connect(&m_loadJob, &Job::failed, this, [this](const QString& message) {
        m_hasLoaded = true;
        if (std::exchange(m_lastError, message) != message)
            m_view.document().messages().warn(message);
    });
}

void TimelineCanvas::invalidate()
{
    m_isBuilt = false;
    emit changed();
}

void TimelineCanvas::setPixelRatio(double ratio)
{
    if (std::exchange(m_pixelRatio, ratio) != ratio)
        m_isBuilt = m_hasLoaded = false;
}

void TimelineCanvas::build()
{
    if (std::exchange(m_isBuilt, true))
        return;
    m_timesShown = 0;
    const auto listOf = [this](const Pane& pane, const TimeScale& scale) {
        return buildDrawList({pane, scale, m_pixelRatio}, m_view.document().edits().alignment(), Fetch::Cached);
    };
    m_lists = {listOf(m_view.overview(), m_view.overviewScale()), listOf(m_view.pinned(), m_view.scale()),
               listOf(m_view.lanes(), m_view.scale())};
    // A running load is left to finish, or a long drag would never see its end.
    if (!std::ranges::all_of(m_lists, &DrawList::isComplete) && !m_hasLoaded && !m_loadJob.isRunning())
        load();
}

void TimelineCanvas::load()
{
    m_prefetchJob.cancel();
    const std::array requests{m_lists[2].request, m_lists[1].request, m_lists[0].request};
    m_loadJob.start(
        [requests, alignment = m_view.document().edits().alignment()](const CancelToken& cancel) {
            for (const DrawRequest& request : requests)
                buildDrawList(request, alignment, Fetch::Load, cancel);
            return true;
        },
        [this, changes = m_changes](bool) {
            m_hasLoaded = changes == m_changes;
            prefetch();
            invalidate();
        });
}

void TimelineCanvas::prefetch()
{
    // What the next move will need: a screen to each side, a step out, and a screen above and below.
    const DrawRequest shown{m_view.lanes(), m_view.scale(), m_pixelRatio};
    DrawRequest farther = shown;
    farther.scale.range = shown.scale.range.widened(shown.scale.range.length()).clippedTo(m_view.overviewScale().range);
    DrawRequest wider = farther;
    wider.scale.width = std::max(1, int(double(wider.scale.range.length()) / shown.scale.timePerPixel()));
    DrawRequest taller = shown;
    taller.pane.scroll -= shown.pane.height;
    taller.pane.height *= 3;
    m_prefetchJob.start(
        [requests = std::array{farther, wider, taller},
         alignment = m_view.document().edits().alignment()](const CancelToken& cancel) {
            for (const DrawRequest& request : requests)
                buildDrawList(request, alignment, Fetch::Load, cancel);
            return true;
        },
        [](bool) {});
}

void TimelineCanvas::loadDeferredWaits()
{
    // What is asked for meanwhile is asked for again by the picture that follows this job.
    const std::vector<TimelineStyle::WaitsRequest> requests = m_view.style().takeDeferredWaits();
    if (requests.empty() || m_waitsJob.isRunning())
        return;
    m_waitsJob.start(
        [requests, waits = m_view.style().story()->waits](const CancelToken& cancel) {
            std::vector<WaitProfile> profiles;
            profiles.reserve(requests.size());
            for (const auto& [rank, lanes] : requests) {
                cancel.check();
                profiles.push_back(waits.profileOf(rank, lanes));
            }
            return profiles;
        },
        [this, requests, run = m_view.document().profile().run()](std::vector<WaitProfile> profiles) {
            for (std::size_t n = 0; n < requests.size() && run == m_view.document().profile().run(); ++n)
                m_view.style().addWaits(requests[n], std::move(profiles[n]));
            invalidate();
        });
}

bool TimelineCanvas::isLoading()
{
    build();
    return m_loadJob.isRunning() || m_waitsJob.isRunning();
}

void TimelineCanvas::paint(QPainter& painter)
{
    build();
    // While the view moves, each picture is shown once, and copying it from an image would double its cost.
    if (m_timesShown == 0) {
        paintPicture(painter);
        m_timesShown = 1;
        return;
    }
    if (std::exchange(m_timesShown, 2) == 1) {
        const QSize pixels(qCeil(m_view.size().width() * m_pixelRatio), qCeil(m_view.size().height() * m_pixelRatio));
        if (m_frame.size() != pixels)
            m_frame = QImage(pixels, QImage::Format_RGB32);
        m_frame.setDevicePixelRatio(m_pixelRatio);
        QPainter framePainter(&m_frame);
        paintPicture(framePainter);
    }
    painter.drawImage(0, 0, m_frame);
}

void TimelineCanvas::paintPicture(QPainter& painter)
{
    TimelineStyle& style = m_view.style();
    painter.fillRect(QRect({}, m_view.size() + QSize(1, 1)), style.theme.background);
    if (m_view.lanes().layout->tracks().empty()) {
        const QString message = m_view.document().profile().capture()->ranks.empty()
                                    ? tr("The ranks appear here as they are read.")
                                : m_view.document().edits().shownRanks().isEmpty()
                                    ? tr("No rank is shown. Choose some in the list of ranks.")
                                    : tr("Every lane is hidden.");
        style.text.draw(painter, QRectF({}, m_view.size()), message, style.theme.mutedText, Qt::AlignHCenter);
        return;
    }

    style.deferLongWaits();
    paintTop(painter);
    const PaneContext context{m_view.gutter(), m_view.document().edits().alignment(), m_view.ruler().ticks(), true,
                              m_view.document().pathTracer().drawnSegments()};
    for (const DrawList* list : {&m_lists[1], &m_lists[2]}) {
        const Pane& pane = list->request.pane;
        painter.setClipRect(0, pane.top, m_view.size().width(), pane.height);
        paintPane(painter, *list, context, style);
    }
    painter.setClipping(false);
    m_view.ruler().paintLines(painter, m_view.pinned().top - 1, m_view.size().height());
    loadDeferredWaits();
}

void TimelineCanvas::paintTop(QPainter& painter)
{
    TimelineStyle& style = m_view.style();
    const int width = m_view.size().width();
    const int left = m_view.scale().left;
    const int bottom = m_view.pinned().top - 1;
    painter.fillRect(0, 0, width, bottom, style.theme.panel);
    painter.fillRect(left, 0, width, TimelineView::overviewHeight, style.theme.background);
    std::vector<StripInk> overview = inksOf(m_lists[0], m_view.document().edits().alignment(), style);
    paintSlices(painter, overview, m_lists[0].request, style);
    painter.fillRect(left, TimelineView::overviewHeight, width, 1, style.theme.border);
    painter.fillRect(left - 1, 0, 1, bottom, style.theme.border);
    painter.fillRect(0, bottom, width, 1, style.theme.border);
    m_view.ruler().paint(painter, TimelineView::overviewHeight, style);
    const int divider = m_view.pinned().bottom();
    painter.fillRect(0, divider, width, m_view.lanes().top - divider, style.theme.mutedText);
}

const StripDrawing* TimelineCanvas::drawingAt(const Hit& hit)
{
    build();
    if (hit.zone != Hit::Zone::Lanes || !hit.track)
        return nullptr;
    return m_lists[hit.pane.layout == m_lists[1].request.pane.layout ? 1 : 2].find(*hit.track, hit.strip);
}

double TimelineCanvas::columnAt(double x) const
{
    return (x - m_view.scale().left) * m_pixelRatio;
}

const Box* TimelineCanvas::boxAt(const Hit& hit, double x)
{
    const StripDrawing* drawing = drawingAt(hit);
    if (!drawing)
        return nullptr;
    const double column = std::floor(columnAt(x));
    double reach = (drawing->showsInstants ? 5 : 3) * m_pixelRatio;
    const Box* nearest = nullptr;
    auto box = std::ranges::partition_point(drawing->boxes, [&](const Box& b) { return b.right < column - reach; });
    for (; box != drawing->boxes.end() && box->left <= column + reach; ++box) {
        const double distance = std::max({box->left - column, column - (box->right - 1), 0.0});
        if (distance < reach) {
            reach = distance;
            nearest = &*box;
        }
    }
    return nearest;
}

std::optional<SliceRef> TimelineCanvas::sliceAt(const Hit& hit, double x)
{
    const Box* box = boxAt(hit, x);
    if (!box)
        return std::nullopt;
    const Track& track = *hit.track;
    const TimeScale scale = m_view.scale();
    const QRectF rect = rectOf(hit, *box);
    const double inside = std::clamp(x, rect.left(), rect.right());
    const TimeRange near = m_view.document()
                               .edits()
                               .clock(track.rank->number)
                               .toRecorded(TimeRange{scale.time(inside - 2), scale.time(inside + 2)});

    // The box's own slice if it has one, else the longest of its name, else the longest.
    std::optional<SliceRef> best;
    std::tuple<bool, bool, Time> bestScore;
    try {
        const Block<Label> labels = track.file().labels();
        for (const RowRef row : track.rowsOf(hit.strip)) {
            track.file().scan(track.file().row(row.lane, row.depth), box->count == 1 ? box->range : near, Fetch::Load,
                              [&](SliceId id, const Slice& slice) {
                                  const std::tuple score(slice.range() == box->range, slice.label == box->label,
                                                         slice.duration);
                                  if (track.shows(labels->at(slice.label).role) && (!best || score >= bestScore)) {
                                      best = {track.rank->number, id};
                                      bestScore = score;
                                  }
                                  return box->count != 1 || slice.start <= box->range.start;
                              });
        }
    } catch (const Error& error) {
        m_view.document().messages().warn(error.message());
    }
    return best;
}

Time TimelineCanvas::snappedTime(const Hit& hit, double x)
{
    const TimeScale scale = m_view.scale();
    Time time = scale.time(std::clamp<double>(x, scale.left, scale.right()));
    double reach = 6;
    const auto consider = [&](TimeRange range) {
        for (const Time edge : {range.start, range.end}) {
            if (const double distance = std::abs(scale.x(edge) - x); distance < reach) {
                reach = distance;
                time = edge;
            }
        }
    };
    for (const Ruler::Flag& flag : m_view.ruler().flags())
        consider(flag.marker.range);
    if (const StripDrawing* drawing = drawingAt(hit)) {
        const ClockMapping clock = m_view.document().edits().clock(hit.track->rank->number);
        for (const Box& box : drawing->boxes)
            consider(clock.toAligned(box.range));
    }
    return time;
}

QRectF TimelineCanvas::rectOf(const Hit& hit, const Box& box) const
{
    return {m_view.scale().left + box.left / m_pixelRatio, double(hit.pane.toScreen(hit.track->stripTop(hit.strip))),
            (box.right - box.left) / m_pixelRatio, hit.track->rowHeight - 1.0};
}

} // namespace rankline
