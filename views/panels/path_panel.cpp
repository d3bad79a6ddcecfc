#include "views/panels/path_panel.h"

#include "model/base/ellipsis.h"

#include <QAction>
#include <QComboBox>

namespace rankline {
namespace {

QString tracedSentence(const TracedPath& traced)
{
    constexpr qsizetype longestName = 60;
    if (!traced.target)
        return pathsSentence({&traced.path, 1});
    const QString& name = traced.target->label.name;
    return fill(Text::tr("This path shows what %1 on rank %2 waited for in the %3 before it started."),
                printable(ellipsized(name, longestName)), traced.target->ref.rank,
                formatDuration(traced.path.range.length()));
}

/// Where the user's ranges cover less than a quarter of it, a sum by range is mostly rows without a name.
bool isToldByRanges(const CriticalPath& path)
{
    Time named = 0;
    for (const PathSegment& segment : path.segments)
        named += segment.userRange.isEmpty() ? 0 : segment.range.length();
    return named > path.range.length() / 4;
}

} // namespace

PathPanel::PathPanel(Document& document, QWidget* parent)
    : DataTable(document.profile(), tr("Path"), parent), m_tracer(document.pathTracer()), m_grouping(new QComboBox)
{
    const auto offer = [this](const QString& text, const QList<PathKey>& by) {
        m_grouping->addItem(text);
        m_keys << by;
    };
    offer(tr("By range and rank"), {PathKey::Range, PathKey::Rank, PathKey::Kind});
    offer(tr("By range"), {PathKey::Range});
    offer(tr("By operator"), {PathKey::Operator, PathKey::Kind});
    offer(tr("By rank"), {PathKey::Rank});
    offer(tr("By kind"), {PathKey::Kind});
    offer(tr("Legs, the latest first"), {});
    m_grouping->setAccessibleName(tr("Sum the path"));
    addBarWidget(m_grouping);
    addAction(tr("Hide the Path"), Qt::Key_Escape, &m_tracer, &PathTracer::clear)
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);

    connect(m_grouping, &QComboBox::activated, this, [this](int entry) {
        if (m_tracer.traced() && !m_tracer.traced()->target)
            m_sumsEntry = entry;
        refresh();
    });
    connect(&m_tracer, &PathTracer::pathChanged, this, &PathPanel::introduce);
    connect(&m_tracer, &PathTracer::runningChanged, this, &PathPanel::refresh);
    connect(&m_job, &Job::failed, this, &DataTable::showMessage);
    connect(this, &DataTable::rowActivated, this, [this](int row) {
        if (const auto place = placeOf(row))
            m_tracer.visit(*place, keys().isEmpty() ? PathTracer::Stride::Leg : PathTracer::Stride::Piece);
    });
    refresh();
}

QList<PathKey> PathPanel::keys() const
{
    return m_keys.value(m_grouping->currentIndex());
}

void PathPanel::introduce()
{
    if (const auto& traced = m_tracer.traced())
        m_grouping->setCurrentIndex(
            traced->target
                ? m_grouping->count() - 1
                : m_sumsEntry.value_or(
                      isToldByRanges(traced->path) ? 0 : int(m_keys.indexOf(QList{PathKey::Operator, PathKey::Kind}))));
    refresh();
}

void PathPanel::refresh()
{
    m_job.cancel();
    m_grouping->setEnabled(m_tracer.traced() != nullptr);
    if (!m_tracer.traced()) {
        showMessage(m_tracer.isRunning() ? tr("Following the path…")
                                         : tr("Press P for the critical path of the step in view, or select a slice "
                                              "and press Y to see why it started so late."));
        return;
    }
    m_job.start(
        [traced = m_tracer.traced(), by = keys()](const CancelToken&) {
            return std::pair(by.isEmpty() ? pathLegsTable(traced->path) : pathSumsTable({&traced->path, 1}, by),
                             tracedSentence(*traced));
        },
        [this](const std::pair<Table, QString>& result) {
            setContents(result.first);
            setSummary(result.second);
        });
}

} // namespace rankline
