#include "views/panels/lateness_panel.h"

#include "views/charts/lateness_map.h"
#include "views/panels/analysis_status.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace rankline {

LatenessPanel::LatenessPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_analysis(document.analysis()), m_columns(new QComboBox(this)),
      m_map(new LatenessMap(document, this))
{
    m_columns->addItems({tr("By collective"), tr("By step")});
    m_columns->setAccessibleName(tr("Columns of the lateness map"));
    auto* hint = new QLabel(tr("How long after its peers each rank arrived"));
    hint->setToolTip(tr("Click a cell to go there; scroll to zoom."));
    hint->setForegroundRole(QPalette::PlaceholderText);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(10, 2, 8, 2);
    bar->setSpacing(8);
    bar->addWidget(hint, 1);
    bar->addWidget(m_columns);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(m_map, 1);

    connect(m_columns, &QComboBox::currentIndexChanged, this, &LatenessPanel::rebuild);
    connect(&m_job, &Job::failed, m_map, &Chart::showMessage);
    // The cells point into the capture, so they must not outlive it.
    connect(&m_profile, &OpenProfile::captureChanged, this,
            [this] { m_map->showMessage(tr("Measuring the arrivals…")); });
    followAnalysis(m_profile, m_analysis, this, &LatenessPanel::rebuild);
}

void LatenessPanel::rebuild()
{
    m_job.cancel();
    const QString why = whyNoMatches(m_profile, m_analysis);
    m_columns->setEnabled(why.isEmpty());
    if (!why.isEmpty())
        return m_map->showMessage(why);

    QList<int> stragglers;
    for (const Straggler& straggler : m_analysis.report()->stragglers)
        stragglers << straggler.rank;
    const auto columns =
        m_columns->currentIndex() == 0 ? LatenessGrid::Columns::Collectives : LatenessGrid::Columns::Steps;
    m_job.start([matching = m_analysis.matching(), report = m_analysis.report(),
                 columns](const CancelToken& cancel) { return LatenessGrid(*matching, *report, columns, cancel); },
                [this, stragglers](LatenessGrid grid) { m_map->setGrid(std::move(grid), stragglers); });
}

} // namespace rankline
