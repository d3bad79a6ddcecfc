#pragma once

#include "views/charts/flame_picture.h"
#include "views/timeline/paint/text_painter.h"

#include <QAbstractScrollArea>

class QLabel;

namespace rankline {

class OpenProfile;

/// A flame graph that zooms by mouse and keys, and can be copied and saved.
class FlameGraph : public QAbstractScrollArea {
    Q_OBJECT

public:
    struct Contents {
        std::shared_ptr<const CallTree> tree;
        QString title; ///< on the root's box
        FlameColors colors;
        std::function<QStringList(CallId)> describe; ///< the lines of a tooltip below the name, as plain text
        FlameValues values;
    };

    explicit FlameGraph(const OpenProfile& profile, QWidget* parent = nullptr);

    /// The zoom and the current node stay in their places as far as the new tree has those.
    void setContents(Contents contents);
    /// Shows plain text in place of the graph, until the next contents.
    void showMessage(const QString& message);
    /// By node. The others are dimmed, unless it is empty.
    void highlight(std::vector<bool> isHighlighted);
    /// Brings it into view, zooming if need be, and emits nothing.
    void setCurrent(CallId id);
    void zoomTo(CallId id);
    void saveAs();

    int heightForAllRows() const { return m_layout.size.height() + FlameLayout::rowHeight; }
    CallId current() const { return m_current; }
    CallId zoomed() const { return m_zoomed; }
    /// In the viewport; empty if it is not drawn.
    QRect rectOf(CallId id) const;
    /// As PNG, SVG or PDF, by the path's suffix, with the rows that are scrolled out of sight. Throws Error.
    QByteArray contentFor(const QString& path) const;

signals:
    void currentChanged(rankline::CallId id);
    /// A double click, or Enter.
    void activated(rankline::CallId id);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    bool isShowingTree() const;
    void layOut();
    void choose(CallId id);
    void pressKey(int key);
    const FlameBox* boxAt(QPointF point) const;
    QString toolTipOf(const FlameBox& box) const;
    FlameColors shownColors() const;
    FlamePicture picture() const;

    const OpenProfile& m_profile;
    QLabel* m_message;
    Contents m_contents;
    FlameLayout m_layout;
    TextPainter m_text{flameFontPixels};
    std::vector<bool> m_isHighlighted;
    CallId m_zoomed = CallTree::root;
    CallId m_current = CallTree::root;
    QRectF m_hovered;
};

} // namespace rankline
