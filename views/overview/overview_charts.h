#pragma once

#include "views/charts/stacked_bars.h"
#include "views/pages/page_id.h"
#include "views/session/document.h"

#include <QWidget>

class QGridLayout;

namespace rankline {

class Card;
class StepTimeChart;

/// The step times, the breakdown and the lateness of the whole job, whatever ranks and steps are chosen.
class OverviewCharts : public QWidget {
    Q_OBJECT

public:
    explicit OverviewCharts(Document& document, QWidget* parent = nullptr);

signals:
    void pageRequested(rankline::PageId page);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    Card* newCard(const QString& title, QWidget* chart, const QString& link, PageId page);
    void rebuild();
    void chartSteps();
    void chartBreakdown(const std::shared_ptr<const Report>& report);
    void showBars(const QString& itemName, std::vector<StackedBars::Bar> bars, int highlighted = -1);
    void arrange();

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    StepTimeChart* m_steps;
    StackedBars* m_breakdown;
    Card* m_stepsCard;
    Card* m_breakdownCard;
    Card* m_latenessCard;
    QGridLayout* m_grid;
    std::vector<Destination> m_barPlaces;
    QList<Card*> m_topRow;
    Job m_stepsJob;
    Job m_breakdownJob;
};

} // namespace rankline
