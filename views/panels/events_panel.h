#pragma once

#include "views/session/document.h"
#include "views/widgets/data_table.h"

class QCheckBox;
class QComboBox;

namespace rankline {

/// The slices, instants or samples of one lane.
class EventsPanel : public DataTable {
    Q_OBJECT

public:
    explicit EventsPanel(Document& document, QWidget* parent = nullptr);
    void showLane(RunLaneRef lane);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fillRanks();
    void fillLanes();
    void list();
    void summarise(std::int64_t count, std::size_t listed);

    const OpenProfile& m_profile;
    Edits& m_edits;
    Viewport& m_viewport;
    QComboBox* m_rank;
    QComboBox* m_lane;
    QCheckBox* m_visibleOnly;
    bool m_isOutdated = true;
    QTimer m_viewPause;
    Job m_job;
};

} // namespace rankline
