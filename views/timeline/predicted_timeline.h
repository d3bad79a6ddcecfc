#pragma once

#include "views/session/document.h"

#include <QAbstractScrollArea>

namespace rankline {

class TimelineView;

/// The step as it would run with the supposed changes, under the recorded timeline and on its time axis. It shows
/// itself while there is something to predict.
class PredictedTimeline : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit PredictedTimeline(TimelineView& view, QWidget* parent = nullptr);

    /// What its heading says.
    QString caption() const;
    /// The end of the step on the last of the shown ranks, as it is drawn.
    std::optional<PredictedStep::End> stepEnd() const;
    QSize sizeHint() const override;

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Line {
        const PredictedStep::Strip* strip = nullptr;
        int top = 0;
        bool beginsRank = false;
        bool beginsPart = false;
    };

    void refresh();
    void paintLabels(QPainter& painter, const Line& line, int top);
    void paintBars(QPainter& painter, const PredictedStep::Strip& strip, int top);
    void paintHeading(QPainter& painter);
    void paintEnds(QPainter& painter, const PredictedStep::End& end);
    QString toolTipAt(QPoint point) const;

    TimelineView& m_view;
    const Edits& m_edits;
    const Forecast& m_forecast;
    std::shared_ptr<const PredictedStep> m_step;
    std::vector<Line> m_lines; ///< of the shown ranks, within m_step
};

} // namespace rankline
