#pragma once

#include "views/panels/hit_table.h"

class QCheckBox;
class QComboBox;

namespace rankline {

/// The slices, instants or samples of one lane.
class EventsPanel : public HitTable {
    Q_OBJECT

public:
    explicit EventsPanel(Document& document, QWidget* parent = nullptr);
    void showLane(LaneRef lane);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fillRanks();
    void fillLanes();
    void list();
    void listSamples(LaneRef lane, TimeRange range);
    void summarise(std::int64_t count, std::size_t listed);

    QComboBox* m_rank;
    QComboBox* m_lane;
    QCheckBox* m_visibleOnly;
    std::vector<Time> m_sampleTimes; ///< on the common clock
    bool m_isOutdated = true;
    QTimer m_viewPause;
    Job m_job;
};

} // namespace rankline
