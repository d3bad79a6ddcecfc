#include "views/panels/markers_panel.h"

#include "views/widgets/marker_dialog.h"

#include <QAction>
#include <QTableView>
#include <QToolButton>

namespace rankline {

MarkersPanel::MarkersPanel(Document& document, QWidget* parent) : DataTable(tr("Markers"), parent), m_document(document)
{
    m_edits = {
        view()->addAction(tr("Edit…"), Qt::Key_F2, this, [this] { editMarker(m_document, QString(m_chosen), this); }),
        view()->addAction(tr("Delete"), QKeySequence::Delete, this,
                          [this] { removeMarker(m_document, QString(m_chosen)); })};
    for (QAction* action : std::as_const(m_edits)) {
        action->setShortcutContext(Qt::WidgetShortcut);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        addBarWidget(button);
    }
    connect(&document, &Document::stateChanged, this, &MarkersPanel::refresh);
    connect(&document, &Document::captureChanged, this, &MarkersPanel::refresh);
    connect(this, &DataTable::currentRowChanged, this, [this](int row) { choose(m_ids[row]); });
    connect(this, &DataTable::rowActivated, this, [this](int row) {
        const TimeRange range = m_document.state().markers.value(m_ids[row]).range;
        m_document.revealRange(
            range.widened(range.length() > 0 ? range.length() / 10 : m_document.viewRange().length() / 2));
    });
    refresh();
}

void MarkersPanel::refresh()
{
    const auto& markers = m_document.state().markers;
    m_ids = markers.keys();
    std::sort(m_ids.begin(), m_ids.end(),
              [&](const QString& a, const QString& b) { return markers[a].range < markers[b].range; });
    std::vector<QVariantList> rows;
    for (const QString& id : std::as_const(m_ids)) {
        const Marker marker = markers[id];
        rows.push_back({marker.name, qlonglong(marker.range.start - m_document.origin()),
                        marker.range.length() > 0 ? qlonglong(marker.range.length()) : QVariant(), marker.color});
    }
    if (rows.empty()) {
        showMessage(tr("Press M to mark the selection, or K to put a marker at the pointer."));
    } else {
        using Type = TableColumn::Type;
        setContents({{tr("Name")}, {tr("Start"), Type::Instant}, {tr("Length"), Type::Duration}, {tr("Colour")}},
                    std::move(rows));
    }
    setCurrentRow(int(m_ids.indexOf(m_chosen)));
    choose(m_chosen);
}

void MarkersPanel::choose(const QString& id)
{
    m_chosen = m_ids.contains(id) ? id : QString();
    for (QAction* action : std::as_const(m_edits))
        action->setEnabled(!m_chosen.isEmpty());
}

} // namespace rankline
