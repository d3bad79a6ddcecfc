#pragma once

#include "model/base/table.h"
#include "views/charts/chart.h"
#include "views/session/document.h"

class QCPColorMap;
class QCPCurve;

namespace rankline {

/// The bandwidth of each link, with a row for each source and a column for each target. A click goes to the call that
/// used the link longest.
class LinkMatrix : public Chart {
    Q_OBJECT

public:
    explicit LinkMatrix(Document& document, QWidget* parent = nullptr);

    /// The summary of links by source, target and transport.
    void setTable(const Table& table);
    /// In the coordinates of plot().
    QPoint positionOf(int source, int target) const;

protected:
    void applyTheme(const Theme& colors) override;
    QString describeAt(QPointF point) const override;
    QSize itemGrid() const override;
    void activateAt(QPointF point) override;

private:
    std::optional<std::size_t> rowAt(QPointF point) const;

    Navigation& m_navigation;
    Table m_table;
    QList<int> m_sources;
    QList<int> m_targets;
    std::map<std::pair<int, int>, std::size_t> m_rowsByEnds; ///< of the transport that carried most
    QCPColorMap* m_map;
    QCPColorScale* m_scale;
    QCPCurve* m_seams; ///< part cells of like colour
};

} // namespace rankline
