#pragma once

#include "views/timeline/interact/timeline_view.h"
#include "views/timeline/paint/legend_painter.h"

#include <QWidget>

namespace rankline {

/// A line under the lanes that says what their colours mean.
class LegendStrip : public QWidget {
    Q_OBJECT

public:
    LegendStrip(TimelineView& view, QWidget* parent);

    /// Empty for a plain trace, whose colours mean nothing.
    const QList<LegendEntry>& entries() const { return m_entries; }

signals:
    void entriesChanged();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void findEntries();

    TimelineView& m_view;
    QList<LegendEntry> m_entries;
};

} // namespace rankline
