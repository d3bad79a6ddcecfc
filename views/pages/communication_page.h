#pragma once

#include "views/pages/page.h"

namespace rankline {

class BandwidthChart;
class ContentOrAdvice;
class LinkMatrix;
class TopicTable;

/// What the groups move and how fast, the job's layout, and its links. A part without rows takes no room.
class CommunicationPage : public Page {
    Q_OBJECT

public:
    explicit CommunicationPage(Document& document, QWidget* parent = nullptr);

protected:
    void refill() override;

private:
    void showCharts(const Table& bySize, const Table& links);

    TopicTable* m_traffic;
    TopicTable* m_layout;
    BandwidthChart* m_chart;
    LinkMatrix* m_matrix;
    ContentOrAdvice* m_bandwidth;
    ContentOrAdvice* m_links = nullptr;
    Job m_job;
};

} // namespace rankline
